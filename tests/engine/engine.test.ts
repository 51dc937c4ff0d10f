import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fewValues } from "../../lib/engine/tallies.ts";
import { sortedRows } from "../../lib/math/sort.ts";

const columns = fc.array(fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 }), fc.constant(-0)), {
  maxLength: 300,
  size: "max",
})
  .map((values) => Float64Array.from(values));

Deno.test("sortedRows agrees with the built-in sort", () =>
  fc.assert(
    fc.property(columns, (values) => {
      assert.deepEqual(Array.from(sortedRows(values), (row) => values[row]), [
        ...values.toSorted(),
      ]);
    }),
    { seed: 1 },
  ));

Deno.test("fewValues agrees with a Set", () =>
  fc.assert(
    fc.property(columns, (values) => {
      const weights = values.map((_, row) => row % 5);
      const different = [
        ...new Set(values.filter((x, row) => weights[row] > 0 && !Number.isNaN(x))),
      ];
      assert.deepEqual(
        fewValues(values, 60, weights),
        different.length > 60 ? undefined : different.sort((a, b) => a - b),
      );
    }),
    { seed: 1 },
  ));
