import { extent, times } from "./arrays.ts";

export function clamp(value: number, least: number, most: number): number {
  return value > least ? (value < most ? value : most) : least;
}

/** Evenly spaced marks across some cuts: a value's mark nearly always tells its bin at once. */
interface Ruler {
  /** The cuts, and then Infinity to end every search. */
  ends: Float64Array;
  /** For each mark, how many cuts lie before it. */
  cutsBefore: Int32Array;
  marksPerUnit: number;
}

function markOf(distance: number, marksPerUnit: number, cutsBefore: Int32Array): number {
  return clamp(distance * marksPerUnit, 0, cutsBefore.length - 2) | 0;
}

/** Narrows the cuts from `low` up to `high` down to the one that decides the value's bin. */
function search(ends: Float64Array, value: number, low: number, high: number): number {
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (ends[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function cutsBelow(
  value: number,
  ends: Float64Array,
  cutsBefore: Int32Array,
  marksPerUnit: number,
): number {
  const mark = markOf(value - ends[0], marksPerUnit, cutsBefore);
  const low = cutsBefore[mark];
  const high = cutsBefore[mark + 1];
  const deciding = high - low > 1 ? search(ends, value, low, high) : low;
  return deciding + +(ends[deciding] < value);
}

/** Finds which of the intervals between ascending cuts a number falls in. */
export class Bins {
  readonly #ruler: Ruler;

  constructor(readonly cuts: readonly number[]) {
    const ends = new Float64Array(cuts.length + 1).fill(Infinity);
    ends.set(cuts);
    // A skewed column crowds its cuts together, so a short list gets more marks for each.
    const marks = clamp(1024, 8 * cuts.length, 32 * cuts.length);
    const cutsBefore = new Int32Array(marks + 2);
    const density = marks / (cuts[cuts.length - 1] - cuts[0]);
    const marksPerUnit = Number.isFinite(density) ? density : 0;
    for (const cut of cuts) cutsBefore[markOf(cut - cuts[0], marksPerUnit, cutsBefore) + 1]++;
    for (let mark = 1; mark < cutsBefore.length; mark++) cutsBefore[mark] += cutsBefore[mark - 1];
    this.#ruler = { ends, cutsBefore, marksPerUnit };
  }

  /** How many cuts lie below `value`. A value on a cut belongs to the lower bin. */
  indexOf(value: number): number {
    const { ends, cutsBefore, marksPerUnit } = this.#ruler;
    return cutsBelow(value, ends, cutsBefore, marksPerUnit);
  }

  /** Each value's bin as a category code: 1 for the lowest bin, and 0 for NaN. */
  codesOf(values: Float64Array, codes: Int32Array = new Int32Array(values.length)): Int32Array {
    const { ends, cutsBefore, marksPerUnit } = this.#ruler;
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      codes[row] = Number.isNaN(value) ? 0 : cutsBelow(value, ends, cutsBefore, marksPerUnit) + 1;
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
