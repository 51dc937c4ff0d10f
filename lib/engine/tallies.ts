// The loops that add up a column under row weights, class by class.
import type { WordCounts } from "../data/features.ts";
import { times, zeros } from "../math/arrays.ts";
import { mergeMoments, type Moments, momentsOf, NO_MOMENTS } from "../math/moments.ts";
import { ClassMatrix } from "./class_matrix.ts";

/** Rows of one class that lie close together in memory. */
interface Run {
  label: number;
  rows: Int32Array;
}

const RUN_SPAN = 4096;

/** The training rows' classes. */
export class Labels {
  #runs: Run[] | undefined;

  constructor(readonly ofRow: Int32Array, readonly classCount: number) {}

  /** All the rows, grouped so that a loop can keep one class's sums in registers. */
  get runs(): Run[] {
    if (this.#runs) return this.#runs;
    const { ofRow, classCount } = this;
    const grouped = new Int32Array(ofRow.length);
    const next = new Int32Array(classCount);
    const span = Math.max(RUN_SPAN, 64 * classCount);
    this.#runs = [];
    for (let start = 0; start < ofRow.length; start += span) {
      const end = Math.min(start + span, ofRow.length);
      next.fill(0);
      for (let row = start; row < end; row++) next[ofRow[row]]++;
      for (let label = 0, place = start; label < classCount; label++) {
        const size = next[label];
        if (size > 0) this.#runs.push({ label, rows: grouped.subarray(place, place + size) });
        next[label] = place;
        place += size;
      }
      for (let row = start; row < end; row++) grouped[next[ofRow[row]]++] = row;
    }
    return this.#runs;
  }

  classWeights(weights: Float64Array): Float64Array {
    const { ofRow } = this;
    const sums = zeros(this.classCount);
    for (let row = 0; row < ofRow.length; row++) sums[ofRow[row]] += weights[row];
    return sums;
  }
}

/** Sums the weights by class and code. Slot 0 collects the missing values. */
export function tallyCodes(
  codes: Int32Array,
  codeCount: number,
  { ofRow, classCount }: Labels,
  weights: Float64Array,
): ClassMatrix {
  const tally = new ClassMatrix(classCount, codeCount);
  const { sums } = tally;
  const add = (row: number): void => {
    sums[Math.imul(ofRow[row], codeCount) + codes[row] | 0] += weights[row];
  };
  // This is the busiest loop in the library, so it takes four rows to a turn. The odd rows go
  // first: with their loop behind it, V8 no longer hoists its checks and it runs half as long again.
  const odd = codes.length % 4;
  for (let row = 0; row < odd; row++) add(row);
  for (let row = odd; row < codes.length; row += 4) {
    add(row), add(row + 1), add(row + 2), add(row + 3);
  }
  return tally;
}

/** Sums the weights by class and word. A word counts at most `mostRepeats` times in a text. */
export function tallyWords(
  { starts, codes, counts }: WordCounts,
  codeCount: number,
  { ofRow, classCount }: Labels,
  weights: Float64Array,
  mostRepeats: number,
): ClassMatrix {
  const tally = new ClassMatrix(classCount, codeCount);
  const { sums } = tally;
  for (let row = 0; row < weights.length; row++) {
    const offset = ofRow[row] * codeCount;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      sums[offset + codes[entry]] += weights[row] * Math.min(counts[entry], mostRepeats);
    }
  }
  return tally;
}

/** Each class's weight, mean and spread, skipping missing values. */
export function tallyMoments(
  values: Float64Array,
  labels: Labels,
  weights: Float64Array,
): Moments[] {
  const byClass = times(labels.classCount, () => NO_MOMENTS);
  for (const { label, rows } of labels.runs) {
    byClass[label] = mergeMoments(byClass[label], momentsOf(values, weights, rows));
  }
  return byClass;
}

const HASH_BITS = 11;
const hashed = new Float64Array(2 ** HASH_BITS);

/**
 * The different values of the rows that have weight, in ascending order, or nothing as soon as there
 * are more than `most`, which may be a few hundred.
 */
export function fewValues(
  values: Float64Array,
  most: number,
  weights?: Float64Array,
): number[] | undefined {
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const [places, found] = [hashed.fill(NaN), [] as number[]];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let place = Math.imul(halves[2 * row] ^ halves[2 * row + 1], 0x9e3779b1) >>> 32 - HASH_BITS;
    if (places[place] === value || Number.isNaN(value) || weights?.[row] === 0) continue;
    // −0 equals 0 but has other bits, so both look from 0's place.
    if (value === 0) place = 0;
    while (places[place] !== value && !Number.isNaN(places[place])) {
      place = (place + 1) % places.length;
    }
    if (places[place] !== value && found.push(places[place] = value + 0) > most) return;
  }
  return found.sort((a, b) => a - b);
}
