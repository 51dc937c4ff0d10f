import { LIMITS } from "../checks/limits.ts";
import {
  checkOptions,
  checkValue,
  numberFrom,
  positiveUpTo,
  SEED,
  wholeNumber,
} from "../checks/options.ts";
import { type Dataset, labelsOf } from "../data/dataset.ts";
import type { Cells } from "../data/features.ts";
import { Progress } from "../display/progress.ts";
import type { View } from "../display/view.ts";
import { describeCall } from "../likelihoods/likelihood.ts";
import { total } from "../math/arrays.ts";
import { Random, Resampler } from "../math/random.ts";
import { pickWinners, type Scores } from "../math/softmax.ts";
import { AdaBoostModel, type Member, type Stop } from "./ada_boost_model.ts";
import { forEachBlock, sliceCells } from "./blocks.ts";
import { LEARNER, Learner, type Training } from "./learner.ts";
import { checkModelSize, type Model } from "./model.ts";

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
/** The vote of a lone member that is no better than chance: it decides, with no confidence. */
const TOKEN_VOTE = 1e-3;

/** Marks the training rows that a member gets wrong. Everything is set up once, for all rounds. */
class Examiner {
  readonly isWrong: Int32Array;
  readonly #blocks: { cells: Cells[]; scores: Scores; answers: Int32Array }[] = [];
  readonly #labels: Int32Array;

  constructor(data: Dataset, columns: Cells[]) {
    this.#labels = labelsOf(data);
    this.isWrong = new Int32Array(data.rowCount);
    forEachBlock(data.rowCount, data.classes.length, columns.length, (start, end, scores) => {
      const cells = columns.map((column) => sliceCells(column, start, end));
      this.#blocks.push({ cells, scores, answers: this.isWrong.subarray(start, end) });
    });
  }

  /** The weight of the rows that the model gets wrong. */
  examine(model: Model, weights: Float64Array): number {
    for (const { cells, scores, answers } of this.#blocks) {
      model.score(cells, scores);
      pickWinners(scores, answers);
    }
    const [isWrong, labels] = [this.isWrong, this.#labels];
    let wrongWeight = 0;
    for (let row = 0; row < isWrong.length; row++) {
      isWrong[row] = +(isWrong[row] !== labels[row]);
      wrongWeight += isWrong[row] * weights[row];
    }
    return wrongWeight;
  }
}

/** Makes wrong rows e^(2α) times as heavy against right ones, and keeps the total. */
function reweigh(weights: Float64Array, isWrong: Int32Array, { error, alpha }: Member): void {
  // Shrinking the right rows, unlike growing the wrong ones, cannot overflow.
  const shrink = Math.exp(-2 * alpha);
  const remaining = error + (1 - error) * shrink;
  const factors = [shrink / remaining, 1 / remaining];
  for (let row = 0; row < weights.length; row++) weights[row] *= factors[isWrong[row]];
}

export class AdaBoost<Base extends Model = Model> extends Learner<AdaBoostModel<Base>> {
  /** @internal */
  constructor(readonly base: Learner<Base>, readonly options: Readonly<AdaBoostOptions>) {
    super();
  }

  /** @internal */
  prepare(data: Dataset): Training<AdaBoostModel<Base>> {
    const training = this.base.prepare(data);
    return { cells: training.cells, fit: (weights) => this.#boost(data, training, weights) };
  }

  #boost(data: Dataset, training: Training<Base>, rowWeights: Float64Array): AdaBoostModel<Base> {
    const { rounds = 50, resample, learningRate = 1, seed } = this.options;
    const rivals = data.classes.length - 1;
    const voteFor = (error: number): number =>
      learningRate * 0.5 * (Math.log(1 - error) - Math.log(error) + Math.log(rivals));
    const examiner = new Examiner(data, training.cells);
    const resampler = resample ? new Resampler(data.rowCount, new Random(seed)) : undefined;
    const draws = Math.max(1, Math.round((resample ?? 0) * data.rowCount));
    const weights = rowWeights.slice();
    const totalWeight = total(weights);
    const members: Member<Base>[] = [];
    let bestDiscarded: Member<Base> | undefined;
    let stop: Stop = "rounds";
    let round = 0;

    const progress = new Progress("Boosting");
    try {
      while (stop === "rounds" && round < rounds) {
        progress.report(round++ / rounds);
        const model = training.fit(resampler?.counts(weights, draws) ?? weights);
        if (round === 1) checkModelSize(model.schema, rounds);
        const error = Math.min(1, examiner.examine(model, weights) / totalWeight);

        if (error >= rivals / (rivals + 1) - CHANCE_MARGIN) {
          if (error < (bestDiscarded?.error ?? Infinity)) {
            bestDiscarded = { model, round, error, alpha: TOKEN_VOTE };
          }
          if (!resampler) stop = "chance";
        } else if (error > LEAST_ERROR) {
          members.push({ model, round, error, alpha: voteFor(error) });
          reweigh(weights, examiner.isWrong, members.at(-1)!);
        } else if (members.length > 0 && examiner.examine(model, rowWeights) > 0) {
          stop = "collapse";
        } else {
          // In theory its vote is infinite. It gets enough to outvote all the others together.
          const others = members.reduce((sum, { alpha }) => sum + alpha, 0);
          members.push({ model, round, error, alpha: others + voteFor(0.5 / (totalWeight + 2)) });
          stop = "perfect";
        }
      }
      if (members.length === 0) return new AdaBoostModel([bestDiscarded!], "chance", round);
      return new AdaBoostModel(members, stop, round);
    } finally {
      progress.end();
    }
  }

  protected view(): View {
    return [describeCall("adaBoost", this.options, this.base)];
  }
}

/**
 * AdaBoost for any number of classes (SAMME): fits `learner` again and again, each time with more
 * weight on the rows that the last fit got wrong, and lets the fits vote.
 */
export function adaBoost<Base extends Model>(
  learner: Learner<Base>,
  options: AdaBoostOptions = {},
): AdaBoost<Base> {
  checkValue("adaBoost", "the first argument", learner, LEARNER);
  const checked = checkOptions("adaBoost", options, {
    rounds: wholeNumber(1, LIMITS.rounds),
    resample: positiveUpTo(1),
    learningRate: numberFrom(1e-6, 100),
    seed: SEED,
  });
  return new AdaBoost(learner, Object.freeze(checked));
}
