import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { rowsWhere, total } from "./arrays.ts";

const DEFAULT_SEED = 1;

/** A seeded source of random numbers: the same seed gives the same sequence everywhere. */
export class Random {
  readonly #generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number = DEFAULT_SEED) {
    this.#generator = xoroshiro128plus(seed);
    // Neighbouring seeds start with similar numbers until the state has been stirred.
    this.#generator.jump();
  }

  /** A number from 0 up to, but not including, 1. */
  next(): number {
    return (this.#generator.next() >>> 0) / 2 ** 32;
  }

  shuffle(items: Int32Array): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = Math.floor(this.next() * (last + 1));
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
  }
}

/** Each row's fold, from 1 up. Shuffled rows are dealt like cards, class after class. */
export function dealFolds(
  labels: Int32Array,
  classCount: number,
  foldCount: number,
  random: Random,
): Int32Array {
  const order = rowsWhere(labels.length, () => true);
  random.shuffle(order);
  const nextCard = new Int32Array(classCount + 1);
  for (const label of labels) nextCard[label + 1]++;
  for (let label = 1; label < classCount; label++) nextCard[label] += nextCard[label - 1];
  const foldOfRow = new Int32Array(labels.length);
  for (const row of order) foldOfRow[row] = nextCard[labels[row]]++ % foldCount + 1;
  return foldOfRow;
}

/** Draws rows with replacement, each in proportion to its weight, in constant time a draw. */
export class Resampler {
  readonly #random: Random;
  readonly #ends: Float64Array;
  readonly #firstRows: Int32Array;
  readonly #counts: Float64Array;

  constructor(rowCount: number, random: Random) {
    this.#random = random;
    this.#ends = new Float64Array(rowCount);
    this.#firstRows = new Int32Array(rowCount + 2);
    this.#counts = new Float64Array(rowCount);
  }

  /** How often each row came up in `draws` draws. The next call reuses the array. */
  counts(weights: Float64Array, draws: number): Float64Array {
    const ends = this.#ends;
    const firstRows = this.#firstRows.fill(0);
    const counts = this.#counts.fill(0);
    // The rows lie end to end on a line as long as their number. Knowing the first row at each
    // whole number leaves a draw only a step or two to search.
    const scale = weights.length / total(weights);
    let end = 0;
    for (let row = 0; row < weights.length; row++) {
      ends[row] = end += weights[row] * scale;
      firstRows[(end | 0) + 1] = row + 1;
    }
    for (let mark = 1; mark < firstRows.length; mark++) {
      firstRows[mark] = Math.max(firstRows[mark], firstRows[mark - 1]);
    }
    for (let draw = 0; draw < draws; draw++) {
      const point = this.#random.next() * end;
      let row = firstRows[point | 0];
      row += +(ends[row] <= point);
      while (ends[row] <= point) row++;
      counts[row]++;
    }
    return counts;
  }
}

/** Returns what draws a share of the rows by weight, and gives how often each came up. */
export function resampler(
  rowCount: number,
  share: number,
  seed?: number,
): (weights: Float64Array) => Float64Array {
  const sampler = new Resampler(rowCount, new Random(seed));
  return (weights) => sampler.counts(weights, Math.max(1, Math.round(share * rowCount)));
}
