import assert from "node:assert/strict";
import * as fc from "fast-check";
import { adaBoost, stump } from "bayesboost";
import { diabetes, german, ionosphere, iris, messages, segment } from "bayesboost/datasets";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

Deno.test("boosted stumps have the round errors of scikit-learn's AdaBoostClassifier", () => {
  const rounds = [1, 2, 3, 10, 25, 50];
  const expected = new Map([
    [iris(), [0.333333333, 0.18, 0.114122252, 0.29418002, 0.333333333, 0.333333333]],
    [diabetes(), [0.264322917, 0.385509394, 0.372796995, 0.446057541, 0.471093497, 0.463199008]],
    [ionosphere(), [0.162393162, 0.207841031, 0.298610637, 0.401696057, 0.384144898, 0.425909651]],
    [segment(), [0.696, 0.649425287, 0.562217807, 0.645346304, 0.562578483, 0.544208441]],
    [german(), [0.3, 0.316428571, 0.418196521, 0.467476539, 0.477141293, 0.483646404]],
  ]);
  for (const [data, errors] of expected) {
    const { members } = adaBoost(stump()).fit(data);
    assertClose(rounds.map((round) => members[round - 1].error), errors, 1e-8);
  }
});

Deno.test("a number is cut halfway between neighbours that have weight", () => {
  const data = labelled({ x: [-4, -2, 1, 6, 7], y: [..."AABBB"] });
  const model = stump().fit(data);
  assertClose(model.cut, -0.5, 1e-8);
  assert.deepEqual(model.predict({ x: [-0.5, -0.499] }), ["A", "B"]);
  assertClose(stump().fit(data, { weights: [1, 1, 0, 1, 1] }).cut, 2, 1e-8);
});

Deno.test("a branch's probabilities follow Laplace's rule, and a new missing value gives the prior", () => {
  const model = stump().fit(labelled({ x: [1, 2, 3, 4, 5], y: [..."AABBB"] }));
  assertClose(allProbabilities(model, { x: [0, 9, null] }).slice(0, 3), [3 / 4, 1 / 5, 3 / 7]);
});

Deno.test("one category is set against the others, and missing values have their own branch", () => {
  const model = stump().fit(labelled({ x: [..."uuvvww", null, null], y: [..."AABBAACC"] }));
  assert.deepEqual([model.column, model.category], ["x", "v"]);
  assert.deepEqual(model.predict({ x: ["u", "v", "w", null] }), [..."ABAC"]);
  assertClose(model.classify({ x: "unseen" }).probability, 5 / 11);
  assert.deepEqual(model.branches.rows().map(({ x }) => x), ["is v", "is not v", "missing"]);
});

Deno.test("a column that tells only by being missing is chosen", () => {
  const data = labelled({ a: [1, 2, 1, 2], flag: [5, 5, null, null], y: [..."AABB"] });
  assert.deepEqual(stump().fit(data).predict(data.table), [..."AABB"]);
});

Deno.test("no split has less Gini impurity than the stump's", () => {
  const row = fc.record({
    a: fc.option(fc.integer({ min: -9, max: 9 })),
    c: fc.option(fc.constantFrom("u", "v", "w")),
    y: fc.constantFrom("A", "B", "C"),
    weight: fc.constantFrom(0, 0.1, 1, 7),
  }, { noNullPrototype: true });
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  const impurity = (byClass: number[]) =>
    sum(byClass) - sum(byClass.map((w) => w * w)) / sum(byClass) || 0;
  const fixed = [{ a: 0, c: "u", y: "A", weight: 1 }, { a: 1, c: "v", y: "B", weight: 1 }];
  fc.assert(
    fc.property(fc.array(row, { maxLength: 18 }), (more) => {
      const rows = [...fixed, ...more];
      const impurityOf = (sideOf: (each: typeof rows[0]) => unknown) =>
        sum(
          [...Map.groupBy(rows, sideOf).values()].map((side) =>
            impurity([..."ABC"].map((y) => sum(side.map((each) => each.y === y ? each.weight : 0))))
          ),
        );
      const least = Math.min(...rows.flatMap((at) => [
        impurityOf(({ a }) => a === null ? null : a <= (at.a ?? 0)),
        impurityOf(({ c }) => c === null ? null : c === (at.c ?? "u")),
      ]));
      const data = labelled(rows, { ignore: ["weight"] });
      const { branches } = stump().fit(data, { weights: rows.map(({ weight }) => weight) });
      assertClose(
        sum(branches.rows().map((b) => impurity(Object.values(b).slice(1) as number[]))),
        least,
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("a stump passes over text, and has no options", () => {
  assert.deepEqual(stump().fit(messages()).features, ["from_contact"]);
  assertFails(
    () => stump().fit(labelled({ body: ["a", "b"], y: [1, 2] }, { text: ["body"] })),
    /cannot split text/,
  );
  assertFails(() => stump({ depth: 2 } as never), /no option "depth"/);
});

Deno.test("a value exactly halfway takes the same side in any units", () => {
  for (const unit of [1, 0.1, 0.7, 2.54, 1e-3, 1 / 3]) {
    for (let low = 1; low < 30; low++) {
      const model = stump().fit(labelled({ x: [low * unit, (low + 2) * unit], y: [..."AB"] }));
      assert.deepEqual(model.predict({ x: [(low + 1) * unit] }), ["A"]);
    }
  }
});
