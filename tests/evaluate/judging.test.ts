import assert from "node:assert/strict";
import * as fc from "fast-check";
import { compare, crossValidate, defineLearner, evaluate, naiveBayes, splits } from "bayesboost";
import { iris, tennis } from "bayesboost/datasets";
import { times } from "../../lib/math/arrays.ts";
import { Random } from "../../lib/math/random.ts";
import { assertClose, assertFails, assertRejects, labelled } from "../helpers.ts";

// Its probabilities are its columns, so that scikit-learn could be given the very same, with ties.
const echo = defineLearner({ name: "echo", fit: () => 0, predict: (row) => ({ ...row }) });
const data = labelled({
  A: [0.7, 0.7, 0.4, 0.4, 0.4, 0.2, 0.2, 0.11, 0.28, 0.49],
  B: [0.18, 0.18, 0.5, 0.5, 0.5, 0.22, 0.22, 0.8, 0.3, 0.1],
  C: [0.12, 0.12, 0.1, 0.1, 0.1, 0.58, 0.58, 0.09, 0.42, 0.41],
  y: [..."ABBACCBBCA"],
});
const model = echo.fit(data);
const result = evaluate(model, data);

Deno.test("an evaluation and a cross-validation agree with scikit-learn, with and without weights", async () => {
  const expected = [
    "0.6 0.611111111111 0.984634529243 0.71626984127 0.625 0.593253968254 0.5 0.666666666667 0.5 0.666666666667",
    "0.5 0.509090909091 1.060983049889 0.63455988456 0.411255411255 0.45521454149 0.6 0.5 0.272727272727 0.727272727273",
  ];
  for (const [at, weights] of [undefined, [1, 2, 0.5, 3, 1, 0, 2, 1, 4, 1.5]].entries()) {
    const [accuracy, ...others] = expected[at].split(" ").map(Number);
    const evaluation = evaluate(model, data, { weights });
    assertClose(evaluation.accuracy.mean, accuracy);
    for (const each of [evaluation, await crossValidate(echo, data, { folds: 2, weights })]) {
      assertClose([
        each.balancedAccuracy,
        each.logLoss,
        each.auc,
        each.roc("B").area,
        each.precisionRecall("B").area,
        each.precisionRecall().area,
        ...each.byClass().column("f1"),
      ], others);
    }
  }
});

Deno.test("an evaluation's accuracy has Wilson's interval", () => {
  assertClose(Object.values(result.accuracy), [0.6, 0.3126737697336583, 0.8318196702937639]);
  assert.deepEqual(result.predictions.rows()[1], { row: 1, actual: "B", predicted: "A" });
});

Deno.test("a threshold is found for a wanted precision or recall, and predicts as it promised", () => {
  const { curve } = result.precisionRecall("B");
  assertClose(curve.column("precision"), [1, 0.5, 0.4, 3 / 7, 4 / 9, 0.4]);
  assertClose(curve.column("recall"), [0.25, 0.5, 0.5, 0.75, 1, 1]);
  assertClose(Object.values(result.thresholdFor({ precision: 0.45 }, "B")), [0.5, 0.5, 0.5]);
  const { threshold, precision, recall } = result.thresholdFor({ recall: 0.5 }, "B");
  assertClose([threshold, precision, recall], [0.5, 0.5, 0.5]);
  const low = { threshold: result.thresholdFor({ recall: 1 }, "B").threshold, positive: "B" };
  assert.deepEqual(model.predict(data, low), [..."BBBBBBBBBA"]);
  assert.deepEqual(model.predict(data, { threshold: 0.6, positive: "B" }), [..."AAAAACCBCA"]);
  assertClose(result.at(low).byClass().column("recall"), [1 / 3, 1, 0]);
  assertFails(
    () => result.thresholdFor({ precision: 0.9 }, "C"),
    /no threshold has a precision above 66.7%/,
  );
  assertFails(() => result.thresholdFor({}), /one of precision and recall/);
  assertFails(() => model.predict(data, { threshold: 50 }), /from 0 to 1/);
});

Deno.test("a class that the model never saw is a mistake, and is named", () => {
  const twoSpecies = naiveBayes().fit(iris().subset(times(100, (row) => row + 50)));
  const onSetosa = evaluate(twoSpecies, iris().subset([0, 1, 60, 140]));
  assert.deepEqual([onSetosa.accuracy.mean, onSetosa.unseenClasses], [0.5, ["setosa"]]);
  assert.deepEqual([...onSetosa.probabilities.column("setosa")], [0, 0, 0, 0]);
  assert.match(String(onSetosa), /never saw 1 class.*"setosa".*mistake/);
});

Deno.test("a test set may lack a class, or spell a label another way", () => {
  const sunny = {
    Outlook: ["Sunny"],
    Temperature: ["Hot"],
    Humidity: ["High"],
    Wind: ["Weak"],
    y: ["no"],
  };
  const one = evaluate(naiveBayes().fit(tennis()), labelled(sunny));
  assert.deepEqual([one.classes, one.accuracy.mean, one.balancedAccuracy], [["No", "Yes"], 1, 1]);
  assert.deepEqual([...one.byClass().column("recall")], [1, 0]);
  assertFails(() => one.roc(), /No held-out row is "Yes"/);
  assertFails(() => evaluate(naiveBayes() as never, tennis()), /a fitted model/);
});

Deno.test("weights in a cross-validation equal repeated rows", async () => {
  const [weights, folds] = [times(150, (row) => 1 + row % 2), times(150, (row) => row % 3)];
  const rows = weights.flatMap((weight, row) => times(weight, () => row));
  const weighted = await crossValidate(naiveBayes(), iris(), { folds, weights });
  const repeated = await crossValidate(naiveBayes(), iris().subset(rows), {
    folds: rows.map((row) => folds[row]),
  });
  const measures = (each: typeof weighted) => [
    each.logLoss,
    each.auc,
    ...Object.values(each.accuracy),
    ...Object.values(each.cost({})),
    ...each.calibration().column("observed"),
    ...each.confusion().rows().map((row) => Number(row.virginica)),
  ];
  assertClose(measures(weighted), measures(repeated));
  await assertRejects(
    crossValidate(naiveBayes(), iris(), { folds, weights: folds }),
    /Fold 0 has only rows of weight 0/,
  );
});

Deno.test("a group's rows are never split, and every fold is used", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(9), fc.boolean()), { maxLength: 40 }),
      fc.nat(),
      (more, seed) => {
        const rows = [...times(4, (at) => [at, at > 1] as const), ...more].map(([id, y]) => ({
          who: `p${id}`,
          x: 1,
          y,
        }));
        const tested = [...splits(labelled(rows, { group: "who" }), { folds: 4, seed })].flatMap(
          ({ train, test, testRows }) => {
            assert.ok(test.rowCount > 0 && !train.features.includes("who"));
            assert.ok(
              new Set(train.table.column("who")).isDisjointFrom(new Set(test.table.column("who"))),
            );
            return [...testRows];
          },
        );
        assert.deepEqual(tested.sort((a, b) => a - b), rows.map((_, row) => row));
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

Deno.test("groups are stratified, and folds that would split one are refused", () => {
  const people = labelled(
    times(60, (row) => ({ who: `p${row % 20}`, x: row % 7, y: row % 20 < 5 })),
    { group: "who" },
  );
  for (const { test } of splits(people, { folds: 5 })) {
    assert.deepEqual([...test.classCounts().column("rows")], [9, 3]);
  }
  assertFails(() => splits(people, { folds: 21 }), /20 groups allow/);
  assertFails(
    () => splits(people, { folds: times(60, (row) => row % 3) }),
    /row 21 is in fold 2, but an earlier row of its group/,
  );
});

Deno.test("in order, the folds are scikit-learn's TimeSeriesSplit", async () => {
  const source = {
    x: times(11, (row) => row % 3),
    shop: [..."aabbbbccdde"],
    y: [..."ABABABABABA"],
  };
  const days = labelled(source);
  const layout = (options: object, of = days) =>
    [...splits(of, { inOrder: true, ...options })].map((
      { trainRows, testRows },
    ) => [trainRows.length, ...testRows]);
  assert.deepEqual(layout({ folds: 3 }), [[5, 5, 6], [7, 7, 8], [9, 9, 10]]);
  assert.deepEqual(layout({ folds: [1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 5] }), [[8, 8, 9], [10, 10]]);
  assert.deepEqual(layout({ folds: 3 }, labelled(source, { group: "shop" })), [
    [2, 5, 6],
    [6, 7, 8],
    [8, 9, 10],
  ]);
  const { predictions } = await crossValidate(naiveBayes(), days, { folds: 3, inOrder: true });
  assert.deepEqual(predictions.rows().map(({ row, fold, actual }) => `${row}${actual}${fold}`), [
    "5B1",
    "6A1",
    "7B2",
    "8A2",
    "9B3",
    "10A3",
  ]);
  assertFails(() => layout({ folds: 3, repeats: 2 }), /cannot be reshuffled/);
  assertFails(() => layout({ folds: 11 }), /Set folds to 10 or fewer/);
  assertFails(() => layout({ folds: source.x }), /row 4 is in fold 0, after a row of a later one/);
});

Deno.test("a model that finds a rare class is not simply called worse", async () => {
  const random = new Random(2);
  const y = times(2000, (row) => row % 20 === 0);
  const rare = labelled({ x: y.map((label) => +label + random.next() + random.next()), y });
  const comparison = await compare({ finder: naiveBayes({ priors: "uniform" }) }, rare);
  const [finder, majority] = comparison.table.rows();
  assert.ok(finder.balancedAccuracy > 0.8 && finder.auc > 0.9);
  assert.deepEqual([majority.balancedAccuracy, majority.auc], [0.5, 0.5]);
  assert.match(String(comparison), /worse; better if balanced/);
  const { mean, verdict } = comparison.difference("Majority class", "finder", "logLoss");
  assertClose(mean, majority.logLoss - finder.logLoss);
  assert.equal(verdict, "better");
});

Deno.test("importance is the mean distance of a table's log-odds from their mean, over all classes", () => {
  // Humidity's log-odds of Yes are ln(4/11 ÷ 5/7) or ln(7/11 ÷ 2/7), on seven days each.
  const rows = naiveBayes().fit(tennis()).importance(tennis()).rows();
  assert.deepEqual(rows.map(({ table }) => table), ["Humidity", "Outlook", "Wind", "Temperature"]);
  assertClose(rows[0].importance, Math.log(35 / 8) / 2);
  // "first" tells the last class nothing about itself against the others' mean.
  const three = labelled({
    noise: [..."uvuuuvuuuvvu"],
    first: [..."uuuuvvvvuuvv"],
    y: [..."AAAABBBBCCCC"],
  });
  assert.equal(naiveBayes().fit(three).importance(three).rows()[0].table, "first");
});

Deno.test("a certain column's importance is capped at log-odds of 30", () => {
  const certain = labelled({ x: [..."uv"], y: [..."AB"] });
  assertClose(naiveBayes({ m: 0 }).fit(certain).importance(certain).column("importance"), [30]);
});

Deno.test("AUC is the mean over the classes that have rows", () => {
  assert.equal(evaluate(naiveBayes().fit(iris()), iris().subset([0, 1, 140, 141])).auc, 1);
});

Deno.test("each repeat keeps its own answers, and shuffles groups anew", async () => {
  const rows = iris().table.rows().map((row, at) => ({ ...row, plant: `p${at % 30}` }));
  const plants = labelled(rows, { target: "species", group: "plant" });
  const options = { folds: 3, repeats: 2 };
  const { predictions, folds } = await crossValidate(naiveBayes(), plants, options);
  const expected = [...splits(plants, options)].map(({ train, test }) =>
    evaluate(naiveBayes().fit(train), test).logLoss
  );
  assertClose(folds.column("logLoss"), expected);
  const foldOfRow = [...predictions.column("fold")];
  assert.notDeepEqual(foldOfRow.slice(0, 150), foldOfRow.slice(150));
});

Deno.test("a comparison has no AUC where only one class was tested", async () => {
  const days = labelled({ x: [1, 2, 1, 2, 1, 2], y: [..."ABAAAA"] });
  const { table } = await compare({ bayes: naiveBayes() }, days, { folds: 2, inOrder: true });
  assert.deepEqual(table.rows().map(({ auc }) => auc), [null, null]);
});
