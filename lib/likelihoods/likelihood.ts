/**
 * A likelihood says how one column's values are spread within each class:
 *
 *     P(value | class)
 *
 * It works in three steps. It **tallies** a column under row weights, **merges** tallies, and
 * **estimates** each class's log-likelihood from a tally. Fitting, updating and boosting are
 * arrangements of those steps.
 *
 * ```ts
 * import { kernel, naiveBayes } from "bayesboost";
 * import { iris } from "bayesboost/datasets";
 *
 * naiveBayes({ columns: { petal_length: kernel() } }).fit(iris());
 * ```
 *
 * @module
 */
import { internal } from "../checks/internal.ts";
import { type Rule, rule } from "../checks/options.ts";
import type { Form } from "../checks/saved.ts";
import type { Value } from "../data/column.ts";
import type { Cells, Feature } from "../data/features.ts";
import type { Splitter } from "../data/split_words.ts";
import { describeCall } from "../display/describe_call.ts";
import { Displayable } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import type { Scorer } from "../engine/scorer.ts";
import type { Labels } from "../engine/tallies.ts";
import type { Piece, Shape } from "./pieces.ts";

export interface TrainingColumn {
  feature: Feature;
  cells: Cells;
  labels: Labels;
  /** As the user gave them. A row of weight 0 here never counts, in any round of boosting. */
  weights: Float64Array;
}

/** A likelihood's steps. `Tally` is what a column's rows add up to, before any smoothing. */
export interface Steps<Tally> {
  /** How the column is encoded. Default: as plain values, whatever its kind. */
  reads?: Feature["kind"];
  /** Does once whatever the weights do not affect, and returns what tallies under them. */
  tallier(column: TrainingColumn): (weights: Float64Array) => Tally;
  /** Left out where tallies of separate rows cannot be joined exactly. */
  merge?(pieces: Piece<Tally>[], shape: Shape): Tally;
  /** log P(value | class), for each class. */
  estimate(tally: Tally, feature: Feature): Scorer[];
  /** What scoring leaves out of a log-density, being the same for every class. */
  sharedLog?(value: number, tally: Tally): number;
  /** The estimate as a person would read it: for each class, a value for each name. */
  parameters(tally: Tally, feature: Feature): Parameters;
  /** The options with their defaults filled in. Only like settings merge. */
  settings?(feature: Feature): unknown;
  /** A tally is saved as it is, and read back through this form, which like shapes share. */
  savedTally(shape: Shape): Form<Tally>;
  split?: Splitter;
}

export interface Parameters {
  names: readonly Value[];
  byClass: ArrayLike<unknown>[];
}

/** How one column's values are spread within each class. */
export class Likelihood<Tally = unknown> extends Displayable {
  readonly [internal]: Steps<Tally>;

  /** A reader's own likelihood has no options. */
  constructor(readonly name: string, readonly options: object | undefined, steps: Steps<Tally>) {
    super();
    Object.freeze(options);
    this[internal] = steps;
  }

  /** A splitter is code, so it is left out. The feature records that there was one. */
  toJSON(): object {
    return { name: this.name, options: this.options && { ...this.options, split: undefined } };
  }

  protected view(): View {
    return [this.options ? describeCall(this.name, this.options) : this.name];
  }
}

export const LIKELIHOOD: Rule = rule(
  "a likelihood, such as gaussian() with its brackets",
  (value) => value instanceof Likelihood,
);
