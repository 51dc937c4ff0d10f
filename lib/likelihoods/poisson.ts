import { gammaln } from "simple-statistics";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions } from "../checks/options.ts";
import { IMAGINED_ROWS } from "./categorical.ts";
import { MomentLikelihood } from "./gaussian.ts";
import type { Estimate, Likelihood, Parameters } from "./likelihood.ts";
import { FLAT, parabola } from "./scorer.ts";
import type { Tally } from "./tally.ts";

export interface PoissonOptions {
  /** Added to each class's total count. Default 0. */
  alpha?: number;
}

class Poisson extends MomentLikelihood {
  declare readonly options: PoissonOptions;

  #rates(tally: Tally): number[] {
    const { byClass, whole } = this.moments(tally);
    const alpha = this.options.alpha ?? 0;
    return byClass.map(({ weight, mean }) => {
      // Without a floor, a class that has seen only zeros would veto every other count.
      const floor = Math.min(whole.mean, 0.5) / (weight + 1);
      return Math.min(Math.max(mean + alpha / weight || 0, floor), LIMITS.magnitude);
    });
  }

  estimate(tally: Tally): Estimate {
    // log P(x) = x·log(rate) − rate − log(x!), and the last term is the same for every class.
    const rates = this.#rates(tally);
    if (rates.includes(0)) return { scorers: rates.map(() => FLAT) };
    return { scorers: rates.map((rate) => parabola(0, -rate, Math.log(rate), 0)) };
  }

  parameters(tally: Tally): Parameters {
    return { names: ["rate"], byClass: this.#rates(tally).map((rate) => [rate]) };
  }

  override sharedLog(count: number): number {
    return -gammaln(count + 1);
  }
}

/** A Poisson distribution for each class, for columns that count events. */
export function poisson(options: PoissonOptions = {}): Likelihood {
  const checked = checkOptions("poisson", options, { alpha: IMAGINED_ROWS });
  return new Poisson("poisson", checked, "count");
}
