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
import { times } from "../../lib/math/arrays.ts";
import { quietly } from "../data/notices.ts";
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

const pieceOf = (count: number, x: unknown[], y: unknown[], options = {}) =>
  labelled({
    x: times(count, (row) => x[row % x.length]),
    y: times(count, (row) => y[row % y.length]),
  }, options);

Deno.test("a piece's spellings are judged as in one table with the earlier rows", () => {
  const model = naiveBayes().fit(pieceOf(200, ["CA", "NY"], [">50K", "<=50K"]));
  const updated = model.update(pieceOf(4, ["Ca", "NY"], [">50K.", "<=50K."]));
  assert.deepEqual(updated.counts("x").rows(), [
    { x: "CA", "<=50K": 0, ">50K": 102 },
    { x: "NY", "<=50K": 102, ">50K": 0 },
  ]);
  const stopped = [100, ["CA"], [">50K.", "<=50K."]] as [number, string[], string[]];
  assertFails(() => model.update(pieceOf(...stopped)), /the target holds "<=50K\.", which differs/);
  assert.equal(model.update(pieceOf(...stopped, { categorical: ["y"] })).classes.length, 4);
  assertFails(() => model.update(pieceOf(100, ["Ca"], [">50K"])), /"x" holds .* letter case/);
  const kept = model.update(pieceOf(100, ["Ca"], [">50K"], { categorical: ["x"] }));
  assert.deepEqual(kept.counts("x").column("x"), ["CA", "Ca", "NY"]);
  const flags = naiveBayes().fit(pieceOf(4, [true, false], ["A", "B"]));
  assert.equal(flags.update(pieceOf(2, [1, 0], ["A", "B"])).counts("x").rowCount, 2);
});

Deno.test("a piece takes the model's word on identifiers, units and NA", () =>
  quietly(() => {
    const rows = times(400, (row) => ({
      id: 1001 + row,
      town: `town${row % 50}`,
      region: row < 398 ? ["EU", "NA"][row % 2] : "NA",
      price: row < 398 ? `$${row % 7}` : 0,
      y: row % 3 ? "A" : "B",
    }));
    let model = naiveBayes().fit(labelled(rows.slice(0, 370)));
    model = model.update(labelled(rows.slice(370, 398))).update(labelled(rows.slice(398)));
    assertClose(
      allProbabilities(model, rows),
      allProbabilities(naiveBayes().fit(labelled(rows)), rows),
    );
    assertFails(() => model.update(labelled([{ ...rows[0], price: "€5" }])), /as numbers in \$/);
    assertFails(() => model.update(labelled([{ ...rows[0], age: 3 }])), /no feature "age"/);
    const [kilos, pounds] = ["kg", "lb"].map((unit) =>
      naiveBayes().fit(pieceOf(2, [`3 ${unit}`], ["A", "B"]))
    );
    assertFails(() => kilos.merge(pounds), /"1 kg" in one model and "1 lb"/);
  }));
