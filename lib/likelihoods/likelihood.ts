import { type Rule, rule } from "../checks/options.ts";
import type { Column, Value } from "../data/column.ts";
import type { Cells, EncodedFeature, Feature } from "../data/features.ts";
import { Displayable } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import type { Bins } from "../math/bins.ts";
import type { Scorer } from "./scorer.ts";
import { type Labels, Tally } from "./tally.ts";

/** A scorer for each class. With `bins`, they read each number's bin and not the number. */
export interface Estimate {
  scorers: Scorer[];
  bins?: Bins;
}

/** A fitted likelihood as a person would read it: for each class, a number for each name. */
export interface Parameters {
  names: readonly Value[];
  byClass: ArrayLike<number>[];
}

/** How one column's values are spread within each class: tally, merge and estimate. */
export abstract class Likelihood extends Displayable {
  /** @internal */
  constructor(
    readonly name: string,
    readonly options: object,
    /** @internal */
    readonly reads: Feature["kind"],
  ) {
    super();
    Object.freeze(options);
  }

  /** @internal */
  abstract encode(name: string, column: Column): EncodedFeature;

  /** @internal Does once whatever the weights do not affect, and returns what tallies them. */
  abstract tallier(
    feature: Feature,
    cells: Cells,
    labels: Labels,
  ): (weights: Float64Array) => Tally;

  /** @internal Joins two tallies with the same classes and slots. Undefined if that is not exact. */
  merge(first: Tally, second: Tally): Tally | undefined {
    const sums = first.sums.map((sum, index) => sum + second.sums[index]);
    return new Tally(first.classCount, first.slotCount, first.points, sums);
  }

  /** @internal */
  abstract estimate(tally: Tally, feature: Feature): Estimate;

  /** @internal */
  abstract parameters(tally: Tally, feature: Feature): Parameters;

  /** @internal How many slots a tally has for each class. */
  slotCount(feature: Feature, _points: readonly number[]): number {
    return feature.categories.length + 1;
  }

  /** @internal Whether a tally from a saved file could have come from data. */
  isSound({ sums }: Tally): boolean {
    return sums.every((sum) => sum >= 0);
  }

  /** @internal What scoring leaves out of a log-density, being the same for every class. */
  sharedLog(_value: number, _tally: Tally): number {
    return 0;
  }

  protected view(): View {
    return [describeCall(this.name, this.options)];
  }
}

export const LIKELIHOOD: Rule = rule(
  "a likelihood, such as gaussian() with its brackets",
  (value) => value instanceof Likelihood,
);

/** How a likelihood or learner would be written in code. */
export function describeCall(name: string, options: object, ...leading: unknown[]): string {
  const describe = (value: unknown): string => {
    if (typeof value === "function") return "a function";
    if (value instanceof Displayable) return value.toString();
    if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
    const entries = Object.entries(value!).map(([key, entry]) => `${key}: ${describe(entry)}`);
    return `{ ${entries.join(", ")} }`;
  };
  const given = Object.keys(options).length > 0 ? [...leading, options] : leading;
  return `${name}(${given.map(describe).join(", ")})`;
}
