// Our side of every job, through the public names and all in one process.
import { join } from "node:path";
import { mean, sum } from "simple-statistics";
import * as bayes from "bayesboost";
import { breast, german } from "bayesboost/datasets";
import * as data from "./data.ts";
import { best, type Timing } from "./timing.ts";

/** How many times the fastest peer's speed each job should reach. */
export const TARGETS: Record<string, number> = {
  "fit, numeric": 5,
  "fit, categorical": 10,
  "dataset and fit": 2,
  "probabilities, numeric": 8,
  "probabilities, categorical": 8,
  "classify, numeric": 20,
  "classify, categorical": 20,
  "AdaBoost round, german, re-weighting": 12,
  "AdaBoost round, german, re-sampling": 12,
  "AdaBoost round, breast, re-weighting": 12,
  "AdaBoost round, breast, re-sampling": 12,
  "AdaBoost round, 200,000 rows": 6,
  "kernel, fit": 2,
  "kernel, probabilities": 2,
  "binned, fit": 2,
  "binned, probabilities": 2,
  "text": 2,
  "logitBoost, 200,000 rows": 2,
  "logitBoost, suite": 2,
  "CSV to model": 0.8,
};

const target = "class";
const learner = bayes.naiveBayes();

function answerOf(model: bayes.Model, rows: bayes.Source): number[] {
  return Array.from(model.probabilities(rows).head(5).column(String(model.classes[0])), Number);
}

function numericSet({ numbers, labels }: data.Sample): bayes.Dataset {
  return bayes.dataset(data.asColumns(numbers, labels), { target });
}

async function* fitAndScore(kind: string, set: bayes.Dataset): AsyncGenerator<Timing> {
  const { seconds, result: model } = await best(() => learner.fit(set));
  yield { job: `fit, ${kind}`, seconds };
  const scoring = await best(() => model.probabilities(set.table));
  const answer = answerOf(model, set.table.head());
  yield { job: `probabilities, ${kind}`, seconds: scoring.seconds, answer };
  const rows = set.table.head(10_000).rows();
  const classifying = await best(() => rows.map((row) => model.classify(row)));
  yield { job: `classify, ${kind}`, seconds: classifying.seconds / rows.length };
}

export async function* smallBoostingJobs(): AsyncGenerator<Timing> {
  for (const [name, set] of Object.entries({ german: german(), breast: breast() })) {
    for (const [mode, resample] of [["re-weighting", undefined], ["re-sampling", 0.9]] as const) {
      const boosting = bayes.adaBoost(learner, { rounds: 100, resample });
      const rounds = sum(
        [...bayes.splits(set)].map(({ train }) => boosting.fit(train).roundsFitted),
      );
      const { seconds } = await best(() => bayes.crossValidate(boosting, set), 10);
      yield { job: `AdaBoost round, ${name}, ${mode}`, seconds: seconds / rounds };
    }
  }
}

export async function* largeJobs(sample: data.Sample, folder: string): AsyncGenerator<Timing> {
  yield* fitAndScore("numeric", numericSet(sample));
  const words = data.asColumns(sample.numbers.map(data.wordsOf), sample.labels);
  yield* fitAndScore("categorical", bayes.dataset(words, { target }));
  const mixed = data.mixedColumns(sample);
  const encoding = await best(() => learner.fit(bayes.dataset(mixed, { target })));
  yield { job: "dataset and fit", seconds: encoding.seconds };

  const medium = numericSet(data.sliceOf(sample, 0, data.BOOSTING_ROWS));
  const boosting = await best(() => bayes.adaBoost(learner, { rounds: 10 }).fit(medium));
  const perRound = boosting.seconds / boosting.result.roundsFitted;
  yield { job: "AdaBoost round, 200,000 rows", seconds: perRound };

  const small = numericSet(data.sliceOf(sample, 0, data.DENSITY_ROWS));
  for (const numeric of [bayes.kernel(), bayes.binned()]) {
    const { seconds, result } = await best(() => bayes.naiveBayes({ numeric }).fit(small));
    yield { job: `${numeric.name}, fit`, seconds };
    const scoring = await best(() => result.probabilities(small.table));
    yield { job: `${numeric.name}, probabilities`, seconds: scoring.seconds };
  }

  const body = Deno.readTextFileSync(join(folder, "texts.txt")).split("\n");
  const texts = { body, ...data.asColumns([], sample.labels.subarray(0, body.length)) };
  const text = await best(() => learner.fit(bayes.dataset(texts, { target, text: ["body"] })));
  const answer = answerOf(text.result, { body: body.slice(0, 5) });
  yield { job: "text", seconds: text.seconds, answer };

  const unseen = data.sliceOf(sample, data.ROWS - data.TEST_ROWS, data.ROWS);
  const logit = await best(() => bayes.logitBoost().fit(medium), 2);
  const predicted = logit.result.probabilities(numericSet(unseen).table).rows();
  const logLoss = mean(predicted.map((row, at) => -Math.log(Number(row[`c${unseen.labels[at]}`]))));
  yield { job: "logitBoost, 200,000 rows", seconds: logit.seconds, logLoss };

  const file = await best(async () => {
    const table = await bayes.readTable(join(folder, "large.csv"));
    return learner.fit(bayes.dataset(table, { target }));
  }, 3);
  const firstRows = data.mixedColumns(data.sliceOf(sample, 0, 5));
  yield { job: "CSV to model", seconds: file.seconds, answer: answerOf(file.result, firstRows) };
}
