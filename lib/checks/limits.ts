import { counted, fail, withCommas } from "./errors.ts";

/** Sizes past which a job is refused at once, instead of running out of memory later. */
export const LIMITS = {
  classes: 1_000,
  columns: 20_000,
  /** Categories, or words, in one feature. */
  categories: 1_000_000,
  /** Different values in one column of a table. */
  distinctValues: 10_000_000,
  /** Rows × columns of a file read whole. */
  cells: 1_000_000_000,
  /** Cells that row objects leave out, where fewer than one in a hundred is there. */
  emptyCells: 2_000_000,
  /** A workbook is unpacked and parsed whole. */
  workbookBytes: 250_000_000,
  workbookCells: 20_000_000,
  /** Numbers in one model. At 25 characters each they fit in the longest string, so it can be saved. */
  parameters: 20_000_000,
  rounds: 10_000,
  repeats: 1_000,
  /** Characters in a CSV row that runs over several lines. */
  quotedLength: 16_000_000,
  /** Characters in one line of a file, or in a JSON document, which has to be parsed whole. */
  textLength: 250_000_000,
  /** Above this, a value's square times its weight could overflow. */
  magnitude: 1e100,
  weight: 1e15,
} as const;

/** Refuses `count` things named `noun`, found in `place`, when they are more than `limit`. */
export function checkLimit(
  place: string,
  count: number,
  noun: string,
  limit: number,
  remedy: string,
): void {
  if (count <= limit) return;
  const most = withCommas(limit);
  fail(`${place} has ${counted(count, noun, noun)}, past the limit of ${most}. ${remedy}`);
}
