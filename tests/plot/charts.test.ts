import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Table } from "bayesboost";
import { iris } from "bayesboost/datasets";
import { areaPlot, barPlot, classColours, dotPlot, heatPlot, linePlot } from "bayesboost/plot";
import { Plot, plot } from "bayesboost/plot";
import { assertFails } from "../helpers.ts";
import { range } from "./gallery.ts";
import { assertDrawn, barsIn, cellsIn, read } from "./reader.ts";

const XY = { x: "x", y: "y" };

Deno.test("barPlot sums every row, however many", () => {
  const bars = barsIn(barPlot(range(5000).map((at) => ({ x: 10, y: at < 1000 ? "a" : "b" })), XY));
  assertDrawn(bars, { a: 10_000, b: 40_000 }, 5);
});

Deno.test("barPlot's bars are each name's sum, with missing amounts left out", () => {
  const row = fc.record({
    x: fc.option(fc.integer({ min: 1, max: 99 })),
    y: fc.constantFrom(..."abc"),
  });
  fc.assert(
    fc.property(fc.array(row), fc.constantFrom(1, -1), (rows, sign) => {
      const sums: Record<string, number> = {};
      rows.push({ x: 7, y: "a" });
      for (const { x, y } of rows) if (x) sums[y] = (sums[y] ?? 0) + sign * x;
      const bars = barsIn(barPlot(rows.map(({ x, y }) => ({ x: x && sign * x, y })), XY));
      assert.equal(Object.keys(bars).length, Object.keys(sums).length);
      assertDrawn(bars, sums, 0.1);
    }),
    { seed: 1, numRuns: 20 },
  );
});

Deno.test("barPlot stacks colours in one order, and draws rules where they belong", () => {
  const source = { x: [1, 2, 4, 3], y: ["a", "a", null, null], by: [1, 2, 2, 1] };
  const { boxes, rules } = read(
    barPlot(source, { ...XY, by: "by", rules: { goal: 5 }, color: classColours([1, 2]) }),
  );
  assertDrawn(boxes(), [
    { row: "a", left: 0, right: 1, series: "1" },
    { row: "a", left: 1, right: 3, series: "2" },
    { row: "(missing)", left: 0, right: 3, series: "1" },
    { row: "(missing)", left: 3, right: 7, series: "2" },
  ]);
  assertDrawn(rules().filter(({ isDashed }) => isDashed), [{ from: { x: 5 } }]);
});

Deno.test("barPlot takes the names on either axis", () => {
  const figure = barPlot({ fruit: ["fig", "pear"], sold: [2, 5] }, { x: "fruit", y: "sold" });
  assertDrawn(barsIn(figure), { fig: 2, pear: 5 });
  assert.equal(read(figure).axisLabel("x"), "sold");
});

Deno.test("barPlot draws no bar for 0, and no 0 for a missing amount", () => {
  const { boxes, texts } = read(barPlot({ x: [0, 0, null], y: ["a", "b", "c"] }, XY));
  assert.deepEqual(boxes(), []);
  assertDrawn(texts(), [{ row: "a", text: "0", x: 0 }, { row: "b", text: "0", x: 0 }], 0.01);
});

Deno.test("dotPlot's mean leaves out missing values, and counts the rows that it thins away", () => {
  const few = read(dotPlot({ x: [100, 102, null, null, 97], y: [..."aaaab"] }, XY));
  assertDrawn(few.means(), [{ row: "a", x: 101 }, { row: "b", x: 97 }]);
  assertDrawn(few.dots(), [{ row: "a", x: 100 }, { row: "a", x: 102 }, { row: "b", x: 97 }]);
  const rows = range(10_000).map((at) => ({
    x: at === 77 ? 10_001 : 1,
    y: at === 3 ? "rare" : "a",
  }));
  const many = read(dotPlot(rows, XY));
  assertDrawn(many.means(), [{ row: "a", x: 2 }, { row: "rare", x: 1 }], 0.3);
  assert.ok(many.dots().length < 2100 && many.dots().some(({ x }) => x > 10_000 - 1));
});

Deno.test("linePlot runs from left to right, with a gap where a value is missing", () => {
  const source = {
    x: [3, 1, 2, 5, 4, null, 1, 2],
    y: [9, 1, 4, 25, null, 7, 5, 6],
    by: [..."aaaaaabb"],
  };
  const { lines, rules } = read(linePlot(source, { ...XY, by: "by", rules: { goal: 20 } }));
  assertDrawn(lines(), [
    { series: "a", strokes: [[{ x: 1, y: 1 }, { x: 2, y: 4 }, { x: 3, y: 9 }], [{ x: 5, y: 25 }]] },
    { series: "b", strokes: [[{ x: 1, y: 5 }, { x: 2, y: 6 }]] },
  ], 0.005);
  assertDrawn(rules(), [{ from: { y: 20 } }], 0.005);
});

Deno.test("linePlot places dates in time, and names in their order of arrival", () => {
  const days = ["2030-01-01", "2020-01-01", "2022-01-01"];
  for (const x of [days, days.map((day) => new Date(day))]) {
    const [{ points }] = read(linePlot({ x, y: [3, 1, 2] }, XY)).lines();
    assertDrawn(points, [{ x: 2020, y: 1 }, { x: 2022, y: 2 }, { x: 2030, y: 3 }], 0.01);
  }
  const [{ points }] = read(linePlot({ x: ["Mon", "Tue", "Fri"], y: [3, 1, 2] }, XY)).lines();
  assertDrawn(points, [{ column: "Mon", y: 3 }, { column: "Tue", y: 1 }, { column: "Fri", y: 2 }]);
});

Deno.test("a flat line's axis names its one value", () => {
  assertDrawn(read(linePlot({ x: [1, 2], y: [5, 5] }, XY)).ticks.y, [{ text: "5" }]);
});

Deno.test("a long line keeps its peaks", () => {
  const rows = range(50_000).map((x) => ({ x, y: x === 12_345 ? 9 : x === 777 ? -4 : 0 }));
  const [{ points }] = read(linePlot(rows, XY)).lines();
  assert.ok(points.length < 1100);
  assertDrawn(
    points.filter(({ y }) => Math.abs(y) > 1),
    [{ x: 777, y: -4 }, { x: 12_345, y: 9 }],
    2,
  );
});

Deno.test("heatPlot leaves a missing cell blank, and averages a repeated one", () => {
  const source = { x: [..."pqpqq"], y: [..."aabbb"], z: [1, null, 3, 4, 8] };
  const figure = heatPlot(source, { ...XY, by: "z" });
  assert.deepEqual(cellsIn(figure), { "a, p": 1, "b, p": 3, "b, q": 6 });
  const { boxes, ramp, heading } = read(figure);
  assert.deepEqual(boxes().slice(1).map(({ colour }) => colour), [ramp[20], ramp[40]]);
  assert.ok(heading.includes("A cell is its rows' mean."));
  const small = heatPlot({ x: [10, 9], y: ["a", "a"], z: [0.001, 0.004] }, { ...XY, by: "z" });
  assert.deepEqual(cellsIn(small), { "a, 10": 0.001, "a, 9": 0.004 });
  assert.deepEqual(read(small).ticks.x.map(({ text }) => text), ["9", "10"]);
});

Deno.test("areaPlot's areas are shares of the whole, each value in a colour of its own", () => {
  const source = { x: [..."aabbbbc"], y: [..."pqqpqpp"], n: [1, 1, 2, 2, 2, null, 0] };
  const { boxes, texts } = read(areaPlot(source, { ...XY, size: "n" }));
  assertDrawn(boxes(), [
    { left: 0, right: 0.25, bottom: 0, top: 0.5, series: "p" },
    { left: 0, right: 0.25, bottom: 0.5, top: 1, series: "q" },
    { left: 0.25, right: 1, bottom: 0, top: 1 / 3, series: "p" },
    { left: 0.25, right: 1, bottom: 1 / 3, top: 1, series: "q" },
  ]);
  assertDrawn(texts().slice(3), [{ text: "4", y: 2 / 3 }, { text: "a", x: 0.125 }, {
    text: "b",
    x: 0.625,
  }]);
  const many = areaPlot(range(40).map((at) => ({ x: "a", y: `v${at}`, n: 1 })), {
    ...XY,
    size: "n",
  });
  assert.equal(new Set(read(many).boxes().map(({ colour }) => colour)).size, 40);
});

Deno.test("charts refuse what they cannot draw truly", () => {
  const source = { x: [0, 1], y: ["a", "b"], big: [1, Infinity], less: [1, -1] };
  assertFails(() => barPlot(source, { x: "y", y: "y" }), /"y" holds categories/);
  assertFails(() => barPlot(source, { x: "big", y: "y" }), /"big", row 2 is Infinity/);
  assertFails(() => barPlot(source, { ...XY, logX: true }), /no logarithmic axis/);
  assertFails(() => dotPlot(source, { ...XY, logX: true }), /above 0 in "x"/);
  assertFails(() => linePlot(source, XY), /"y" holds categories/);
  assertFails(() => dotPlot({ x: [null], y: ["a"] }, XY), /"x" has no values/);
  assertFails(() => linePlot([], XY), /no rows/);
  assertFails(() => heatPlot(source, { ...XY, by: "y" }), /"y" holds categories/);
  assertFails(() => areaPlot(source, { ...XY, size: "less" }), /below 0/);
  assertFails(
    () => barPlot(source, { ...XY, by: "y", color: classColours(["a"]) }),
    /no colour for "b"/,
  );
});

const POINTS = range(12).map((at) => ({
  at,
  day: new Date(Date.UTC(2026, 0, 1 + at)),
  kind: `k${at}`,
}));
const dots = (options: object, more: Plot.PlotOptions = {}) =>
  read(plot({ ...more, marks: [Plot.dot(POINTS, { x: "at", y: "at", ...options })] }));

Deno.test("plot's legend of thresholds or quantiles names every dot's colour", () => {
  const cut = dots({ fill: "at" }, { color: { type: "threshold", domain: [2, 10] } });
  const names = ["under 2", "2 to 10", "10 and over"];
  assertDrawn(
    cut.dots().map(({ series }) => series),
    range(12).map((at) => names[+(at >= 2) + +(at >= 10)]),
  );
  const halves = dots({ fill: "at" }, { color: { type: "quantile", n: 2 } });
  assertDrawn(
    halves.dots().map(({ series }) => series),
    range(12).map((at) => at < 6 ? "under 5.5" : "5.5 and over"),
  );
});

Deno.test("plot has legends for dates, symbols and opacity, and never repeats a colour", () => {
  const dated = dots({ fill: "day" });
  assert.deepEqual(dated.heading, ["2026-01-01", "2026-01-12"]);
  assert.deepEqual([dated.ramp[0], dated.ramp[40]], [0, 11].map((at) => dated.dots()[at].colour));
  const { swatches } = dots({ symbol: ({ at }: { at: number }) => at < 4 ? "early" : "late" });
  assert.deepEqual(swatches.map(({ text }) => text), ["early", "late"]);
  assert.notEqual(swatches[0].shape, swatches[1].shape);
  assert.equal(
    dots({ opacity: "at" }, { opacity: { legend: true } }).ramp[20],
    "rgba(0,0,0,0.500)",
  );
  assert.deepEqual(
    dots({ fill: "kind" }).dots().map(({ series }) => series),
    POINTS.map(({ kind }) => kind),
  );
});

Deno.test("plot draws a table or a dataset as its rows", () => {
  const table = Table.from({ a: [1, 5], b: [2, 9] });
  const figure = plot({ marks: [[Plot.dot(table as never, { x: "a", y: "b" })]] });
  assertDrawn(read(figure).dots(), [{ x: 1, y: 2 }, { x: 5, y: 9 }]);
  const flowers = (x: string) =>
    plot({ marks: [Plot.dot(iris() as never, { x, y: "petal_width" })] });
  assert.equal(read(flowers("petal_length")).dots().length, 150);
  const columns = plot({
    marks: [Plot.dot({ a: [1, 5], b: [2, 9] } as never, { x: "a", y: "b" })],
  });
  assert.equal(columns.svg, figure.svg);
  // Plot.auto reads its data at once, before there is a chance to turn it into rows.
  assertFails(() => plot({ marks: [Plot.auto(table as never, { x: "a" })] }), /table.rows\(\)/);
  assertFails(() => flowers("petal_lenght"), /Did you mean "petal_length"/);
});

Deno.test("what a spec sets is kept", () => {
  const figure = (more: Plot.PlotOptions) =>
    plot({ ...more, marks: [Plot.dot(POINTS, { x: "at", y: "kind" })] });
  assert.doesNotMatch(figure({ axis: null }).svg, /tick label/);
  assert.equal(read(figure({ marginLeft: 300 })).ticks.x[0].x, 306);
});

Deno.test("plot puts Observable Plot's failures in its own words", () => {
  assertFails(() => dots({}, { x: { type: "wavy" as never } }), /cannot draw.*wavy/);
  assertFails(() => plot({ marks: [Plot.raster([1, 2], { width: 2, height: 1 })] }), /canvas/);
  assertFails(() => plot({ marks: [Plot.dot(Promise.resolve([]) as never)] }), /await/);
});
