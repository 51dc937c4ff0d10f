import { internal } from "../../checks/internal.ts";
import { binNames } from "../../data/bin_names.ts";
import { classTable } from "../../data/class_table.ts";
import type { Value } from "../../data/column.ts";
import type { Cells, Feature } from "../../data/features.ts";
import type { Table } from "../../data/table.ts";
import { viewOf } from "../../display/displayable.ts";
import type { View } from "../../display/view.ts";
import { roomForCodes } from "../../engine/blocks.ts";
import type { ClassMatrix } from "../../engine/class_matrix.ts";
import { total } from "../../math/arrays.ts";
import type { Scores } from "../../math/softmax.ts";
import { describeSchema } from "../describe.ts";
import { Model } from "../model.ts";
import { breakdownByScoring, type Schema, type Workings } from "../workings.ts";

/** Branch 0 is a missing value, 1 is up to the cut or the one category, and 2 is the rest. */
export const BRANCH_COUNT = 3;

/** `at` is the cut, or the category's code. */
export function branchesOf(cells: Cells, at: number, branches: Int32Array): Int32Array {
  if (cells instanceof Float64Array) {
    for (let row = 0; row < cells.length; row++) {
      branches[row] = +(cells[row] <= at) + 2 * +(cells[row] > at);
    }
  } else {
    const codes = cells as Int32Array;
    for (let row = 0; row < codes.length; row++) {
      branches[row] = +(codes[row] > 0) * (1 + +(codes[row] !== at));
    }
  }
  return branches;
}

/** Each class's log-score by branch. A branch that no row took answers as all the rows would. */
function logsOf(counts: ClassMatrix): Float64Array[] {
  const pooled = counts.pooled();
  // Laplace's rule, in rows of average weight, so that a branch which boosting has made light still
  // has a clear winner.
  const share = (count: number, all: number): number => count / all + 1 / Math.max(1, all);
  return counts.byClass((own) =>
    own.map((count, branch) =>
      Math.log(pooled[branch] > 0 ? share(count, pooled[branch]) : share(total(own), total(pooled)))
    )
  );
}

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

  constructor(schema: Schema, feature: number, at: number, counts: ClassMatrix) {
    super();
    const { name, kind, categories } = this.#feature = schema.features[feature];
    this.column = name;
    this.cut = kind === "number" ? at : undefined;
    this.category = kind === "number" ? undefined : categories[at - 1];
    this.#counts = counts;
    const logs = logsOf(counts);
    const score = (cells: readonly Cells[], scores: Scores): void => {
      const branches = branchesOf(cells[feature], at, roomForCodes(0, scores[0].length));
      scores.forEach((own, label) => {
        const byBranch = logs[label];
        for (let row = 0; row < own.length; row++) own[row] = byBranch[branches[row]];
      });
    };
    this[internal] = {
      schema,
      score,
      breakdown: (cells) => breakdownByScoring(score, schema, cells),
      saved: () => ({ feature, at, counts }),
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
