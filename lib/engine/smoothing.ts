// The loops that turn the pull on a table's cells into a step. See contests.ts for their layout.
import { withRoom } from "../math/arrays.ts";

/** One side of a table. Its first `ordered` cells are neighbours, and the others have none. */
export interface Side {
  length: number;
  ordered: number;
}

/** A table's cells from 1 up, row by row. A single column's table is one cell wide. */
export interface Grid {
  down: Side;
  across: Side;
  cellCount: number;
}

/** One degree of detail in a step. */
export interface Scale {
  /** Evidence fades by a factor of e over this share of an ordered side. */
  reach: number;
  /** The chi-squared that a cell's evidence must pass before the cell moves. */
  bar: number;
  /** Whether the bar is divided by the spikes that pass it: the more do, the less it is chance. */
  yields?: boolean;
  /** Weight that pulls neither way. */
  damping: number;
  /** Multiplies the move: what passes a high bar need not creep. Default 1. */
  haste?: number;
}

/**
 * Along each of some lines of cells, adds to each cell all the others, fading with every step away.
 * The lines advance together, so that the processor need not wait for each sum before the next.
 */
function blur(
  sums: Float64Array,
  first: number,
  count: number,
  stride: number,
  lineCount: number,
  gap: number,
  fade: number,
): void {
  const [last, span, kept] = [first + (count - 1) * stride, lineCount * gap, 1 - fade * fade];
  for (let start = first + stride; start <= last; start += stride) {
    for (let at = start; at < start + span; at = at + gap | 0) {
      sums[at] += fade * sums[at - stride | 0];
    }
  }
  for (let start = last - stride; start >= first; start -= stride) {
    for (let at = start; at < start + span; at = at + gap | 0) {
      sums[at] = kept * sums[at] + fade * sums[at + stride | 0];
    }
  }
}

function blurGrid(sums: Float64Array, runCount: number, grid: Grid, reach: number): void {
  const { down, across, cellCount } = grid;
  const [fadeDown, fadeAcross] = [down, across].map(({ ordered }) =>
    Math.exp(-1 / (reach * ordered))
  );
  if (across.length === 1) return blur(sums, 1, down.ordered, 1, runCount, cellCount, fadeDown);
  for (let first = 1; first < runCount * cellCount; first += cellCount) {
    blur(sums, first, down.ordered, across.length, across.length, 1, fadeDown);
    blur(sums, first, across.ordered, 1, down.length, across.length, fadeAcross);
  }
}

/** How often the cells that pass the bar change direction. One jump makes them do so once. */
function passing(pull: Float64Array, size: number, { bar, damping }: Scale): number {
  let [runs, lastSign] = [0, 0];
  for (let at = 0; at < size; at++) {
    const gap = pull[size + at] - pull[at];
    if (2 * gap * gap <= bar * (pull[size + at] + pull[at] + damping)) continue;
    runs += +(Math.sign(gap) !== lastSign);
    lastSign = Math.sign(gap);
  }
  return runs - 1;
}

/** What a step would gain, as a chi-squared, and how much of that chance alone would give. */
export interface Prospect {
  gain: number;
  chance: number;
}

/** Makes damped Newton steps on log loss, in which neighbouring cells share their evidence. */
export class Smoother {
  #blurred = new Float64Array(0);
  #step = new Float64Array(0);

  constructor(readonly scoreCount: number) {}

  #blur(pull: Float64Array, grid: Grid, reach: number): Float64Array {
    if (reach === 0 || grid.down.ordered + grid.across.ordered === 0) return pull;
    const length = 2 * this.scoreCount * grid.cellCount;
    const sums = this.#blurred = withRoom(this.#blurred, length);
    sums.set(pull.subarray(0, length));
    blurGrid(sums, 2 * this.scoreCount, grid, reach);
    return sums;
  }

  /** Each scale answers what those before it left of the pull. The next step reuses the array. */
  step(
    pull: Float64Array,
    grid: Grid,
    scales: readonly Scale[],
  ): Prospect & { step: Float64Array } {
    const size = this.scoreCount * grid.cellCount;
    const step = (this.#step = withRoom(this.#step, size)).subarray(0, size).fill(0);
    let [gain, chance] = [0, 0];
    for (const scale of scales) {
      const { reach, damping, haste = 1 } = scale;
      const sums = this.#blur(pull, grid, reach);
      const bar = scale.bar /
        (scale.yields ? Math.max(1, passing(sums, size, scale) / this.scoreCount) : 1);
      for (let at = 0; at < size; at++) {
        const gap = sums[size + at] - sums[at];
        const weight = sums[size + at] + sums[at] + damping;
        const excess = gap * gap - bar * weight / 2;
        if (excess < 1e-100) continue;
        const perGap = excess / (gap * gap * weight);
        const move = perGap * gap;
        const [lower, higher] = [pull[at], pull[size + at]];
        step[at] += haste * move;
        gain += 2 * move * (higher - lower);
        chance += perGap * (higher + lower);
        pull[at] = lower + move * (higher + lower) / 2;
        pull[size + at] = higher - move * (higher + lower) / 2;
      }
    }
    return { step, gain, chance };
  }
}
