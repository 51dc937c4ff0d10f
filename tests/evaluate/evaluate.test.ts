import assert from "node:assert/strict";
import { compare, crossValidate, dataset, naiveBayes, splits } from "bayesboost";
import { breast, diabetes, iris, tennis } from "bayesboost/datasets";
import {
  allProbabilities,
  assertClose,
  assertFails,
  assertRejects,
  labelled,
  LEARNERS,
  testEach,
} from "../helpers.ts";

const foldsOf = (rowCount: number, count: number) =>
  Array.from({ length: rowCount }, (_, row) => row % count);

Deno.test("folds are stratified, even, and hold each row once a repeat", () => {
  const y = [..."ABC".repeat(15)];
  const all = [...splits(labelled({ x: y, y }), { folds: 10, repeats: 2 })];
  for (const { train, test } of all) {
    assert.ok([4, 5].includes(test.rowCount) && train.rowCount + test.rowCount === 45);
    assert.ok(
      test.classes.length === 3 && test.classCounts().rows().every(({ rows }) => Number(rows) <= 2),
    );
  }
  assert.equal(new Set(all.slice(0, 10).flatMap(({ testRows }) => [...testRows])).size, 45);
  assert.notDeepEqual(all[0].testRows, all[10].testRows);
});

testEach(LEARNERS, "a fold's model equals one fitted on those rows alone", async (learner) => {
  const rows = breast().table.rows().map((row, at) => ({
    ...row,
    n: at % 3 ? Math.sin(at) : 1e3 + at,
  }));
  const result = await crossValidate(learner, dataset(rows, { target: "class" }), {
    folds: foldsOf(277, 3),
  });
  const alone = learner.fit(dataset(rows.filter((_, at) => at % 3), { target: "class" }));
  const expected = alone.probabilities(rows.filter((_, at) => at % 3 === 0)).rows();
  assert.deepEqual(result.probabilities.rows().filter((_, at) => at % 3 === 0), expected);
});

Deno.test("the measures agree with scikit-learn's", async () => {
  const result = await crossValidate(naiveBayes(), diabetes(), { folds: foldsOf(768, 5) });
  assertClose([result.accuracy.mean, result.accuracy.sd, result.logLoss, result.roc().area], [
    0.75906120024,
    0.02786140764,
    0.61241112834,
    0.81655970149,
  ]);
  assert.deepEqual(result.confusion().rows().map((row) => Object.values(row).slice(1)), [
    [419, 81],
    [104, 164],
  ]);
  const byClass = ["precision", "recall", "f1"].flatMap((
    name,
  ) => [...result.byClass().column(name)]);
  assertClose(byClass, [
    0.80114722753,
    0.6693877551,
    0.838,
    0.61194029851,
    0.81915933529,
    0.63937621832,
  ]);
  const calibration = result.calibration("tested_positive", { bins: 4 });
  assertClose(calibration.column("predicted"), [
    0.0838299652,
    0.36603397597,
    0.6367287245,
    0.91901334177,
  ]);
  assertClose(calibration.column("observed"), [
    0.16397228637,
    0.36666666667,
    0.57291666667,
    0.73154362416,
  ]);
});

Deno.test("tied probabilities share one point of the ROC curve", async () => {
  const data = labelled({ x: [..."uuuuvvvv".repeat(2)], y: [..."AAABABBB".repeat(2)] });
  const result = await crossValidate(naiveBayes(), data, {
    folds: [..."0000000011111111"].map(Number),
  });
  const { curve, area } = result.roc("B");
  assertClose([...curve.column("falsePositiveRate"), ...curve.column("truePositiveRate")], [
    0,
    0.25,
    1,
    0,
    0.75,
    1,
  ]);
  assertClose(area, 0.75);
  // Every row's P(B) is 1/3 or 2/3, so at these costs all are called B, and half of them wrongly.
  assert.deepEqual(result.cost({ B: { A: 5 } }), { predicted: (2 * 5 + 2) / 16, decided: 0.5 });
});

Deno.test("a class absent from the training rows gets the floored probability", async () => {
  const result = await crossValidate(naiveBayes(), labelled({ x: [1, 2, 3], y: [..."AAB"] }), {
    folds: [0, 0, 1],
  });
  assertClose(result.logLoss, -Math.log(1e-15));
});

Deno.test("compare adds the baseline, and gives Nadeau and Bengio's interval", async () => {
  const comparison = await compare({ nb: naiveBayes() }, diabetes(), { folds: foldsOf(768, 5) });
  assert.deepEqual(comparison.table.column("learner"), ["nb", "Majority class"]);
  const { mean, low, high, verdict } = comparison.difference("nb", "Majority class");
  assertClose([mean, low, high], [0.10806383159, 0.02946079286, 0.18666687033]);
  assert.equal(verdict, "better");
  const same = await compare({ a: naiveBayes(), b: naiveBayes() }, iris());
  assert.equal(same.difference("a", "b").verdict, "within noise");
});

Deno.test("decide takes the least expected cost", () => {
  const model = naiveBayes().fit(diabetes());
  const expected = allProbabilities(model, diabetes().table).slice(768).map((p) =>
    model.classes[+(p > 1 / 6)]
  );
  assert.deepEqual(
    model.decide(diabetes().table, { tested_positive: { tested_negative: 5 } }),
    expected,
  );
  assertFails(
    () => model.decide(diabetes().table, { tested_postive: {} }),
    /Did you mean "tested_positive"/,
  );
});

Deno.test("impossible folds are refused", async () => {
  const run = (options: object) => crossValidate(naiveBayes(), tennis(), options);
  await assertRejects(run({ folds: 15 }), /15 folds are more than the 14 rows/);
  await assertRejects(run({ folds: 1 }), /folds must be/);
  await assertRejects(run({ fold: 3 }), /Did you mean "folds"/);
  await assertRejects(run({ folds: new Array(14).fill(0) }), /every row is in one fold/);
  await assertRejects(compare(naiveBayes() as never, tennis()), /compare/);
});
