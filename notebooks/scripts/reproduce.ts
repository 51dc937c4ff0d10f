// deno task reproduce: both articles' results, with Deno alone.
import { adaBoost, compare, naiveBayes, Table } from "bayesboost";
import { breast, german, tennis } from "bayesboost/datasets";
import { PUBLISHED } from "./published.ts";

const day = { Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" };
const model = naiveBayes({ m: 0 }).fit(tennis());
const { label, probability, evidence } = model.explain(day);
console.log(`PlayTennis on a day that is ${Object.values(day).join(", ")}`);
console.log(Table.from({
  class: model.classes,
  "prior × likelihoods": model.priors.map((prior, index) =>
    evidence.reduce((product, { scores }) => product * Math.exp(scores[index]), prior)
  ),
}));
console.log(`So ${label}, at ${(100 * probability).toFixed(1)}%.\n`);

const learners = {
  "Naive Bayes": naiveBayes(),
  "AdaBoost": adaBoost(naiveBayes(), { rounds: 100, resample: 0.9 }),
};
const rows: object[] = [];
for (const [name, data] of Object.entries({ german: german(), breast: breast() })) {
  const { results } = await compare(learners, data, { folds: 10, repeats: 10 });
  for (const [learner, { accuracy }] of Object.entries(results)) {
    const published = PUBLISHED.find((row) => row.data === name && row.learner === learner);
    rows.push({
      data: name,
      learner,
      "published": published?.mean,
      "published sd": published?.sd,
      "measured": accuracy.mean,
      "measured sd": accuracy.sd,
    });
  }
}
console.log("Accuracy under 10-fold cross-validation, measured over 10 shuffles");
console.log(Table.from(rows));
console.log("The published naive Bayes rows do not reproduce. Notebook 5 looks into why.");
