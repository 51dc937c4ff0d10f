import assert from "node:assert/strict";
import { tennis } from "bayesboost/datasets";
import { checkCounts, checkNumbers, checkRow, checkShares } from "../../notebooks/scripts/knobs.ts";

Deno.test("a number set in a notebook is checked by name", () => {
  checkShares({ rare: 0.0005, common: 0.99 });
  for (const prevalence of [5, 0, 1, NaN, "0.05"]) {
    assert.throws(() => checkShares({ rate: 0.5, prevalence }), /prevalence must be .*0\.05/);
  }
  assert.throws(() => checkNumbers({ m: -1 }, 0, 10), /m must be a number from 0 to 10/);
  assert.throws(() => checkCounts({ folds: 2.5 }, 2, 10), /folds must be a whole number/);
});

Deno.test("a row set in a notebook must have the data's own columns and values", () => {
  const day = { Outlook: "Rain", Temperature: "Cool", Humidity: "High", Wind: "Weak" };
  checkRow(day, tennis());
  assert.throws(() => checkRow({ ...day, Outlook: "Rainy" }, tennis()), /Did you mean "Rain"/);
  assert.throws(() => checkRow({ ...day, Wnid: "Weak" }, tennis()), /Did you mean "Wind"/);
  assert.throws(() => checkRow({ Outlook: "Rain" }, tennis()), /Temperature is undefined/);
});
