import assert from "node:assert/strict";
import * as bayes from "bayesboost";
import { iris } from "bayesboost/datasets";
import * as figures from "bayesboost/plot";
import { assertFails, labelled } from "../helpers.ts";
import { range } from "./gallery.ts";
import { assertDrawn, barsIn, cellsIn, read } from "./reader.ts";

// The probability of yes is the column p, so that every number below can be worked by hand.
const echo = bayes.defineLearner({
  name: "echo",
  fit: () => null,
  predict: ({ p }) => ({ yes: p, no: 1 - p }),
});
const rows = labelled({ p: [0.95, 0.85, 0.75, 0.75, 0.15], y: ["yes", "no", "yes", "no", "no"] });
const RESULTS = {
  evaluation: bayes.evaluate(echo.fit(rows), rows),
  "cross-validation": await bayes.crossValidate(echo, rows, { folds: [1, 1, 2, 2, 2] }),
};
const spots = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));

for (const [kind, result] of Object.entries(RESULTS)) {
  Deno.test(`rocPlot has false alarms across and hits up (${kind})`, () => {
    const { lines, links, axisLabel } = read(figures.rocPlot(result));
    const points = spots([0, 0], [0, 0.5], [1 / 3, 0.5], [2 / 3, 1], [1, 1]);
    assertDrawn(lines(), [{ points, series: "area 0.750" }]);
    assertDrawn(links(), [{ points: spots([0, 0], [1, 1]) }]);
    assert.deepEqual([axisLabel("x"), axisLabel("y")], [
      "false positive rate",
      "true positive rate",
    ]);
    const [forNo] = read(figures.rocPlot(result, "no")).lines();
    assertDrawn(forNo.points, spots([0, 0], [0, 1 / 3], [0.5, 2 / 3], [0.5, 1], [1, 1]));
  });

  Deno.test(`precisionRecallPlot's steps enclose the average precision (${kind})`, () => {
    const { lines, links, axisLabel } = read(figures.precisionRecallPlot({ mine: result }));
    const points = spots([0, 1], [0.5, 1], [0.5, 0.5], [0.5, 0.5], [0.5, 0.5], [1, 0.5], [1, 0.4], [
      1,
      0.4,
    ]);
    assertDrawn(lines(), [{ points, series: "mine, average precision 0.750" }]);
    assertDrawn(links(), [{ points: spots([0, 0.4], [1, 0.4]) }]);
    assert.match(`${axisLabel("x")}|${axisLabel("y")}`, /^recall.*\|precision/);
  });

  Deno.test(`calibrationPlot has the probability across and the outcome up (${kind})`, () => {
    const { lines, dots } = read(figures.calibrationPlot(result));
    assertDrawn(lines(), [{ points: spots([0.15, 0], [0.75, 0.5], [0.85, 0], [0.95, 1]) }]);
    assertDrawn(dots().map(({ area }) => area / 100), [1, 0.5, 0.5, 0.5]);
  });

  Deno.test(`confusionPlot has a row for each actual class (${kind})`, () => {
    const figure = figures.confusionPlot(result);
    assert.deepEqual(cellsIn(figure), { "no, no": 1, "no, yes": 2, "yes, no": 0, "yes, yes": 2 });
    assert.deepEqual([read(figure).axisLabel("x"), read(figure).axisLabel("y")], [
      "predicted",
      "actual",
    ]);
  });

  Deno.test(`classScorePlot and lossPlot show the measures (${kind})`, () => {
    assert.deepEqual(cellsIn(figures.classScorePlot(result)), {
      ...{ "no, precision": 1, "no, recall": 0.33, "no, f1": 0.5 },
      ...{ "yes, precision": 0.5, "yes, recall": 1, "yes, f1": 0.67 },
    });
    const loss = -Math.log(0.95 * 0.15 * 0.75 * 0.25 * 0.85) / 5;
    assertDrawn(barsIn(figures.lossPlot({ mine: result })), { mine: loss });
  });
}

Deno.test("foldPlot draws each fold, or an evaluation's interval", () => {
  const { dots, means, rules } = read(figures.foldPlot(RESULTS));
  assertDrawn(dots(), [1 / 2, 2 / 3].map((x) => ({ row: "cross-validation", x })));
  assertDrawn(means(), [{ row: "evaluation", x: 0.6 }, { row: "cross-validation", x: 7 / 12 }]);
  // Wilson's interval for 3 of 5.
  assertDrawn(rules(), [{ row: "evaluation", from: { x: 0.2307 }, to: { x: 0.8824 } }]);
});

Deno.test("a comparison's baseline is a dashed line", async () => {
  const comparison = await bayes.compare({ stump: bayes.stump() }, iris());
  const dashes = (figure: figures.Figure) =>
    read(figure).rules().filter(({ isDashed }) => isDashed);
  assertDrawn(dashes(figures.foldPlot(comparison)), [{ from: { x: 1 / 3 } }]);
  assertDrawn(dashes(figures.lossPlot(comparison)), [{ from: { x: Math.log(3) } }]);
  assertFails(() => figures.confusionPlot(comparison as never), /comparison.results\["stump"\]/);
  assertFails(() => figures.rocPlot(Promise.resolve(comparison) as never), /await/);
  assertFails(
    () => figures.rocPlot({ late: Promise.resolve(comparison) } as never),
    /"late".*await/,
  );
});

Deno.test("with three classes, the curves are for the class that roc() takes", () => {
  const result = bayes.evaluate(bayes.naiveBayes().fit(iris()), iris());
  const { positive, area } = result.roc();
  assert.deepEqual(read(figures.rocPlot(result)).heading.filter((_, at) => at !== 1), [
    `ROC curve for ${positive}`,
    `area ${area.toFixed(3)}`,
  ]);
  assertFails(() => figures.precisionRecallPlot(result, "setossa"), /Did you mean "setosa"/);
});

Deno.test("a long curve is thinned, but keeps its corners", () => {
  const many = labelled(
    range(30_000).map((at) => (
      { p: at < 10_000 ? 0.1 : at / 30_001, y: at > 25_000 || at < 5000 ? "yes" : "no" }
    )),
  );
  const [{ points }] = read(figures.rocPlot(bayes.evaluate(echo.fit(many), many))).lines();
  assert.ok(points.length < 1500);
  assertDrawn(points.slice(-2), spots([0.75, 0.5], [1, 1]));
  assert.ok(points.some(({ x, y }) => Math.hypot(x, y - 0.5) < 0.003));
});
