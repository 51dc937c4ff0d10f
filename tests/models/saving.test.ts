import assert from "node:assert/strict";
import { constants } from "node:buffer";
import * as fc from "fast-check";
import {
  adaBoost,
  BayesBoostError,
  defineLearner,
  LIMITS,
  loadModel,
  naiveBayes,
  stump,
} from "bayesboost";
import adaBoostV1 from "../fixtures/v1_ada_boost.json" with { type: "json" };
import apostrophesV1 from "../fixtures/v1_apostrophes.json" with { type: "json" };
import boostedFloorsV1 from "../fixtures/v1_boosted_floors.json" with { type: "json" };
import boostedPairsV1 from "../fixtures/v1_boosted_pairs.json" with { type: "json" };
import floorsV1 from "../fixtures/v1_floors.json" with { type: "json" };
import logitBoostV1 from "../fixtures/v1_logit_boost.json" with { type: "json" };
import naiveBayesV1 from "../fixtures/v1_naive_bayes.json" with { type: "json" };
import pairsV1 from "../fixtures/v1_pairs_with_missing.json" with { type: "json" };
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";
import { mutationsOf, valueMutationsOf } from "../mutations.ts";

// The rows hold unseen values on purpose, which every answer would tell of.
console.warn = () => {};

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

function checkMutations(texts: string[], rows: object[]) {
  const mutated = fc.oneof(...texts.flatMap((json) => [mutationsOf(json), valueMutationsOf(json)]));
  fc.assert(
    fc.property(mutated, (damaged) => {
      try {
        const loaded = loadModel(damaged);
        assert.ok(allProbabilities(loaded, rows).every(Number.isFinite));
        assert.ok(String(loaded) && String(loaded.explain(rows[0])));
      } catch (error) {
        if (!(error instanceof BayesBoostError)) throw error;
      }
    }),
    { seed: 1, numRuns: 600 },
  );
}

for (const [name, { model, rows, probabilities }] of Object.entries(FIXTURES)) {
  const json = JSON.stringify(model);

  Deno.test(`${name} loads whole, and answers as it did when it was saved`, () => {
    assertClose(allProbabilities(loadModel(json), rows), probabilities, 1e-12);
    const savedAgain = JSON.stringify(loadModel(model));
    assertClose(allProbabilities(loadModel(savedAgain), rows), probabilities, 1e-12);
    assert.equal(JSON.stringify(loadModel(savedAgain)), savedAgain);
  });

  Deno.test(`${name}, mutated, gives a sound model or our own error`, () =>
    checkMutations([json, JSON.stringify(loadModel(json))], rows));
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

Deno.test("a tally that no data could give is refused", () => {
  const saved = structuredClone(floorsV1.model);
  saved.model.tallies[0].sums.splice(0, 3, 1e-300, 1, 1e250);
  assertFails(() => loadModel(saved), /damaged.*tallies.0.*a spread that numbers can have/);
});

Deno.test("a version 1 model goes on learning", () => {
  const model = loadModel(floorsV1.model);
  assert.ok(model.type === "naiveBayes");
  assert.match(
    String(model.update(labelled([{ ...floorsV1.rows[0], y: "D" }]))),
    /from 401 rows.*4 classes/,
  );
});

Deno.test("a model shares nothing with its saved form", () => {
  function spoil(value: unknown) {
    if (typeof value !== "object" || value === null) return;
    Object.values(value).forEach(spoil);
    for (const key of Object.keys(value)) Reflect.set(value, key, 0);
  }
  for (const fixture of Object.values(FIXTURES)) {
    const saved = loadModel(fixture.model).toJSON();
    const model = loadModel(saved);
    const before = JSON.stringify(model);
    [saved, model.toJSON()].forEach(spoil);
    assert.equal(JSON.stringify(model), before);
  }
});

Deno.test("a model that would be too large to save is refused when it is fitted", () => {
  const rows = Array.from(
    { length: 50_000 },
    (_, row) => ({ x: `v${row % 25_000}`, y: `c${row % 1000}` }),
  );
  assertFails(
    () => naiveBayes().fit(labelled(rows, { categorical: ["x", "y"] })),
    /25,001,000 numbers, past the limit/,
  );
  const long = "x".repeat(4 * LIMITS.parameters);
  const hoarder = defineLearner({ name: "hoarder", fit: () => long, predict: () => "A" });
  assertFails(() => hoarder.fit(labelled({ x: [1, 2], y: [..."AB"] })), /past the limit/);
  // No number takes more than 25 characters with its comma.
  assert.ok(25 * LIMITS.parameters < constants.MAX_STRING_LENGTH);
});

Deno.test("a stump's saved form, mutated, gives a sound model or our own error", () => {
  const { rows } = floorsV1;
  const data = labelled(rows.map((row, at) => ({ ...row, y: at % 3 })));
  checkMutations([JSON.stringify(adaBoost(stump(), { rounds: 3 }).fit(data))], rows);
});
