import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadModel, type Model } from "bayesboost";
import {
  allProbabilities,
  assertClose,
  labelled,
  LEARNERS,
  NAIVE_LEARNERS,
  testEach,
} from "../helpers.ts";

const row = fc.record({
  size: fc.option(fc.integer({ min: -300, max: 300 }).map((x) => x / 8)),
  count: fc.nat(3),
  colour: fc.option(fc.constantFrom("red", "green", "blue")),
  y: fc.constantFrom("A", "B", "C"),
}, { noNullPrototype: true });
const tables = fc.array(row, { minLength: 2, maxLength: 50, size: "max" })
  .filter((rows) => new Set(rows.map(({ y }) => y)).size > 1);
type Rows = typeof tables extends fc.Arbitrary<infer Value> ? Value : never;
const forAllTables = (check: (rows: Rows) => void) =>
  fc.assert(fc.property(tables, check), { seed: 1, numRuns: 40 });
const assertSame = (first: Model, second: Model, rows: Rows) =>
  assertClose(allProbabilities(first, rows), allProbabilities(second, rows));

testEach(
  LEARNERS,
  "probabilities sum to 1, and every kind of answer agrees with them",
  (learner) =>
    forAllTables((rows) => {
      const weights = rows.map((_, at) => [1, 0, 0.01, 50][at % 4]);
      for (const model of [learner.fit(labelled(rows)), learner.fit(labelled(rows), { weights })]) {
        const labels = model.predict(rows);
        model.probabilities(rows).rows().forEach((answer, at) => {
          const probabilities = Object.values(answer) as number[];
          assertClose(probabilities.reduce((sum, p) => sum + (p ?? NaN), 0), 1);
          const probability = Math.max(...probabilities);
          const label = model.classes[probabilities.indexOf(probability)];
          assert.equal(labels[at], label);
          assert.deepEqual(model.classify(rows[at]), { label, probability });
        });
      }
    }),
);

testEach(
  LEARNERS,
  "an explanation adds up to the answer's log-odds",
  (learner) =>
    forAllTables((rows) => {
      const model = learner.fit(labelled(rows));
      const { label, against, prior, evidence } = model.explain(rows[0]);
      const [answer] = model.probabilities([rows[0]]).rows();
      const logOdds = evidence.reduce((sum, piece) => sum + piece.logOdds, prior);
      assertClose(
        Math.exp(-logOdds),
        Number(answer[String(against)]) / Number(answer[String(label)]),
        1e-8,
      );
    }),
);

testEach(LEARNERS, "column order does not matter", (learner) =>
  forAllTables((rows) => {
    const reversed = rows.map((each) => Object.fromEntries(Object.entries(each).reverse()));
    assertSame(learner.fit(labelled(rows)), learner.fit(labelled(reversed)), rows);
  }));

testEach(
  LEARNERS,
  "saving and loading changes nothing, nor does fitting again",
  (learner) =>
    forAllTables((rows) => {
      const model = learner.fit(labelled(rows));
      const loaded = loadModel(JSON.stringify(model));
      assert.deepEqual(allProbabilities(loaded, rows), allProbabilities(model, rows));
      assert.equal(JSON.stringify(loaded), JSON.stringify(learner.fit(labelled(rows))));
    }),
);

const { logitBoost } = LEARNERS;
testEach(
  { ...NAIVE_LEARNERS, logitBoost },
  "weight 2 equals the row twice",
  (learner) =>
    forAllTables((rows) => {
      const weighted = learner.fit(labelled(rows), { weights: rows.map((_, at) => 1 + at % 2) });
      assertSame(
        weighted,
        learner.fit(labelled([...rows, ...rows.filter((_, at) => at % 2)])),
        rows,
      );
    }),
);

testEach(
  NAIVE_LEARNERS,
  "row order does not matter",
  (learner) =>
    forAllTables((rows) =>
      assertSame(learner.fit(labelled(rows)), learner.fit(labelled(rows.toReversed())), rows)
    ),
);

const { gaussian, unsmoothed } = NAIVE_LEARNERS;
testEach(
  { gaussian, unsmoothed },
  "learning row by row, or in shards, gives the batch model",
  (learner) =>
    forAllTables((rows) => {
      const [first, ...rest] = rows.map((each) => labelled([each]));
      const batch = learner.fit(labelled(rows));
      assertSame(
        rest.reduce((model, piece) => model.update(piece), learner.start(first)),
        batch,
        rows,
      );
      const [even, odd] = [0, 1].map((side) =>
        learner.start(labelled(rows.filter((_, at) => at % 2 === side)))
      );
      assertSame(even.merge(loadModel(JSON.stringify(odd))), batch, rows);
    }),
);

testEach(LEARNERS, "a long table is scored as its rows are one by one", async (learner) => {
  const rows = await fc.sample(row, { seed: 2, numRuns: 60 });
  const model = learner.fit(labelled(rows));
  const long = Array.from(
    { length: 9000 },
    (_, at) => ({ ...rows[at % 60], ...(at === 0 && { colour: "amber" }) }),
  );
  assert.deepEqual(model.probabilities(long).rows().slice(-60), model.probabilities(rows).rows());
});
