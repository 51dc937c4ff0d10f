// Rows are scored a block at a time, so that the scores stay in the processor's cache.
import type { Cells } from "../data/features.ts";
import { times, zeros } from "../math/arrays.ts";
import type { Scores } from "../math/softmax.ts";

/** Calls `visit` for each block of rows, with room for its scores. */
export function forEachBlock(
  rowCount: number,
  classCount: number,
  featureCount: number,
  visit: (start: number, end: number, scores: Scores) => void,
): void {
  const fitting = Math.floor(2 ** 20 / (featureCount + classCount));
  const size = Math.min(rowCount, Math.max(256, Math.min(4096, fitting)));
  const room = newScores(classCount, size);
  for (let start = 0; start < rowCount; start += size) {
    const end = Math.min(start + size, rowCount);
    visit(start, end, end - start < size ? newScores(classCount, end - start) : room);
  }
}

export function newScores(classCount: number, rowCount: number): Scores {
  return times(classCount, () => zeros(rowCount));
}

export function sliceCells(cells: Cells, start: number, end: number): Cells {
  if (ArrayBuffer.isView(cells)) return cells.subarray(start, end);
  if (Array.isArray(cells)) return cells.slice(start, end);
  return { ...cells, starts: cells.starts.subarray(start, end + 1) };
}

/** As many cells of the same kind, all missing. */
export function missingLike(cells: Cells): Cells {
  if (cells instanceof Float64Array) return cells.map(() => NaN);
  if (cells instanceof Int32Array) return cells.map(() => 0);
  if (Array.isArray(cells)) return cells.map(() => null);
  return { ...cells, starts: cells.starts.map(() => 0) };
}

const spareCodes: Int32Array[] = [];

/** Room for codes that are used at once. All models share it, so a hundred need no more than one. */
export function roomForCodes(slot: number, length: number): Int32Array {
  if (spareCodes[slot]?.length !== length) spareCodes[slot] = new Int32Array(length);
  return spareCodes[slot];
}
