import assert from "node:assert/strict";
import {
  binned,
  dataset,
  kernel,
  logitBoost,
  naiveBayes,
  poisson,
  readChunks,
  words,
} from "bayesboost";
import { iris, messages } from "bayesboost/datasets";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

for (const form of ["multinomial", "bernoulli", "complement"] as const) {
  Deno.test(`words that arrive late give the batch model (${form})`, () => {
    const learner = naiveBayes({ columns: { body: words({ form }) } });
    let model = learner.start(messages().subset([0]));
    for (let row = 1; row < 60; row++) model = model.update(messages().subset([row]));
    const { table } = messages();
    assertClose(allProbabilities(model, table), allProbabilities(learner.fit(messages()), table));
  });
}

Deno.test("a file sorted by class trains in chunks", async () => {
  let model;
  for await (const table of readChunks(new Blob([iris().table.toCsv()]), { rows: 16 })) {
    const piece = dataset(table, { target: "species" });
    model = model ? model.update(piece) : naiveBayes().start(piece);
  }
  const { table } = iris();
  assertClose(allProbabilities(model!, table), allProbabilities(naiveBayes().fit(iris()), table));
});

Deno.test("a piece is read as the model reads, whatever its own types", () => {
  const learner = naiveBayes({ columns: { n: poisson() } });
  const model = learner.fit(labelled({ doors: ["2", "5more"], n: [1, 4], y: ["0", "1"] }));
  const before = JSON.stringify(model);
  const updated = model.update(labelled({ n: [3], doors: [2], y: [1] }), { weights: [2] });
  assert.deepEqual(updated.counts("doors").column("1"), Float64Array.of(2, 1));
  assertClose(updated.parameters("n").column("1"), [10 / 3]);
  assert.equal(JSON.stringify(model), before);
});

Deno.test("what cannot be merged exactly is refused", () => {
  for (const numeric of [kernel(), binned()]) {
    const model = naiveBayes({ numeric }).fit(iris());
    assertFails(() => model.update(iris()), /"sepal_length" cannot update or merge exactly/);
  }
  const data = labelled({ x: [1, 2], y: ["A", "B"] });
  const model = naiveBayes().fit(data);
  assertFails(
    () => model.merge(naiveBayes({ numeric: poisson() }).fit(data)),
    /gaussian\(\) in one model/,
  );
  assertFails(() => model.merge(naiveBayes({ priors: "uniform" }).fit(data)), /different priors/);
  assertFails(() => model.merge(logitBoost().fit(data)), /must be a naive Bayes model/);
  assertFails(() => model.update(labelled({ X: [1], y: ["A"] })), /Did you mean "X"/);
  assertFails(() => naiveBayes().start(data.subset([0])).classify({ x: 1 }), /single class/);
});
