// log P(x | class) = x·log(rate) − rate − log(x!)
import { gammaln } from "simple-statistics";
import * as v from "valibot";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, IMAGINED_ROWS } from "../checks/options.ts";
import { FLAT, parabola } from "../engine/scorer.ts";
import { tallyMoments } from "../engine/tallies.ts";
import { Likelihood } from "./likelihood.ts";
import { mergeByClass, type MomentTally, ownOrBorrowed, savedMoments } from "./moments.ts";
import { wholeColumn } from "./moments.ts";

export interface PoissonOptions {
  /** Added to each class's total count. Default 0. */
  alpha?: number;
}

function ratesOf(tally: MomentTally, alpha: number): number[] {
  const whole = wholeColumn(tally);
  return ownOrBorrowed(tally, whole).map(({ weight, mean }) => {
    // Without a floor, a class that has seen only zeros would veto every other count.
    const floor = Math.max(0, Math.min(whole.mean, 0.5)) / (weight + 1);
    return Math.min(Math.max(mean + alpha / weight || 0, floor), LIMITS.magnitude);
  });
}

/** A Poisson distribution for each class, for columns that count events. */
export function poisson(options: PoissonOptions = {}): Likelihood {
  const checked = checkOptions("poisson", options, { alpha: IMAGINED_ROWS });
  const { alpha = 0 } = checked;

  return new Likelihood<MomentTally>("poisson", checked, {
    reads: "count",
    tallier: ({ cells, labels }) => (weights) => (
      { byClass: tallyMoments(cells as Float64Array, labels, weights) }
    ),
    merge: (pieces, shape) => ({ byClass: mergeByClass(pieces, shape) }),
    estimate(tally) {
      const rates = ratesOf(tally, alpha);
      return rates.map((rate) => rates.includes(0) ? FLAT : parabola(0, -rate, Math.log(rate), 0));
    },
    sharedLog: (count) => -gammaln(count + 1),
    parameters: (tally) => ({ names: ["rate"], byClass: ratesOf(tally, alpha).map((r) => [r]) }),
    settings: () => alpha,
    savedTally: (shape) => v.strictObject({ byClass: savedMoments(shape) }),
  });
}
