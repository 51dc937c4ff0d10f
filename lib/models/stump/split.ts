import type { Cells, Feature } from "../../data/features.ts";
import { roomForCodes } from "../../engine/blocks.ts";
import type { ClassMatrix } from "../../engine/class_matrix.ts";
import type { Score } from "../../engine/class_scores.ts";
import { total } from "../../math/arrays.ts";

export interface Split {
  feature: number;
  /** The cut, or the category's code. */
  at: number;
  /** Each class's weight in each branch. */
  counts: ClassMatrix;
}

/** Missing; up to the cut, or the one category; the rest; and a category that training lacked. */
export const BRANCH_COUNT = 4;

export function branchesOf(
  cells: Cells,
  { missingCode = -1 }: Feature,
  at: number,
  branches: Int32Array,
): Int32Array {
  if (cells instanceof Float64Array) {
    for (let row = 0; row < cells.length; row++) {
      branches[row] = +(cells[row] <= at) + 2 * +(cells[row] > at);
    }
  } else {
    const codes = cells as Int32Array;
    for (let row = 0; row < codes.length; row++) {
      branches[row] = codes[row] === 0
        ? 3
        : +(codes[row] !== missingCode) * (1 + +(codes[row] !== at));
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

export function scoreOfSplit({ feature, at, counts }: Split, features: readonly Feature[]): Score {
  const logs = logsOf(counts);
  return (cells, scores) => {
    const branches = branchesOf(
      cells[feature],
      features[feature],
      at,
      roomForCodes(0, scores[0].length),
    );
    scores.forEach((own, label) => {
      const byBranch = logs[label];
      for (let row = 0; row < own.length; row++) own[row] = byBranch[branches[row]];
    });
  };
}
