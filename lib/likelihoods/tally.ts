import { times, zeros } from "../math/arrays.ts";

/** Rows of one class that lie close together in memory. */
export interface Run {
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

const NO_POINTS: readonly number[] = [];

/** What a column's rows add up to: the same number of slots for each class, with no smoothing. */
export class Tally {
  constructor(
    readonly classCount: number,
    readonly slotCount: number,
    /** The places on the number line that the slots refer to, if any. */
    readonly points: readonly number[] = NO_POINTS,
    /** The first class's slots, then the second's, and so on. */
    readonly sums: Float64Array = zeros(classCount * slotCount),
  ) {}

  of(label: number): Float64Array {
    return this.sums.subarray(label * this.slotCount, (label + 1) * this.slotCount);
  }

  copy(): Tally {
    const copy = new Tally(this.classCount, this.slotCount, this.points);
    copy.sums.set(this.sums);
    return copy;
  }

  byClass<Result>(convert: (slots: Float64Array, label: number) => Result): Result[] {
    return times(this.classCount, (label) => convert(this.of(label), label));
  }

  /** Each slot's sum over the classes. */
  pooled(): Float64Array {
    const pooled = zeros(this.slotCount);
    this.sums.forEach((sum, index) => pooled[index % this.slotCount] += sum);
    return pooled;
  }

  /** The same sums within a larger tally: `classPlaces[label]` is where each class goes. */
  movedInto(larger: Tally, classPlaces: number[], slotPlace: (slot: number) => number): Tally {
    this.byClass((slots, label) => {
      const target = larger.of(classPlaces[label]);
      slots.forEach((sum, slot) => target[slotPlace(slot)] += sum);
    });
    return larger;
  }
}

/** Sums the weights by class and code. Slot 0 collects the missing values. */
export function tallyCodes(
  codes: Int32Array,
  codeCount: number,
  { ofRow, classCount }: Labels,
  weights: Float64Array,
  points?: readonly number[],
): Tally {
  const tally = new Tally(classCount, codeCount, points);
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
