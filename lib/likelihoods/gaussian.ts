/**
 * The likelihood of a number is the height of a bell curve with the class's mean μ and variance σ²:
 *
 *     log P(x | class) = −½ log(2πσ²) − (x − μ)² / 2σ²
 *
 * ```ts
 * import { naiveBayes } from "bayesboost";
 * import { iris } from "bayesboost/datasets";
 *
 * naiveBayes().fit(iris()).parameters("petal_length"); // each species' μ and σ
 * ```
 *
 * @module
 */
import * as v from "valibot";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, oneOf } from "../checks/options.ts";
import { ascending, numbers } from "../checks/saved.ts";
import { FLAT, parabola, type Scorer } from "../engine/scorer.ts";
import { fewValues, tallyMoments } from "../engine/tallies.ts";
import { Likelihood } from "./likelihood.ts";
import { mergeByClass, type MomentTally, ownOrBorrowed, savedMoments } from "./moments.ts";
import { wholeColumn } from "./moments.ts";
import { mergeValues, MOST_VALUES, varianceFloors } from "./variance_floor.ts";

export interface GaussianOptions {
  /** Divide by n, the maximum-likelihood estimate and the default, or by n − 1 as R does. */
  variance?: "population" | "sample";
}

interface Tally extends MomentTally {
  /** The column's different values, unless there are too many to keep. */
  values?: number[];
  /** Each class's least variance, where a saved file states it. */
  floors?: number[];
}

interface Bell {
  mean: number;
  variance: number;
}

function bellsOf(tally: Tally, lostWeight: number): Bell[] {
  // Without a floor, a class whose values are all equal would veto every other value.
  const floors = tally.floors ?? varianceFloors(tally, tally.values);
  return ownOrBorrowed(tally, wholeColumn(tally)).map(({ weight, mean, squares }, label) => {
    const variance = weight > lostWeight ? squares / (weight - lostWeight) : 0;
    return { mean, variance: Math.max(variance, floors[label]) };
  });
}

/** The logarithm of a bell is a parabola. */
function logDensity({ mean, variance }: Bell): Scorer {
  if (variance === 0) return FLAT; // the whole column is constant
  // Any narrower, and a far value's squared distance over the variance could overflow.
  const usable = Math.max(variance, 1 / LIMITS.magnitude);
  return parabola(mean, -0.5 * Math.log(2 * Math.PI * usable), 0, -0.5 / usable);
}

/** A bell curve for each class: the default for number columns. */
export function gaussian(options: GaussianOptions = {}): Likelihood {
  const checked = checkOptions("gaussian", options, { variance: oneOf("population", "sample") });
  const lostWeight = checked.variance === "sample" ? 1 : 0;

  return new Likelihood<Tally>("gaussian", checked, {
    reads: "number",
    tallier({ cells, labels, weights: given }) {
      const column = cells as Float64Array;
      const values = fewValues(column, MOST_VALUES, given);
      return (weights) => ({ byClass: tallyMoments(column, labels, weights), values });
    },
    merge: (pieces, shape) => ({
      byClass: mergeByClass(pieces, shape),
      values: mergeValues(pieces.map(({ tally }) => tally.values)),
    }),
    estimate: (tally) => bellsOf(tally, lostWeight).map(logDensity),
    parameters: (tally) => ({
      names: ["mean", "standard deviation"],
      byClass: bellsOf(tally, lostWeight).map(({ mean, variance }) => [mean, Math.sqrt(variance)]),
    }),
    settings: () => lostWeight,
    savedTally: (shape) =>
      v.strictObject({
        byClass: savedMoments(shape),
        values: v.optional(ascending()),
        floors: v.optional(numbers(0, 1e210, shape.classCount)),
      }),
  });
}
