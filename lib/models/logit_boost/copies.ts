// Decides what counts as one observation. Copies of a row are one, with more weight, so that they
// cannot vouch for each other from both sides of a split. Rows that agree by chance, as most do in
// a table of a few categories, are one each. Only the pooled weights decide which is which.
import type { Cells } from "../../data/features.ts";
import { countCodes } from "../../data/summary.ts";
import { firstAlike } from "../../engine/patterns.ts";
import type { Labels } from "../../engine/tallies.ts";
import { gather, rowsWhere, total, withRoom } from "../../math/arrays.ts";
import type { Layout } from "./layout.ts";
import { CHANCE } from "./tuning.ts";

export interface Observations {
  rows: Int32Array;
  /** Scaled to count for as much as they tell, so equal weights are all 1. */
  weights: Float64Array;
}

export class Copies {
  readonly #labels: Labels;
  /** For each row, the first with the same cells, and the first with the same label too. */
  readonly #patterns: Int32Array;
  readonly #originals: Int32Array;

  constructor(columns: readonly Cells[], labels: Labels) {
    this.#labels = labels;
    this.#patterns = firstAlike(columns, labels.ofRow.length);
    this.#originals = firstAlike([this.#patterns, labels.ofRow], labels.ofRow.length);
  }

  /** The weights, with each row's moved to the first of its kind. */
  pooled(weights: Float64Array, firsts: Int32Array = this.#originals): Float64Array {
    const sums = new Float64Array(weights.length);
    for (let row = 0; row < weights.length; row++) sums[firsts[row]] += weights[row];
    return sums;
  }

  /** `exact` is every column's table, if all the values have cells of their own. */
  observations(given: Float64Array, exact: Layout[] | undefined): Observations {
    const { ofRow, classCount } = this.#labels;
    const [own, ofPattern] = [this.pooled(given), this.pooled(given, this.#patterns)];
    const originals = rowsWhere(own.length, (row) => own[row] > 0);
    const classWeights = this.#labels.classWeights(own);
    const heavy = countCodes(gather(ofRow, originals), classCount)
      .map((count, label) => CHANCE.heaviness * classWeights[label] / Math.sqrt(count));
    const fullness = exact && fullnessOf(ofPattern, exact);
    const whole = total(classWeights);
    const unit = Math.max(1, whole / CHANCE.mostObservations);

    let [rows, weights] = [new Int32Array(originals.length), new Float64Array(originals.length)];
    let [count, squares] = [0, 0];
    for (const row of originals) {
      const pattern = this.#patterns[row];
      const hasOtherLabels = ofPattern[pattern] > own[row];
      const isChance = hasOtherLabels || own[row] > heavy[ofRow[row]] ||
        (fullness?.[pattern] ?? 0) > CHANCE.fullness;
      const pieces = isChance ? Math.max(1, Math.round(own[row] / unit)) : 1;
      const share = own[row] / pieces / whole;
      rows = withRoom(rows, count + pieces);
      weights = withRoom(weights, count + pieces);
      for (let piece = 0; piece < pieces; piece++, count++) {
        rows[count] = row;
        weights[count] = share;
      }
      squares += pieces * share * share;
    }
    return {
      rows: rows.subarray(0, count),
      weights: weights.subarray(0, count).map((share) => share / squares),
    };
  }
}

/** For each pattern with weight, how many would be like it if the columns were unrelated. */
function fullnessOf(ofPattern: Float64Array, singles: Layout[]): Float64Array {
  const patterns = rowsWhere(ofPattern.length, (row) => ofPattern[row] > 0);
  const fullness = new Float64Array(ofPattern.length).fill(patterns.length);
  for (const { codes, cellCount } of singles) {
    const own = gather(codes as Int32Array, patterns);
    const counts = countCodes(own, cellCount);
    for (let at = 0; at < own.length; at++) fullness[patterns[at]] *= counts[own[at]] / own.length;
  }
  return fullness;
}
