import assert from "node:assert/strict";
import * as fc from "fast-check";
import { show, Table } from "bayesboost";
import { barPlot } from "bayesboost/plot";
import { assertFails } from "../helpers.ts";

/** What is shown, as the cells of each line. */
const cellsOf = (...values: unknown[]) =>
  String(show(...values)).split("\n").map((line) => line.trim().split(/ {2,}/));

Deno.test("show says that an await is missing, wherever the promise is", () => {
  const late = Promise.resolve(1);
  for (const value of [late, [late], { a: late }, [{ a: late }], [[1, late]], { a: { b: late } }]) {
    assertFails(() => show(value), /await/);
  }
  assertFails(() => show("first", late), /await/);
});

Deno.test("show takes several values, figures among them", () => {
  assert.deepEqual(cellsOf("Title", { a: 1 }, 0.5), [["Title"], ["a"], ["1"], ["0.5"]]);
  const figure = barPlot({ x: ["a"], y: [1] }, { x: "x", y: "y" });
  const table = Table.from({ n: [7] });
  for (const shown of [show(figure, table), show([figure, table]), show({ figure, table })]) {
    assert.ok(shown.toHtml().includes(figure.toHtml()));
    assert.ok(shown.toHtml().endsWith(table.toHtml()));
  }
});

Deno.test("show lays out nested arrays", () => {
  assert.deepEqual(cellsOf([[1, 2], [3, 4, 5]]), [["0", "1", "2"], ["1", "2"], ["3", "4", "5"]]);
  assert.deepEqual(cellsOf([[[1, 2], ["a"]]]), [["0", "1"], ["[1, 2]", '["a"]']]);
  assert.deepEqual(cellsOf({ n: 1, fit: { mean: 1 / 3, of: [NaN] } })[1], [
    "1",
    "{ mean: 0.3333, of: [NaN] }",
  ]);
  const circle: unknown[] = [1];
  circle.push(circle);
  assert.deepEqual(cellsOf(circle)[2], ["[1, [1, [1, …]]]"]);
});

Deno.test("show hides nothing that a table would take for missing", () => {
  assert.deepEqual(cellsOf(NaN), [["NaN"]]);
  assert.deepEqual(cellsOf({ p: NaN, q: -Infinity, r: "?" })[1], ["NaN", "-∞", "?"]);
  assert.deepEqual(cellsOf([0.5, NaN, "NA"]).flat(), ["value", "0.5", "NaN", "NA"]);
  assert.deepEqual(cellsOf(new Map([["a", NaN]])), [["key", "value"], ["a", "NaN"]]);
  assert.equal(String(Table.from({ a: [NaN, 1] })), "a\n\n1");
});

Deno.test("show cuts a long list to its head", () => {
  assert.match(String(show(new Float64Array(500_000))), /500,000 rows × 1 column, of which 10/);
});

Deno.test("show accepts any value, and its text stays text", () => {
  const kinds = { withMap: true, withSet: true, withDate: true, withBigInt: true };
  const values = fc.anything({ ...kinds, withTypedArray: true, withNullPrototype: true });
  fc.assert(
    fc.property(values, (value) => {
      assert.doesNotMatch(show(value, [value, "<img>"], { "<img>": value }).toHtml(), /<img/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
