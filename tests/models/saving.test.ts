import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BayesBoostError, loadModel } from "bayesboost";
import adaBoostV1 from "../fixtures/v1_ada_boost.json" with { type: "json" };
import apostrophesV1 from "../fixtures/v1_apostrophes.json" with { type: "json" };
import boostedFloorsV1 from "../fixtures/v1_boosted_floors.json" with { type: "json" };
import boostedPairsV1 from "../fixtures/v1_boosted_pairs.json" with { type: "json" };
import floorsV1 from "../fixtures/v1_floors.json" with { type: "json" };
import logitBoostV1 from "../fixtures/v1_logit_boost.json" with { type: "json" };
import naiveBayesV1 from "../fixtures/v1_naive_bayes.json" with { type: "json" };
import pairsV1 from "../fixtures/v1_pairs_with_missing.json" with { type: "json" };
import { allProbabilities, assertClose, assertFails } from "../helpers.ts";
import { mutationsOf, valueMutationsOf } from "../mutations.ts";

// Each fixture is a model as it was saved, with the answers that it gave then. Never rewrite one.
const FIXTURES = {
  naiveBayesV1,
  floorsV1,
  apostrophesV1,
  adaBoostV1,
  boostedFloorsV1,
  logitBoostV1,
  pairsV1,
  boostedPairsV1,
};

const mutated = (texts: string[]) =>
  fc.oneof(...texts.flatMap((json) => [mutationsOf(json), valueMutationsOf(json)]));

for (const [name, { model, rows, probabilities }] of Object.entries(FIXTURES)) {
  const json = JSON.stringify(model);

  Deno.test(`${name} loads whole, and answers as it did when it was saved`, () => {
    assertClose(allProbabilities(loadModel(json), rows), probabilities, 1e-12);
    const savedAgain = JSON.stringify(loadModel(model));
    assertClose(allProbabilities(loadModel(savedAgain), rows), probabilities, 1e-12);
    assert.equal(JSON.stringify(loadModel(savedAgain)), savedAgain);
  });

  Deno.test(`${name}, mutated, gives a sound model or our own error`, () =>
    fc.assert(
      fc.property(mutated([json, JSON.stringify(loadModel(json))]), (damaged) => {
        try {
          const loaded = loadModel(damaged);
          assert.ok(allProbabilities(loaded, rows).every(Number.isFinite));
          assert.ok(String(loaded) && String(loaded.explain(rows[0])));
        } catch (error) {
          if (!(error instanceof BayesBoostError)) throw error;
        }
      }),
      { seed: 1, numRuns: 600 },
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
    () => loadModel(json.replace('"version":1', '"version":3')),
    /version 3, which is newer/,
  );
  assertFails(() => loadModel('{"a":1}'), /not a BayesBoost model/);
  assertFails(() => loadModel("model.json"), /not its path/);
  assertFails(() => loadModel(7 as never), /saved JSON, as text or parsed/);
});
