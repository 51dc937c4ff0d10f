import assert from "node:assert/strict";
import * as bayes from "bayesboost";
import { germanReadable, tennis } from "bayesboost/datasets";
import * as figures from "bayesboost/plot";
import { assertFails, labelled } from "../helpers.ts";
import { chinese, NAMES, range, VALUES } from "./gallery.ts";
import { assertDrawn, barsIn, cellsIn, nearest, read } from "./reader.ts";

const { log } = Math;
const DAY = { Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" };
const unsmoothed = bayes.naiveBayes({ m: 0 }).fit(tennis());
// Bells of variance 1 around 2 and 6, so the log-odds of b are 4x − 16.
const twoBells = labelled({
  x: [1, 3, 1, 3, 5, 7, 5, 7],
  z: [0, 0, 8, 8, 0, 0, 8, 8],
  y: [..."aaaabbbb"],
});
const bells = bayes.naiveBayes().fit(twoBells);

Deno.test("classPlot, missingPlot and columnPlot count rows", () => {
  assertDrawn(barsIn(figures.classPlot(tennis())), { No: 5, Yes: 9 });
  const gaps = { a: [1, null, null, null], b: [1, 2, 3, 4], c: ["p", "q", "p", null] };
  assertDrawn(Object.entries(barsIn(figures.missingPlot(gaps))), [["a", 75], ["c", 25]], 0.01);
  assertDrawn(read(figures.columnPlot(labelled({ c: gaps.c, y: [..."aabb"] }), "c")).boxes(), [
    { row: "p", left: 0, right: 1, series: "a" },
    { row: "p", left: 1, right: 2, series: "b" },
    { row: "q", left: 0, right: 1, series: "a" },
    { row: "(missing)", left: 0, right: 1, series: "b" },
  ]);
});

Deno.test("a histogram stacks the classes, and says what it leaves out", () => {
  const data = labelled({ x: [1, 1, 3, 1, null], y: [..."aaabb"] });
  const { boxes, heading } = read(figures.columnPlot(data, "x"));
  assertDrawn(boxes(), [
    { left: 0.5, right: 1.5, bottom: 0, top: 2, series: "a" },
    { left: 2.5, right: 3.5, bottom: 0, top: 1, series: "a" },
    { left: 0.5, right: 1.5, bottom: 2, top: 3, series: "b" },
  ], 0.01);
  assert.ok(heading.includes("It is missing in 1 row."));
  const far = labelled(range(300).map((at) => ({ x: at === 9 ? 1e6 : at % 10, y: at % 2 })));
  assert.ok(
    read(figures.columnPlot(far, "x")).heading.includes("1 value lies far beyond the axis."),
  );
});

Deno.test("evidencePlot walks from the prior to the answer", () => {
  const { boxes, texts, rules } = read(figures.evidencePlot(unsmoothed.explain(DAY)));
  const steps = Object.entries({
    "prior": log(5 / 9),
    "Outlook = Sunny": log(3 / 5 / (2 / 9)),
    "Humidity = High": log(4 / 5 / (3 / 9)),
    "Wind = Strong": log(3 / 5 / (3 / 9)),
    "Temperature = Cool": log(1 / 5 / (3 / 9)),
  });
  let at = 0;
  assertDrawn(
    boxes(),
    steps.map(([row, step]) => {
      const [left, right] = [at, at += step].sort((a, b) => a - b);
      return { row, left, right, series: step > 0 ? "No" : "Yes" };
    }),
  );
  assertDrawn(rules()[1].from.x, at);
  assert.deepEqual(texts().map(({ text }) => text), [
    "total +1.36",
    "−0.59",
    "+0.99",
    "+0.88",
    "+0.59",
    "−0.51",
  ]);
});

Deno.test("densityPlot draws each class's bell over its histogram", () => {
  [2, 6].forEach((centre, panel) => {
    const { lines, boxes, texts } = read(figures.densityPlot(bells, twoBells, "x"), { panel });
    const [{ points }] = lines();
    assertDrawn(
      points,
      points.map(({ x }) => ({ y: Math.exp(-((x - centre) ** 2) / 2) / Math.sqrt(2 * Math.PI) })),
    );
    assertDrawn(boxes(), [centre - 1, centre + 1].map((x) => ({ x, top: 0.5 })), 0.01);
    assert.equal(texts()[0].text, "ab"[panel]);
  });
});

Deno.test("curvePlot rises towards the class that it names", () => {
  for (const [positive, sign] of [[undefined, 1], ["a", -1]] as const) {
    const { lines, axisLabel } = read(figures.curvePlot(bells, twoBells, "x", positive));
    const [{ points }] = lines();
    assertDrawn([points[0], points.at(-1)], [{ x: 1 }, { x: 7 }]);
    assertDrawn(points, points.map(({ x }) => ({ y: sign * (4 * x - 16) })), 0.01);
    assert.equal(axisLabel("y"), sign > 0 ? "log-odds of b against a" : "log-odds of a against b");
  }
});

Deno.test("curvePlot finds the class in each model, wherever it comes", () => {
  const renamed = bayes.naiveBayes().fit(
    labelled({ x: twoBells.table.column("x"), y: [..."ccccbbbb"] }),
  );
  const lines = read(figures.curvePlot({ bells, renamed }, twoBells, "x")).lines();
  assertDrawn(lines.map(({ points, series }) => [series, points.at(-1)!.y]), [["bells", 12], [
    "renamed",
    12,
  ]], 0.01);
});

Deno.test("wordPlot's bars are the words' log-odds", () => {
  const texts = labelled({ t: ["tea tea now", "win win now"], y: ["ham", "spam"] }, {
    text: ["t"],
  });
  const figure = figures.wordPlot(bayes.naiveBayes().fit(texts), "t");
  assertDrawn(Object.entries(barsIn(figure)), [["win", log(3)], ["tea", -log(3)]]);
  assertDrawn(read(figure).boxes(), [{ series: "spam" }, { series: "ham" }]);
});

Deno.test("pairPlot's cells are the pair's evidence", () => {
  const lamps = labelled(
    range(600).map((at) => {
      const [a, b] = ["pq"[at % 2], "rst"[at % 3]];
      return { a, b, y: (a === "p") === (b === "r") ? "on" : "off" };
    }),
  );
  const model = bayes.logitBoost().fit(lamps);
  const [pair] = model.pairs;
  const figure = figures.pairPlot(model, pair);
  const [down, across] = [read(figure).axisLabel("y"), read(figure).axisLabel("x")];
  for (const row of lamps.table.head(6).rows()) {
    const [{ on, off }] = model.evidence(pair, [row]).rows();
    assert.equal(on > off, row.y === "on");
    assertDrawn(cellsIn(figure)[`${row[down]}, ${row[across]}`], on - off, 0.006);
  }
});

/** Where each line's labels point, by the line's name. */
function marksIn(figure: figures.Figure) {
  const { texts, dots } = read(figure);
  const marks: Record<string, Record<string, number>> = {};
  texts().forEach(({ text, x }, at) => {
    const dot = dots()[at];
    if (text.length < 12) assertDrawn(x, dot.x);
    (marks[dot.row.replaceAll("\n", "")] ??= {})[text] = dot.x;
  });
  return marks;
}

Deno.test("a nomogram marks each value at its log-odds, with the important columns first", () => {
  const figure = figures.nomogram(unsmoothed, tennis());
  const marks = marksIn(figure);
  assert.deepEqual(Object.keys(marks), ["Outlook", "Humidity", "Wind", "Temperature"]);
  assertDrawn(marks.Humidity, { High: log(3 / 9 / (4 / 5)), Normal: log(6 / 9 / (1 / 5)) });
  assert.ok(marks.Outlook["Overcast (+∞) →"] > marks.Humidity.Normal);
  assert.match(read(figure).heading[1], /the prior, \+0\.59/);
  assertDrawn(
    marksIn(figures.nomogram(bells, twoBells, "a")).x,
    { 1: 12, 3: 4, 5: -4, 7: -12 },
    0.01,
  );
});

Deno.test("with three classes, a nomogram ranks over all of them and says which it draws", () => {
  // `splits` tells a from b, and so says nothing of c against their mean.
  const data = labelled(
    range(300).map((at) => {
      const y = "abc"[at % 3];
      return {
        noise: at % 11 < (y === "c" ? 6 : 5),
        splits: y === "a" || (y === "c" && at % 2 === 0),
        y,
      };
    }),
  );
  const figure = figures.nomogram(bayes.naiveBayes({ m: 60 }).fit(data), data);
  assert.deepEqual(Object.keys(marksIn(figure)), ["splits", "noise"]);
  assert.match(read(figure).heading.join(" "), /all 3 classes, but the lines are for c alone/);
});

Deno.test("any row's categories can be read off a nomogram, however long their names", () => {
  for (const data of [germanReadable(), chinese]) {
    const model = bayes.naiveBayes().fit(data);
    const marks = marksIn(figures.nomogram(model, data));
    for (
      const column of data === chinese ? NAMES.slice(0, 2) : ["job", "purpose", "credit_history"]
    ) {
      for (const value of new Set<unknown>(data.table.column(column))) {
        const [against, towards] = Object.values(
          model.evidence(column, [{ [column]: value }]).rows()[0],
        );
        assertDrawn(marks[column][String(value)], towards - against);
      }
    }
  }
});

Deno.test("long Chinese names are whole in an evidencePlot, and leave room for the bars", () => {
  const explanation = bayes.naiveBayes().fit(chinese).explain(chinese.table.rows()[0]);
  const { boxes, heading } = read(figures.evidencePlot(explanation));
  assert.ok(boxes()[1].width > 200);
  assert.equal(boxes()[1].row.replace(/\s/g, ""), `${NAMES[0]}=${VALUES[0]}`);
  assert.ok(heading[0].includes(VALUES[0]));
});

Deno.test("importancePlot's bars are the mean distance of the log-odds from their mean", () => {
  assertDrawn(Object.entries(barsIn(figures.importancePlot(bells, twoBells))), [["x", 8]]);
});

Deno.test("boundaryPlot shades each class as one shape, and sizes the dots by weight", () => {
  const weights = [4, 1, 1, 1, 1, 1, 1, 1];
  const { regions, dots } = read(figures.boundaryPlot(bells, twoBells, "x", "z", { weights }));
  const corners = (left: number, right: number) =>
    [[left, -0.4], [right, -0.4], [right, 8.4], [left, 8.4]].map(([x, y]) => ({ x, y }));
  assertDrawn(regions(), [{ series: "a", points: corners(0.7, 4) }, {
    series: "b",
    points: corners(4, 7.3),
  }], 0.01);
  assertDrawn(dots(), twoBells.table.rows().map(({ x, z, y }) => ({ x, y: z, series: y })));
  assertDrawn(dots().map(({ area }) => area / dots()[1].area), weights, 0.03);
  const flipped = read(figures.boundaryPlot(bells, twoBells, "z", "x")).regions();
  assertDrawn(nearest(flipped[0].points, ({ y }) => y - 9).y, 4, 0.01);
  assertFails(
    () => figures.boundaryPlot(bells, twoBells, "x", "z", { weights: [1] }),
    /1 weights for 8 rows/,
  );
  assertFails(() => figures.boundaryPlot(bells, twoBells, "x", "x"), /two different columns/);
});

Deno.test("historyPlot draws each round's error and vote, or its loss", () => {
  const boosted = bayes.adaBoost(bayes.naiveBayes(), { rounds: 3 }).fit(tennis());
  const { lines, rules } = read(figures.historyPlot(boosted));
  assertDrawn(lines().map(({ series, points }) => [series, points[0]]), [
    ["error ε", { x: 1, y: 1 / 14 }],
    ["vote α", { x: 1, y: log(13) / 2 }],
  ]);
  assertDrawn(rules(), [{ from: { y: 0.5 } }]);
  const tables = bayes.logitBoost({ rounds: 6, pairs: 0 }).fit(germanReadable());
  const losses = tables.history.rows().map(({ round, heldOutLoss }) => ({
    x: round,
    y: heldOutLoss,
  }));
  assertDrawn(read(figures.historyPlot(tables)).lines(), [{ points: losses }]);
});

Deno.test("weightPlot gives a row's weight as area, and rings the mistakes", () => {
  const data = twoBells.subset([0, 4]);
  const rounds = [{ weights: [1, 2], wrong: [true, false] }, {
    weights: [4, 3],
    wrong: [false, false],
  }];
  const dots = read(figures.weightPlot(data, rounds)).dots();
  assertDrawn(
    dots.map((dot) => [dot.row, dot.column, 4 * dot.area / dots[0].area, dot.series ?? "ring"]),
    [
      ["2", "1", 4, "a"],
      ["2", "2", 3, "b"],
      ["1", "2", 2, "b"],
      ["1", "1", 1, "a"],
      ["1", "1", 1, "ring"],
    ],
    0.01,
  );
  for (const slip of [3, [], [{ weights: [1, 2] }]]) {
    assertFails(() => figures.weightPlot(data, slip as never), /the rounds must be an array/);
  }
  assertFails(() => figures.weightPlot(data, [{ ...rounds[0], weights: [1, NaN] }]), /row 2/);
});

const above4 = bayes.defineLearner({
  name: "above4",
  fit: () => null,
  predict: ({ x }) => x > 4 ? "b" : "a",
});
const OTHERS = { stump: bayes.stump(), above4, adaBoost: bayes.adaBoost(above4) };

for (const [name, learner] of Object.entries(OTHERS)) {
  Deno.test(`a model without tables gets the figures that apply, and a refusal from the rest (${name})`, () => {
    const model = learner.fit(twoBells);
    assertDrawn(
      read(figures.boundaryPlot(model, twoBells, "x", "z")).regions()[0].points[1].x,
      4,
      0.01,
    );
    assert.deepEqual(Object.keys(barsIn(figures.importancePlot(model, twoBells))), ["x"]);
    const walk = read(figures.evidencePlot(model.explain({ x: 7, z: 0 })));
    assertDrawn(walk.boxes()[1], { row: "x = 7", series: "b" });
    const other = model as never;
    assertFails(
      () => figures.nomogram(other, twoBells),
      new RegExp(`this ${name} model has no tables`),
    );
    assertFails(() => figures.curvePlot(other, twoBells, "x"), /has no tables/);
    assertFails(() => figures.wordPlot(other, "x"), /has no tables/);
    assertFails(() => figures.densityPlot(other, twoBells, "x"), /has no densities/);
    assertFails(() => figures.pairPlot(other, "x × z"), /has no pairs/);
    if (name !== "adaBoost") assertFails(() => figures.historyPlot(other), /has no rounds/);
  });
}

Deno.test("a likelihood is not asked about values beyond the data that it cannot take", () => {
  const root = bayes.defineLikelihood({
    name: "root",
    fit: (values) => Math.max(...values),
    logDensity: (value, top) => value > top ? -Infinity : log(Math.sqrt(value - 1 + 1e-9) / top),
  });
  const model = bayes.naiveBayes({ columns: { x: root, z: bayes.poisson() } }).fit(twoBells);
  const [{ points }] = read(figures.densityPlot(model, twoBells, "x")).lines();
  assertDrawn([points[0], nearest(points, ({ x }) => x - 2)], [{ x: 1, y: 0 }, { x: 2, y: 1 / 3 }]);
  assertDrawn(
    read(figures.boundaryPlot(model, twoBells, "x", "z")).regions()[0].points[1].x,
    3,
    0.03,
  );
  const curve = read(figures.curvePlot(model, twoBells, "x"));
  assertDrawn(curve.lines()[0].points.at(-1), { x: 3, y: log(3 / 7) });
  assert.ok(curve.heading.includes("In a gap, a class is ruled out."));
});

Deno.test("a column of dates has an axis of dates", () => {
  const when = ["2020", "2022", "2020", "2022", "2024", "2026", "2024", "2026"].map((year) =>
    `${year}-01-01`
  );
  const data = labelled({ when, z: twoBells.table.column("z"), y: [..."aaaabbbb"] });
  const model = bayes.naiveBayes().fit(data);
  const [{ points }] = read(figures.curvePlot(model, data, "when")).lines();
  assertDrawn(nearest(points, ({ y }) => y).x, 2023, 0.02);
  assertDrawn(
    read(figures.boundaryPlot(model, data, "when", "z")).regions()[0].points[1].x,
    2023,
    0.03,
  );
  const [bell] = read(figures.densityPlot(model, data, "when")).lines();
  const peak = nearest(bell.points, ({ y }) => 1 / y);
  assertDrawn([peak.x, peak.y * 365.5], [2021, 1 / Math.sqrt(2 * Math.PI)], 0.02);
  assertDrawn(read(figures.columnPlot(data, "when")).boxes()[0].left, 2020, 0.01);
  assert.deepEqual(Object.keys(marksIn(figures.nomogram(model, data)).when), [...new Set(when)]);
  assert.equal(
    read(figures.evidencePlot(model.explain({ when: when[0], z: 0 }))).boxes()[1].row,
    "when = 2020-01-01",
  );
});

Deno.test("amounts keep their unit, and evidence says when a value is missing or unseen", () => {
  const data = labelled({ fee: ["$1", "$3", "$5", "$7"], plan: [..."ppqq"], y: [..."aabb"] });
  const model = bayes.naiveBayes().fit(data);
  assert.equal(read(figures.curvePlot(model, data, "fee")).axisLabel("x"), "fee ($)");
  assertDrawn(marksIn(figures.nomogram(model, data)).fee, { $1: -12, $7: 12 }, 0.01);
  const { ticks } = read(figures.evidencePlot(model.explain({ fee: null, plan: "z" })));
  assert.deepEqual(ticks.y.map(({ text }) => text), [
    "prior",
    "fee = missing",
    "plan = z (unseen)",
  ]);
});

Deno.test("a nomogram's line reaches a peak that lies between the usual quantiles", () => {
  const data = labelled(range(400).map((at) => ({ x: at % 100, y: Math.abs(at % 100 - 37) < 5 })));
  const model = bayes.naiveBayes().fit(data);
  const marks = marksIn(figures.nomogram(model, data)).x;
  assert.match(nearest(Object.keys(marks), (text) => marks[text] - 100), /^37/);
});

Deno.test("a missing value that is evidence is on the nomogram, and does not tilt the boundary", () => {
  const data = labelled(
    range(1000).map((at) => {
      const [x, isLate] = [at % 10, at % 7 === 0];
      return { x, z: at % 3, paid: isLate ? null : at % 11, y: isLate || x > 4 ? "b" : "a" };
    }),
  );
  const model = bayes.logitBoost({ pairs: 0 }).fit(data);
  assert.deepEqual(model.predict([{ x: 0, z: 1, paid: null }]), ["b"]);
  const [missing] = Object.entries(marksIn(figures.nomogram(model, data)).paid)
    .filter(([text]) => text.startsWith("(missing)"));
  assert.ok(missing[1] > 2);
  const { regions } = read(figures.boundaryPlot(model, data, "x", "z"));
  assertDrawn(regions().map(({ series, points }) => [series, points[1].x]), [["a", 4.5], [
    "b",
    9.45,
  ]], 0.05);
});

Deno.test("wordPlot draws what a word adds under logitBoost", () => {
  const texts = labelled(
    range(200).map((at) => ({ t: at % 2 ? "win now" : "tea now", y: at % 2 })),
    { text: ["t"] },
  );
  const model = bayes.logitBoost({ rounds: 10 }).fit(texts);
  const [withWin, without] = model.evidence("t", { t: ["win now", "now"] }).rows().map((row) =>
    row[1] - row[0]
  );
  assert.ok(withWin - without > 0.5);
  assertDrawn(barsIn(figures.wordPlot(model, "t"), 0.02).win, withWin - without);
});
