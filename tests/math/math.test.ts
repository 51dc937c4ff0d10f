import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Bins, distinctValues } from "../../lib/math/bins.ts";
import { exp } from "../../lib/math/exp.ts";
import { Random, Resampler } from "../../lib/math/random.ts";
import { pickWinners, softmax } from "../../lib/math/softmax.ts";
import { criticalT } from "../../lib/math/student_t.ts";
import { assertClose } from "../helpers.ts";

Deno.test("a value's bin is the number of cuts below it", async () => {
  const number = fc.oneof(
    fc.integer({ min: -5, max: 5 }),
    fc.double({ min: -1e100, max: 1e100, noNaN: true }),
  );
  await fc.assert(
    fc.property(fc.uniqueArray(number), number, (cuts, value) => {
      cuts.sort((a, b) => a - b);
      assert.equal(new Bins(cuts).indexOf(value), cuts.filter((cut) => cut < value).length);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("an outlier does not hide a long column's other values", () => {
  const values = new Float64Array(70_000).map((_, row) => row % 100);
  assert.equal(distinctValues(values).length, 100);
  values.set([1e12, NaN]);
  assert.equal(distinctValues(values).length, 101);
});

Deno.test("resampling follows the weights, and never draws a row of weight 0", () => {
  const counts = new Resampler(5, new Random(3)).counts(Float64Array.of(0, 1, 6, 3, 0), 100_000);
  assertClose(counts, [0, 10_000, 60_000, 30_000, 0], 500);
  assert.deepEqual([counts[0], counts[4], counts[1] + counts[2] + counts[3]], [0, 0, 100_000]);
});

Deno.test("softmax survives extreme scores, and a tie goes to the first class", () => {
  const scores = [[-1e9, 0], [-1e9 + Math.log(3), 1e-14], [-1e305, 0]].map((s) =>
    new Float64Array(s)
  );
  const winners = new Int32Array(2);
  pickWinners(scores, winners);
  softmax(scores);
  assert.deepEqual([...winners], [1, 0]);
  assertClose(scores.flatMap((s) => [...s]), [1 / 4, 1 / 3, 3 / 4, 1 / 3, 0, 1 / 3], 1e-7);
});

Deno.test("exp agrees with Math.exp to within a few units in the last place", () => {
  for (let x = -45; x < 45; x += 0.00731) assertClose(exp(x) / Math.exp(x), 1, 7e-16);
  assert.deepEqual([0, -Infinity, Infinity].map(exp), [1, 0, Infinity]);
});

Deno.test("critical values of t match the printed tables", () => {
  assertClose([1, 2, 4, 9, 99].map(criticalT), [12.7062, 4.3027, 2.7764, 2.2622, 1.9842], 1e-4);
});
