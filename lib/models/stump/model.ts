import { internal } from "../../checks/internal.ts";
import { binNames } from "../../data/bin_names.ts";
import { classTable } from "../../data/class_table.ts";
import type { Value } from "../../data/column.ts";
import type { Feature } from "../../data/features.ts";
import type { Table } from "../../data/table.ts";
import { viewOf } from "../../display/displayable.ts";
import type { View } from "../../display/view.ts";
import type { ClassMatrix } from "../../engine/class_matrix.ts";
import { describeSchema } from "../describe.ts";
import { Model } from "../model.ts";
import { breakdownByScoring, type Schema, type Workings } from "../workings.ts";
import { scoreOfSplit, type Split } from "./split.ts";

/** One question about one column, and the classes' weights on each answer. */
export class StumpModel extends Model {
  readonly type = "stump";
  readonly [internal]: Workings;
  readonly column: string;
  /** For a number column: values up to this go one way, and greater ones the other. */
  readonly cut: number | undefined;
  /** For a category column: this goes one way, and the others the other. */
  readonly category: Value | undefined;
  readonly #feature: Feature;
  readonly #counts: ClassMatrix;

  constructor(schema: Schema, split: Split) {
    super();
    const { feature, at, counts } = split;
    const { name, kind, categories } = this.#feature = schema.features[feature];
    this.column = name;
    this.cut = kind === "number" ? at : undefined;
    this.category = kind === "number" ? undefined : categories[at - 1];
    this.#counts = counts;
    const score = scoreOfSplit(split, schema.features);
    this[internal] = {
      schema,
      score,
      breakdown: (cells) => breakdownByScoring(score, schema, cells),
      saved: () => split,
    };
  }

  /** The training rows' weight in each branch, with a column for each class. */
  get branches(): Table {
    const names = this.cut === undefined
      ? [`is ${this.category}`, `is not ${this.category}`]
      : binNames([this.cut], this.#feature);
    const pooled = this.#counts.pooled();
    const taken = [1, 2, 0].filter((branch) => pooled[branch] > 0);
    return classTable(
      [[this.column, taken.map((branch) => ["missing", ...names][branch])]],
      this.classes,
      this.#counts.byClass((own) => taken.map((branch) => own[branch])),
    );
  }

  protected view(): View {
    return [`A stump: ${describeSchema(this)}.`, ...viewOf(this.branches)];
  }
}
