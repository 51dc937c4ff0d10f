// Finds a column's split of least Gini impurity. A group of rows has impurity w − Σ wₖ²/w, where wₖ
// is the weight of class k and w their sum, so the best split has the greatest purity, Σ wₖ²/w.
import { gather, times, total, zeros } from "../math/arrays.ts";
import { sortedRows } from "../math/sort.ts";
import { type Labels, tallyCodes } from "./tallies.ts";

export interface Split {
  /** Summed over the two sides and the missing values. */
  purity: number;
  /** The cut among numbers, or the code of the category that is set against the others. */
  at: number;
}

/** A later split must be better by this share, so that rounding never decides a tie. */
export const CLEARLY = 1 + 1e-12;

function squaresOf(classWeights: Float64Array): number {
  let sum = 0;
  for (let label = 0; label < classWeights.length; label++) {
    sum += classWeights[label] * classWeights[label];
  }
  return sum;
}

function purityOf(classWeights: Float64Array): number {
  return squaresOf(classWeights) / total(classWeights) || 0;
}

/** Sorts a number column once, and returns what finds its best cut under any weights. */
export function cutFinder(
  values: Float64Array,
  labels: Labels,
): (weights: Float64Array, classWeights: Float64Array) => Split {
  const rows = sortedRows(values);
  const sorted = gather(
    values,
    rows.subarray(0, rows.findLastIndex((row) => !Number.isNaN(values[row])) + 1),
  );
  const sortedLabels = gather(labels.ofRow, rows);
  return (weights, classWeights) => {
    const missing = zeros(labels.classCount);
    for (let place = sorted.length; place < rows.length; place++) {
      missing[sortedLabels[place]] += weights[rows[place]];
    }
    const present = zeros(labels.classCount);
    classWeights.forEach((weight, label) => present[label] = Math.max(0, weight - missing[label]));
    const { purity, at } = bestCut(sorted, sortedLabels, rows, weights, present);
    return { purity: (purity || purityOf(present)) + purityOf(missing), at };
  };
}

/** Moves the rows one by one from above the cut to below it, keeping each side's Σ wₖ². */
function bestCut(
  sorted: Float64Array,
  labels: Int32Array,
  rows: Int32Array,
  weights: Float64Array,
  classWeights: Float64Array,
): Split {
  const below = zeros(classWeights.length);
  const wholeWeight = total(classWeights);
  let squaresAbove = squaresOf(classWeights);
  let weightBelow = 0, squaresBelow = 0, toBeat = 0;
  let previous = -1, lower = -1, upper = -1;
  for (let place = 0; place < sorted.length; place++) {
    const weight = weights[rows[place]];
    if (weight === 0) continue;
    // Multiplied out, the test seldom passes and needs no division.
    const weightAbove = wholeWeight - weightBelow;
    const mayBeBest =
      squaresBelow * weightAbove + squaresAbove * weightBelow >= toBeat * weightBelow * weightAbove;
    if (mayBeBest && previous >= 0 && sorted[place] > sorted[previous]) {
      // A side's purity is at most its weight. Without that bound, rounding could swell a light one.
      const purity = squaresBelow / weightBelow + Math.min(squaresAbove / weightAbove, weightAbove);
      if (purity > toBeat) toBeat = purity * CLEARLY, lower = previous, upper = place;
    }
    previous = place;
    const label = labels[place];
    const moved = weight * (2 * below[label] + weight);
    squaresBelow += moved;
    squaresAbove += moved - 2 * weight * classWeights[label];
    below[label] += weight;
    weightBelow += weight;
  }
  const at = lower < 0 ? Number.MAX_VALUE : halfway(sorted[lower], sorted[upper]);
  return { purity: toBeat / CLEARLY, at };
}

/** A hair above, so that a value exactly halfway stays below the cut when the units change. */
function halfway(lower: number, upper: number): number {
  const cut = lower + (upper - lower) * (0.5 + 1e-9);
  return cut < upper ? cut : lower;
}

/** Returns what finds the best category to set against the others, under any weights. */
export function categoryFinder(
  codes: Int32Array,
  codeCount: number,
  labels: Labels,
): (weights: Float64Array, classWeights: Float64Array) => Split {
  const [own, others, missing] = times(3, () => zeros(labels.classCount));
  return (weights, classWeights) => {
    const { sums } = tallyCodes(codes, codeCount, labels, weights);
    for (let label = 0; label < own.length; label++) missing[label] = sums[label * codeCount];
    const best = { purity: 0, at: 0 };
    for (let code = 1; code < codeCount; code++) {
      for (let label = 0; label < own.length; label++) {
        own[label] = sums[label * codeCount + code];
        others[label] = Math.max(0, classWeights[label] - missing[label] - own[label]);
      }
      const purity = purityOf(own) + purityOf(others) + purityOf(missing);
      if (purity > best.purity * CLEARLY) Object.assign(best, { purity, at: code });
    }
    return best;
  };
}
