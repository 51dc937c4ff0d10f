/**
 * AdaBoost fits a learner again and again. A fit with weighted error ε gets a vote α, and the rows
 * that it got wrong then weigh e^(2α) times as much in the next. For K classes (SAMME):
 *
 *     α = ½ ln((1 − ε) / ε) + ½ ln(K − 1)
 *
 * ```ts
 * import { adaBoost, stump } from "bayesboost";
 * import { iris } from "bayesboost/datasets";
 *
 * adaBoost(stump(), { rounds: 10 }).fit(iris()).history; // each round's ε and α
 * ```
 *
 * @module
 */
import { internal } from "../../checks/internal.ts";
import { LIMITS } from "../../checks/limits.ts";
import { checkOptions, checkValue, numberFrom, positiveUpTo } from "../../checks/options.ts";
import { SEED, wholeNumber } from "../../checks/options.ts";
import { labelsOf } from "../../data/dataset.ts";
import { describeCall } from "../../display/describe_call.ts";
import { withProgress } from "../../display/progress.ts";
import { Examiner } from "../../engine/examiner.ts";
import { Labels } from "../../engine/tallies.ts";
import { total } from "../../math/arrays.ts";
import { resampler } from "../../math/random.ts";
import { LEARNER, Learner, type Training } from "../learner.ts";
import type { Model } from "../model.ts";
import { Ensemble } from "./ensemble.ts";
import type { AdaBoostModel } from "./model.ts";
import type { Member, Stop } from "./vote.ts";

export interface AdaBoostOptions {
  /** The most rounds to try. Default 50. */
  rounds?: number;
  /** Draw this share of the rows each round, with replacement, in place of re-weighting. */
  resample?: number;
  /** Multiplies every vote α. Default 1. */
  learningRate?: number;
  seed?: number;
}

/** An error this close to chance is chance, blurred by rounding. */
const CHANCE_MARGIN = 1e-10;
/** Dividing by less could overflow. */
const LEAST_ERROR = 1e-200;

/** Makes wrong rows e^(2α) times as heavy against right ones, and keeps the total. */
function reweigh(
  weights: Float64Array,
  isWrong: Uint8Array,
  { error, alpha }: Member<Model>,
): void {
  // Shrinking the right rows, unlike growing the wrong ones, cannot overflow.
  const shrink = Math.exp(-2 * alpha);
  const remaining = error + (1 - error) * shrink;
  const factors = [shrink / remaining, 1 / remaining];
  for (let row = 0; row < weights.length; row++) weights[row] *= factors[isWrong[row]];
}

function boost<Base extends Model>(
  base: Training<Base>,
  labels: Labels,
  given: Float64Array,
  { rounds = 50, resample, learningRate = 1, seed }: AdaBoostOptions,
  report: (share: number) => void,
): AdaBoostModel<Base> {
  const rivals = labels.classCount - 1;
  const chance = rivals / (rivals + 1) - CHANCE_MARGIN;
  const voteFor = (error: number): number =>
    learningRate * 0.5 * (Math.log(1 - error) - Math.log(error) + Math.log(rivals));
  const draw = resample ? resampler(given.length, resample, seed) : undefined;
  const examiner = new Examiner(base.cells, labels);
  const ensemble = new Ensemble<Base>(labels, given);
  const [weights, totalWeight] = [given.slice(), total(given)];

  let [round, stop] = [0, "rounds" as Stop];
  while (stop === "rounds" && round < rounds) {
    report(round++ / rounds);
    const model = base.fit(draw ? draw(weights) : weights);
    const error = Math.min(1, examiner.examine(model[internal].score, weights) / totalWeight);

    if (error >= chance) {
      ensemble.discard({ model, round, error });
      // The same weights would only give the same model. Another draw may do better.
      if (!draw) stop = "chance";
    } else if (error > LEAST_ERROR) {
      const member = { model, round, error, alpha: voteFor(error) };
      ensemble.add(member, examiner.answers);
      reweigh(weights, examiner.isWrong, member);
    } else if (ensemble.votes > 0 && examiner.examine(model[internal].score, given) > 0) {
      stop = "collapse"; // it only looks perfect, as its mistakes have lost all their weight
    } else {
      // In theory its vote is infinite. It gets enough to outvote all the others together.
      const alpha = ensemble.votes + voteFor(0.5 / (totalWeight + 2));
      ensemble.add({ model, round, error, alpha }, examiner.answers);
      stop = "perfect";
    }
  }
  return ensemble.toModel(stop, round);
}

/** Boosts `learner`: its fits vote, and each attends most to the mistakes of those before it. */
export function adaBoost<Base extends Model>(
  learner: Learner<Base>,
  options: AdaBoostOptions = {},
): Learner<AdaBoostModel<Base>> {
  checkValue("adaBoost", "the first argument", learner, LEARNER);
  const checked = checkOptions("adaBoost", options, {
    rounds: wholeNumber(1, LIMITS.rounds),
    resample: positiveUpTo(1),
    learningRate: numberFrom(1e-6, 100),
    seed: SEED,
  });
  return new Learner(describeCall("adaBoost", checked, learner), (data, given) => {
    const base = learner[internal].prepare(data, given);
    const labels = new Labels(labelsOf(data), data.classes.length);
    return {
      cells: base.cells,
      fit: (weights) =>
        withProgress("Boosting", (report) => boost(base, labels, weights, checked, report)),
    };
  });
}
