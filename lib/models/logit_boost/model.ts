import { counted, positionOf } from "../../checks/errors.ts";
import type { Value } from "../../data/column.ts";
import type { Cells } from "../../data/features.ts";
import { Table } from "../../data/table.ts";
import type { View } from "../../display/view.ts";
import { binNames } from "../../likelihoods/binned.ts";
import type { Tally } from "../../likelihoods/tally.ts";
import { times } from "../../math/arrays.ts";
import { AdditiveModel } from "../additive_model.ts";
import { roomForCodes } from "../blocks.ts";
import { classTable } from "../class_table.ts";
import type { Schema } from "../model.ts";
import { classPriors, logOfPrior } from "../priors.ts";
import type { SavedBody, SavedLogitBoost } from "../saved_format.ts";
import { type Axis, pairCodes } from "./axis.ts";
import { lookupsOf } from "./bag.ts";

/** Boosted tables of evidence: one for each feature, in order, and then the pairs'. */
export class LogitBoostModel extends AdditiveModel {
  readonly #classWeights: Float64Array;
  readonly #axes: Axis[];
  readonly #tables: Tally[];
  readonly #history: SavedLogitBoost["history"];

  /** @internal */
  constructor(
    schema: Schema,
    classWeights: Float64Array,
    axes: Axis[],
    terms: { features: number[]; table: Tally }[],
    history: SavedLogitBoost["history"],
  ) {
    const logPriors = classPriors(undefined, schema.classes, classWeights).map(logOfPrior);
    super(
      schema,
      logPriors,
      terms.map(({ features, table }) => ({ features, scorers: lookupsOf(table) })),
    );
    this.#classWeights = classWeights;
    this.#axes = axes;
    this.#tables = terms.map(({ table }) => table);
    this.#history = history;
  }

  /** The names of the pairs' tables, in the order in which they were chosen. */
  get pairs(): string[] {
    return this.tables.slice(this.#axes.length);
  }

  /** A row for each round kept: `round`, the number of `tables`, and `heldOutLoss`. */
  get history(): Table {
    return Table.from({
      round: this.#history.map((_, index) => index + 1),
      tables: this.#history.map(({ tables }) => tables),
      heldOutLoss: this.#history.map(({ heldOutLoss }) => heldOutLoss),
    });
  }

  /** One of `tables`: what each bin, category or pair of them adds to each class's log-score. */
  parameters(table: string): Table {
    const term = positionOf(table, this.tables, "table");
    const { features } = this.terms[term];
    const names = features.map((feature) => this.#cellNames(feature, features.length > 1));
    const leading = features.map((feature, side): [string, Value[]] => [
      this.schema.features[feature].name,
      side === 0
        ? names[0].flatMap((name) => (names[1] ?? [0]).map(() => name))
        : names[0].flatMap(() => names[1]),
    ]);
    return classTable(
      leading,
      this.classes,
      this.#tables[term].byClass((logs) => logs.subarray(1)),
    );
  }

  #cellNames(feature: number, isGrouped: boolean): readonly Value[] {
    const { bins, groups, groupCount } = this.#axes[feature];
    const { categories } = this.schema.features[feature];
    if (bins) {
      return binNames(bins.cuts.filter((_, at) => !isGrouped || groups[at + 1] < groups[at + 2]));
    }
    if (!isGrouped) return categories;
    return times(groupCount, (index) => {
      const members = categories.filter((_, at) => groups[at + 1] === index + 1);
      return members.length === 1 ? members[0] : `(${members.length} others)`;
    });
  }

  /** @internal */
  inputOf(term: number, cells: readonly Cells[]): Cells {
    const axes = this.terms[term].features.map((feature) => this.#axes[feature]);
    const codes = axes.map((axis, side) => axis.codesOf(cells[side]));
    if (codes.length === 1) return codes[0];
    return pairCodes(axes, axes.map((axis, side) => axis.groupsOf(codes[side])));
  }

  /** Each feature is binned once, however many pairs it is in. */
  protected override inputs(cells: readonly Cells[]): readonly Cells[] {
    const axes = this.#axes;
    const inputs: Int32Array[] = [];
    const groups: Int32Array[] = [];
    let roomsTaken = 0;
    const room = (): Int32Array => roomForCodes(roomsTaken++, (cells[0] as Int32Array).length);
    const groupsOf = (at: number): Int32Array =>
      groups[at] ??= axes[at].groupsOf(inputs[at], room());
    for (const { features: [a, b] } of this.terms) {
      if (b === undefined) inputs.push(axes[a].codesOf(cells[a], room()));
      else inputs.push(pairCodes([axes[a], axes[b]], [groupsOf(a), groupsOf(b)], room()));
    }
    return inputs;
  }

  /** @internal */
  body(): SavedBody {
    return {
      type: "logitBoost",
      classWeights: Array.from(this.#classWeights),
      axes: this.#axes.map(({ bins, groups }) => ({
        cuts: [...bins?.cuts ?? []],
        groups: [...groups],
      })),
      tables: this.terms.map(({ features }, term) => (
        { features: [...features], logs: Array.from(this.#tables[term].sums) }
      )),
      history: structuredClone(this.#history),
    };
  }

  protected view(): View {
    const { pairs } = this;
    const named = pairs.slice(0, 6).join(", ") + (pairs.length > 6 ? ", …" : ".");
    return [
      `LogitBoost after ${counted(this.#history.length, "round")}: ${this.describeSchema()}.`,
      pairs.length > 0 ? `${counted(pairs.length, "pair")}: ${named}` : "It has no pairs.",
    ];
  }
}
