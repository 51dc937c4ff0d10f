import { counted, positionOf } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import type { Value } from "../../data/column.ts";
import type { Cells } from "../../data/features.ts";
import { Table } from "../../data/table.ts";
import type { View } from "../../display/view.ts";
import { binNames } from "../../data/bin_names.ts";
import { times } from "../../math/arrays.ts";
import { AdditiveModel } from "../additive_model.ts";
import { classTable } from "../../data/class_table.ts";
import { additive, type AdditiveWorkings } from "../additive.ts";
import { describeSchema } from "../describe.ts";
import { type Axis, pairCodes } from "./axis.ts";
import { type Parts, scoreOf, sumsOf } from "./scoring.ts";

/** Boosted tables of evidence: one for each feature, in order, and then the pairs'. */
export class LogitBoostModel extends AdditiveModel {
  readonly type = "logitBoost";
  readonly [internal]: AdditiveWorkings;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    super();
    const { schema, classWeights, axes, terms, history } = this.#parts = parts;
    this[internal] = additive({
      schema,
      sums: sumsOf(parts),
      featuresOf: (table) => terms[table].features,
      inputOf: (table, cells) => this.#inputOf(table, cells),
      score: scoreOf(parts),
      saved: () => ({
        classWeights,
        axes: axes.map(({ cuts, groups }) => ({ cuts, groups })),
        tables: terms.map(({ features, table }) => ({ features, logs: table.sums })),
        history,
      }),
    });
  }

  /** The names of the pairs' tables, in the order in which they were chosen. */
  get pairs(): string[] {
    return this.tables.slice(this.#parts.axes.length);
  }

  /** A row for each round kept: `round`, the number of `tables`, and `heldOutLoss`. */
  get history(): Table {
    return Table.from({
      round: this.#parts.history.map((_, index) => index + 1),
      tables: this.#parts.history.map(({ tables }) => tables),
      heldOutLoss: this.#parts.history.map(({ heldOutLoss }) => heldOutLoss),
    });
  }

  /** One of `tables`: what each bin, category, word or pair of them adds to each class's log-score. */
  parameters(table: string): Table {
    const term = positionOf(table, this.tables, "table");
    const { features } = this.#parts.terms[term];
    const names = features.map((feature) =>
      cellNames(this.#parts.axes[feature], features.length > 1)
    );
    const leading = features.map((feature, side): [string, Value[]] => [
      this[internal].schema.features[feature].name,
      side === 0
        ? names[0].flatMap((name) => (names[1] ?? [0]).map(() => name))
        : names[0].flatMap(() => names[1]),
    ]);
    return classTable(
      leading,
      this.classes,
      this.#parts.terms[term].table.byClass((logs) => logs.subarray(1)),
    );
  }

  #inputOf(term: number, cells: readonly Cells[]): Cells {
    const axes = this.#parts.terms[term].features.map((feature) => this.#parts.axes[feature]);
    const codes = axes.map((axis, side) => axis.codesOf(cells[side]));
    if (codes.length === 1) return codes[0];
    return pairCodes(axes, axes.map((axis, side) => axis.groupsOf(codes[side])));
  }

  protected view(): View {
    const { pairs } = this;
    const named = pairs.slice(0, 6).join(", ") + (pairs.length > 6 ? ", …" : ".");
    return [
      `LogitBoost after ${counted(this.#parts.history.length, "round")}: ${describeSchema(this)}.`,
      pairs.length > 0 ? `${counted(pairs.length, "pair")}: ${named}` : "It has no pairs.",
    ];
  }
}

/** The names of an axis's codes from 1 up, or of its groups. */
function cellNames(axis: Axis, isGrouped: boolean): Value[] {
  const { feature, cuts, groups, groupCount, hasMissing } = axis;
  const names = axis.bins
    ? binNames(cuts.filter((_, at) => !isGrouped || groups[at + 1] < groups[at + 2]), feature)
    : !isGrouped
    ? feature.categories
    : times(groupCount - +hasMissing, (index) => {
      const members = feature.categories.filter((_, at) => groups[at + 1] === index + 1);
      return members.length === 1 ? members[0] : `(${members.length} others)`;
    });
  let missing = "missing";
  while (names.includes(missing)) missing = `(${missing})`;
  return hasMissing ? [...names, missing] : [...names];
}
