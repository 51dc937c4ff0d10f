import assert from "node:assert/strict";
import * as fc from "fast-check";
import { crossValidate, naiveBayes } from "bayesboost";
import { times } from "../../lib/math/arrays.ts";
import { Random } from "../../lib/math/random.ts";
import { assertClose, labelled } from "../helpers.ts";

const deviations = (x: number[], y: string, weights?: number[]) =>
  Object.values(naiveBayes().fit(labelled({ x, y: [...y] }), { weights }).parameters("x").rows()[1])
    .slice(1);

Deno.test("a constant class is as wide as the column's mean step", () => {
  // Steps of 1 and 5; the other class's variance, 6.19, is above the floor.
  assertClose(deviations([0, 0, 0, 0, 1, 6], "AABBBB", [50, 50, 1, 1, 1, 1])[0], Math.sqrt(9 / 12));
});

Deno.test("a one-row class borrows half of the typical variance", () => {
  assertClose(deviations([0, 1, 2, 3, 4, 5], "AAAAAB"), [Math.sqrt(2), 1]);
});

Deno.test("a far class or an outlier blurs no other class", () => {
  const near = [0, 1, 2, 10, 11, 12];
  for (const far of [[1e6, 1e6 + 1, 1e6 + 2], [20, 21, 1e6]]) {
    const model = naiveBayes().fit(labelled({ x: [...near, ...far], y: [..."AAABBBCCC"] }));
    assert.ok(model.classify({ x: 1 }).probability > 0.999);
  }
});

Deno.test("a row of weight 0 does not change the steps", () => {
  assert.deepEqual(
    deviations([0, 0, 4, 4, 1], "AABBB", [1, 1, 1, 1, 0]),
    deviations([0, -0, 4, 4], "AABB"),
  );
});

Deno.test("rare flags of noise do not drown one good column", async () => {
  const random = new Random(3);
  const y = times(1000, (row) => row % 2);
  const good = y.map((label) => label + random.next() + random.next() - 1);
  const noise = times(20, (at) => [`n${at}`, y.map(() => +(random.next() < 0.003))]);
  const [alone, drowned] = await Promise.all(
    [{}, Object.fromEntries(noise)].map((more) =>
      crossValidate(naiveBayes(), labelled({ good, y, ...more }))
    ),
  );
  assertClose(drowned.accuracy.mean, alone.accuracy.mean, 0.01);
});

Deno.test("many small, tight or constant classes stay apart", async () => {
  const random = new Random(4);
  for (const [classCount, width] of [[30, 0.2], [200, 0.2], [200, 0]]) {
    const y = times(5 * classCount, (row) => `c${row % classCount}`);
    const x = y.map((_, row) => row % classCount + 0.5 + width * (random.next() - 0.5));
    assert.equal(
      (await crossValidate(naiveBayes(), labelled({ x, y }), { folds: 3 })).accuracy.mean,
      1,
    );
  }
});

Deno.test("pieces give the batch's floor, on either side of the most values kept", () =>
  fc.assert(
    fc.property(
      fc.constantFrom(127, 128, 129),
      fc.integer({ min: 1, max: 100 }),
      (count, split) => {
        const rows = [{ x: 0, y: "B" }, ...times(count, (x) => ({ x, y: "A" }))];
        const weights = rows.map(({ y }) => y === "B" ? 1e6 : 1);
        const merged = naiveBayes().start(labelled(rows.slice(0, split)), {
          weights: weights.slice(0, split),
        })
          .update(labelled(rows.slice(split)));
        const variance = count <= 128 ? 1 / 12 : (count ** 2 - 1) / 12 / (1e6 + 1);
        for (const model of [merged, naiveBayes().fit(labelled(rows), { weights })]) {
          assertClose(model.parameters("x").column("B"), [0, Math.sqrt(variance)]);
        }
      },
    ),
    { seed: 1, numRuns: 25 },
  ));
