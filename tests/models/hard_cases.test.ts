// Kinds of input that have broken other naive Bayes and boosting libraries.
import assert from "node:assert/strict";
import { dataset, loadModel, logitBoost, naiveBayes } from "bayesboost";
import { iris } from "bayesboost/datasets";
import {
  allProbabilities,
  assertClose,
  assertFails,
  labelled,
  LEARNERS,
  testEach,
} from "../helpers.ts";

const colours = labelled({
  colour: ["red", "red", "blue"],
  size: ["small", "small", "large"],
  y: [..."AAB"],
});
const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value);

Deno.test("an unseen category or a missing value gives no evidence", () => {
  const model = naiveBayes().fit(colours);
  assertClose(model.classify({ colour: "green", size: "small" }).probability, 9 / 11);
  for (const each of [model, logitBoost().fit(colours)]) {
    assertClose(each.classify({ colour: null, size: undefined }).probability, 2 / 3);
  }
});

Deno.test("when every class is impossible, those with the fewest zeros compete on the rest", () => {
  const model = naiveBayes({ m: 0 }).fit(colours);
  assertClose(allProbabilities(model, [{ colour: "red", size: "large" }]), [2 / 3, 1 / 3]);
  assert.deepEqual(allProbabilities(model, [{ colour: "blue", size: "large" }]), [0, 1]);
});

Deno.test("a tie goes to the first class, and priors can be given", () => {
  const data = labelled({ x: ["u", "u"], y: ["B", "A"] });
  assert.deepEqual(naiveBayes().fit(data).classify({ x: "u" }), { label: "A", probability: 0.5 });
  for (const priors of [{ B: 0.9, A: 0.1 }, [0.1, 0.9]]) {
    assertClose(allProbabilities(naiveBayes({ priors }).fit(data), { x: ["u"] }), [0.1, 0.9]);
  }
  assertFails(() => naiveBayes({ priors: { A: 0.5, b: 0.5 } }).fit(data), /but not "B"/);
});

testEach(LEARNERS, "unseen equals missing, and asking changes nothing", (learner) => {
  const model = learner.fit(colours);
  const before = model.classify({ colour: "red", size: "large" });
  assert.deepEqual(
    model.classify({ colour: "green", size: "large" }),
    model.classify({ colour: null, size: "large" }),
  );
  assert.deepEqual(model.classify({ size: "large", colour: "red" }), before);
});

const { resampling: _, ...DETERMINED } = LEARNERS;
testEach(DETERMINED, "a class may be constant, or a single row", (learner) => {
  assert.deepEqual(
    learner.fit(labelled({ x: [5, 5, 1, 3], y: [..."AABB"] })).predict({ x: [5, 2] }),
    ["A", "B"],
  );
  assert.deepEqual(learner.fit(labelled({ x: [1, 2, 9], y: [..."AAB"] })).predict({ x: [9] }), [
    "B",
  ]);
});

testEach(LEARNERS, "units do not matter", (learner) => {
  const answers = (convert: (x: number) => number) => {
    const rows = iris().table.rows().map((row) => ({
      ...row,
      petal_length: convert(Math.round(Number(row.petal_length) * 10)),
    }));
    return allProbabilities(learner.fit(dataset(rows, { target: "species" })), rows);
  };
  for (
    const convert of [(x: number) => x * 1e6, (x: number) => x * 1e-12, (x: number) => x + 1e9]
  ) {
    assertClose(answers(convert), answers((x) => x), 1e-5);
  }
});

testEach(LEARNERS, "2,000 columns and far values give finite probabilities", (learner) => {
  const columns = Array.from({ length: 2000 }, (_, at) => [`x${at}`, [1, 2, 3, 7, 8, 9 + at % 3]]);
  const model = learner.fit(labelled({ ...Object.fromEntries(columns), y: [..."AAABBB"] }));
  for (const value of [2, 1e6, -1e100]) {
    const row = Object.fromEntries(columns.map(([name]) => [name, value]));
    assertClose(sumOf(allProbabilities(model, [row])), 1);
  }
});

testEach(LEARNERS, "a wrong column or value is named", (learner) => {
  const model = learner.fit(labelled({ x: [1, 2, 8, 9], y: [..."AABB"] }));
  assertFails(() => model.classify({ X: 1 }), /needs a column "x".*"X"/);
  assertFails(() => model.predict([{ X: 1 }]), /needs a column "x".*"X"/);
  assertFails(() => model.predict({ x: [1, "tall"] }), /"x", row 2 holds "tall"/);
  assertFails(() => model.classify({ x: Infinity }), /must be finite/);
  assertFails(() => model.probabilities({ x: [1, -Infinity] }), /row 2 is -Infinity/);
  assert.deepEqual(
    model.predict({ x: ["1.5", "NA"], extra: [{}, 0] }),
    model.predict({ x: [1.5, null] }),
  );
});

testEach(LEARNERS, "keys that JavaScript objects already have are ordinary strings", (learner) => {
  const answers = (a: string, b: string) => {
    const rows = [a, a, a, b, b].map((value) =>
      Object.fromEntries([[a, value], [b, value], ["y", value]])
    );
    const model = loadModel(JSON.stringify(learner.fit(labelled(rows))));
    assertFails(() => model.classify({}), /needs a column/);
    return [...allProbabilities(model, rows), model.explain(rows[0]).logOdds];
  };
  assert.deepEqual(answers("__proto__", "constructor"), answers("a", "b"));
});

testEach(LEARNERS, "labels keep their types through saving", (learner) => {
  for (const classes of [[0, 1], [false, true], [2, 10], ["10", "2"]]) {
    const model = learner.fit(
      labelled({ x: [1, 2, 8, 9], y: [0, 0, 1, 1].map((at) => classes[at]) }),
    );
    assert.deepEqual(loadModel(JSON.stringify(model)).classes, classes);
  }
});

testEach(LEARNERS, "bad weights are refused", (learner) => {
  const fit = (weights: unknown[]) => () => learner.fit(colours, { weights: weights as number[] });
  for (const bad of [-1, NaN, Infinity, "2"]) {
    assertFails(fit([1, bad, 1]), /weights: row 2 must be/);
  }
  assertFails(fit([1, 1]), /2 weights for 3 rows/);
  assertFails(fit([0, 0, 0]), /All the weights are 0/);
});
