import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BayesBoostError, loadModel } from "bayesboost";
import adaBoostV1 from "../fixtures/v1_ada_boost.json" with { type: "json" };
import logitBoostV1 from "../fixtures/v1_logit_boost.json" with { type: "json" };
import naiveBayesV1 from "../fixtures/v1_naive_bayes.json" with { type: "json" };
import { allProbabilities, assertClose, assertFails } from "../helpers.ts";
import { mutationsOf, valueMutationsOf } from "../mutations.ts";

// Each fixture is a model as it was saved, with the answers that it gave then. Never rewrite one.
const FIXTURES = { naiveBayesV1, adaBoostV1, logitBoostV1 };

for (const [name, { model, rows, probabilities }] of Object.entries(FIXTURES)) {
  const json = JSON.stringify(model);

  Deno.test(`${name} loads whole, and answers as it did when it was saved`, () => {
    assertClose(allProbabilities(loadModel(json), rows), probabilities, 1e-12);
    assert.equal(JSON.stringify(loadModel(json)), json);
  });

  Deno.test(`${name}, mutated, gives a sound model or our own error`, () =>
    fc.assert(
      fc.property(fc.oneof(mutationsOf(json), valueMutationsOf(json)), (mutated) => {
        try {
          const loaded = loadModel(mutated);
          assert.ok(allProbabilities(loaded, rows).every(Number.isFinite));
          assert.ok(String(loaded) && String(loaded.explain(rows[0])));
        } catch (error) {
          if (!(error instanceof BayesBoostError)) throw error;
        }
      }),
      { seed: 1, numRuns: 1500 },
    ));
}

Deno.test("a truncated, damaged, newer or foreign file gets a clear error", () => {
  const json = JSON.stringify(naiveBayesV1.model);
  assertFails(() => loadModel(json.slice(0, -9)), /damaged or cut short/);
  assertFails(
    () => loadModel(json.replace('"classWeights":[', '"classWeights":[-')),
    /model.classWeights/,
  );
  assertFails(() => loadModel(json.replace('"sums":[', '"sums":[1,')), /does not fit/);
  assertFails(
    () => loadModel(json.replace('"version":1', '"version":2')),
    /version 2, which is newer/,
  );
  assertFails(() => loadModel('{"a":1}'), /not a BayesBoost model/);
  assertFails(() => loadModel("model.json"), /not its path/);
  assertFails(() => loadModel(naiveBayesV1.model as never), /saved JSON text/);
});
