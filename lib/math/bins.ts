import { extent, times } from "./arrays.ts";

const MARKS_PER_CUT = 8;

export function clamp(value: number, least: number, most: number): number {
  return value > least ? (value < most ? value : most) : least;
}

/** Finds which of the intervals between ascending cuts a number falls in. */
export class Bins {
  /** The cuts, and then Infinity to end every search. */
  readonly #ends: Float64Array;
  /** For evenly spaced marks across the cuts, how many cuts lie before each. */
  readonly #cutsBefore: Int32Array;
  readonly #marksPerUnit: number;

  constructor(readonly cuts: readonly number[]) {
    this.#ends = new Float64Array(cuts.length + 1).fill(Infinity);
    this.#ends.set(cuts);
    this.#cutsBefore = new Int32Array(cuts.length * MARKS_PER_CUT + 2);
    const marksPerUnit = cuts.length * MARKS_PER_CUT / (cuts[cuts.length - 1] - cuts[0]);
    this.#marksPerUnit = Number.isFinite(marksPerUnit) ? marksPerUnit : 0;
    for (const cut of cuts) this.#cutsBefore[this.#markOf(cut) + 1]++;
    for (let mark = 1; mark < this.#cutsBefore.length; mark++) {
      this.#cutsBefore[mark] += this.#cutsBefore[mark - 1];
    }
  }

  #markOf(value: number): number {
    const mark = (value - this.#ends[0]) * this.#marksPerUnit;
    return clamp(mark, 0, this.#cutsBefore.length - 2) | 0;
  }

  /** How many cuts lie below `value`. A value on a cut belongs to the lower bin. */
  indexOf(value: number): number {
    const mark = this.#markOf(value);
    let low = this.#cutsBefore[mark];
    let high = this.#cutsBefore[mark + 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.#ends[middle] < value) low = middle + 1;
      else high = middle;
    }
    return low + +(this.#ends[low] < value);
  }

  /** Each value's bin as a category code: 1 for the lowest bin, and 0 for NaN. */
  codesOf(values: Float64Array, codes: Int32Array = new Int32Array(values.length)): Int32Array {
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      codes[row] = Number.isNaN(value) ? 0 : this.indexOf(value) + 1;
    }
    return codes;
  }
}

/** A cut between two neighbouring values. */
export function cutBetween(lower: number, upper: number): number {
  // Just above halfway, so that a value exactly halfway stays in one bin when the units change.
  const cut = lower + (upper - lower) * 0.500_031;
  return cut < upper ? cut : lower;
}

export function cutsBetween(points: readonly number[]): number[] {
  return times(points.length - 1, (index) => cutBetween(points[index], points[index + 1]));
}

/** A prime, so that the edges of the buckets miss round values. */
const BUCKETS = 16_381;

/**
 * The different values in ascending order, without NaN. A long column is thinned, in place of a
 * slow sort, to the smallest value in each 16,381st of its range.
 */
export function distinctValues(values: Float64Array): Float64Array {
  const sorted = (values.length > BUCKETS && thinned(values)) || values.slice().sort();
  let count = 0;
  for (let index = 0; index < sorted.length && !Number.isNaN(sorted[index]); index++) {
    // Adding 0 turns −0 into 0.
    if (count === 0 || sorted[index] !== sorted[count - 1]) sorted[count++] = sorted[index] + 0;
  }
  return sorted.subarray(0, count);
}

/** Gives up when outliers have squeezed different values into a few buckets. */
function thinned(values: Float64Array): Float64Array | undefined {
  const [least, greatest] = extent(values);
  const scale = (BUCKETS - 0.5) / (greatest - least);
  const smallest = new Float64Array(BUCKETS).fill(Infinity);
  let lostValues = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    const bucket = (value - least) * scale | 0;
    const held = smallest[bucket];
    if (Number.isNaN(value)) continue;
    lostValues |= +(held < Infinity) & +(value !== held);
    smallest[bucket] = Math.min(held, value);
  }
  let kept = 0;
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    smallest[kept] = smallest[bucket];
    kept += +(smallest[bucket] < Infinity);
  }
  return lostValues && kept < BUCKETS / 8 ? undefined : smallest.subarray(0, kept);
}

/** About `most` of the ascending values, spread both by rank and by distance. */
export function landmarks(sorted: Float64Array, most: number): number[] {
  if (sorted.length <= most) return Array.from(sorted);
  const rankStep = 2 * sorted.length / most;
  const distanceStep = 2.000_031 * (sorted[sorted.length - 1] - sorted[0]) / most;
  const kept = [sorted[0]];
  for (let rank = 1, keptRank = 0; rank < sorted.length; rank++) {
    const isFar = rank - keptRank >= rankStep || sorted[rank] - sorted[keptRank] >= distanceStep;
    if (isFar || rank === sorted.length - 1) kept.push(sorted[keptRank = rank]);
  }
  return kept;
}
