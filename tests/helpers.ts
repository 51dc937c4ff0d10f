import assert from "node:assert/strict";
import * as bayes from "bayesboost";

export function assertClose(actual: unknown, expected: number | number[], tolerance = 1e-9) {
  const got = typeof actual === "number" ? [actual] : Array.from(actual as number[]);
  const wanted = [expected].flat();
  assert.equal(got.length, wanted.length);
  got.forEach((value, index) =>
    assert.ok(
      Math.abs(value - wanted[index]) <= tolerance,
      `at ${index}: ${value}, not ${wanted[index]}`,
    )
  );
}

function isOwnError(pattern: RegExp) {
  return (error: unknown) => {
    assert.ok(error instanceof bayes.BayesBoostError, String(error));
    assert.match(error.message, pattern);
    return true;
  };
}

export const assertFails = (work: () => unknown, pattern: RegExp) =>
  assert.throws(work, isOwnError(pattern));

export const assertRejects = (work: Promise<unknown>, pattern: RegExp) =>
  assert.rejects(work, isOwnError(pattern));

/** A dataset whose target is the column `y`. */
export const labelled = (source: bayes.Source, options = {}) =>
  bayes.dataset(source, { target: "y", ...options });

/** Every probability, class after class. */
export function allProbabilities(model: bayes.Model, source: bayes.Source) {
  const table = model.probabilities(source);
  return table.columns.flatMap((name) => Array.from(table.column(name), Number));
}

export const readText = (text: string | Uint8Array<ArrayBuffer>, options = {}, name = "data.csv") =>
  bayes.readTable(new File([text], name), options);

export const NAIVE_LEARNERS = {
  gaussian: bayes.naiveBayes(),
  unsmoothed: bayes.naiveBayes({ m: 0 }),
  kernel: bayes.naiveBayes({ numeric: bayes.kernel() }),
  binned: bayes.naiveBayes({ numeric: bayes.binned() }),
};

export const LEARNERS: Record<string, bayes.Learner> = {
  ...NAIVE_LEARNERS,
  reweighting: bayes.adaBoost(bayes.naiveBayes(), { rounds: 8 }),
  resampling: bayes.adaBoost(bayes.naiveBayes(), { rounds: 8, resample: 1 }),
  boostedBins: bayes.adaBoost(NAIVE_LEARNERS.binned, { rounds: 4 }),
  boostedKernel: bayes.adaBoost(NAIVE_LEARNERS.kernel, { rounds: 4 }),
  stump: bayes.stump(),
  boostedStumps: bayes.adaBoost(bayes.stump(), { rounds: 8 }),
  logitBoost: bayes.logitBoost(),
  boostedLogitBoost: bayes.adaBoost(bayes.logitBoost({ rounds: 5 }), { rounds: 2 }),
};

export function testEach<Learner>(
  learners: Record<string, Learner>,
  name: string,
  check: (learner: Learner) => unknown,
) {
  for (const [kind, learner] of Object.entries(learners)) {
    Deno.test(`${name} (${kind})`, async () => void await check(learner));
  }
}
