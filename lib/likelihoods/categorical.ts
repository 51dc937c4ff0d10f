import { fail, quote } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, either, numberFrom, positiveUpTo, recordOf } from "../checks/options.ts";
import type { Rule } from "../checks/options.ts";
import type { Column } from "../data/column.ts";
import { CategoryFeature, type EncodedFeature, type Feature } from "../data/features.ts";
import { times, zeros } from "../math/arrays.ts";
import { type Estimate, Likelihood, type Parameters } from "./likelihood.ts";
import { IMPOSSIBLE, type Lookup } from "./scorer.ts";
import { type Labels, type Tally, tallyCodes } from "./tally.ts";

export interface CategoricalOptions {
  /** How many imagined rows to add to each class. Default: one for each category. */
  m?: number;
  /** The share of them that each category gets, as one number or by name. Default: equal. */
  p?: number | Readonly<Record<string, number>>;
}

export const IMAGINED_ROWS: Rule = numberFrom(0, LIMITS.weight);

/** Each class's log of (count + m·p) / (n + m), for the codes from 1 up. */
export function mEstimate(tally: Tally, imagined?: number, shares?: number[]): Lookup[] {
  const { sums, slotCount } = tally;
  const categoryCount = slotCount - 1;
  const m = imagined ?? categoryCount;
  return times(tally.classCount, (label) => {
    const offset = label * slotCount;
    let present = 0;
    for (let code = 1; code < slotCount; code++) present += sums[offset + code];
    const logs = zeros(slotCount);
    for (let code = 1; code < slotCount; code++) {
      const p = shares ? shares[code - 1] : 1 / categoryCount;
      const probability = present + m > 0 ? (sums[offset + code] + m * p) / (present + m) : p;
      logs[code] = probability > 0 ? Math.log(probability) : IMPOSSIBLE;
    }
    return { shape: "lookup", logs };
  });
}

export function probabilitiesIn(scorers: { logs: Float64Array }[]): Float64Array[] {
  return scorers.map(({ logs }) => logs.subarray(1).map(Math.exp));
}

class Categorical extends Likelihood {
  declare readonly options: CategoricalOptions;

  encode(name: string, column: Column): EncodedFeature {
    return CategoryFeature.learn(name, column);
  }

  tallier(feature: Feature, codes: Int32Array, labels: Labels): (weights: Float64Array) => Tally {
    return (weights) => tallyCodes(codes, feature.categories.length + 1, labels, weights);
  }

  estimate(tally: Tally, feature: Feature): Estimate {
    return { scorers: mEstimate(tally, this.options.m, this.#shares(feature)) };
  }

  parameters(tally: Tally, feature: Feature): Parameters {
    const byClass = probabilitiesIn(this.estimate(tally, feature).scorers as Lookup[]);
    return { names: feature.categories, byClass };
  }

  #shares({ name, categories }: Feature): number[] | undefined {
    const { p } = this.options;
    if (p === undefined) return;
    return categories.map((category) => {
      if (typeof p === "number") return p;
      if (Object.hasOwn(p, String(category))) return p[String(category)];
      fail(`categorical: p has no share for ${quote(category)} in ${quote(name)}. Add one.`);
    });
  }
}

/** Category frequencies, smoothed by the m-estimate. The defaults are Laplace's rule. */
export function categorical(options: CategoricalOptions = {}): Likelihood {
  const share = positiveUpTo(1);
  const rules = { m: IMAGINED_ROWS, p: either(share, recordOf(share)) };
  const checked = checkOptions("categorical", options, rules);
  if (typeof checked.p === "object") checked.p = Object.freeze({ ...checked.p });
  return new Categorical("categorical", checked, "category");
}
