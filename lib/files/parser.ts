import type { DecimalMark } from "../data/numerals.ts";

/** Some of a file's text: whole lines, each ended by "\n". */
export interface Piece {
  text: string;
  firstLine: number;
  /** How much of the file has been read, from 0 to 1. */
  share: number;
}

/** Some of a file's rows. A record may lack the last names, when those came later in the file. */
export interface Batch {
  names: readonly string[];
  records: unknown[][];
  /** The line on which each record starts. */
  lines: number[];
  /** What `lines` count, where that is not lines. */
  unit?: string;
  /** Present where all cells are text: the decimal mark that the file seems to use. */
  decimal?: DecimalMark;
  /** Present where the file has types, and its texts are exact: the columns of categories. */
  declared?: ReadonlySet<string>;
  /** Columns that the header left without a name. */
  unnamed?: readonly string[];
}

/** Turns one format's text into rows, a piece at a time. */
export interface Parser {
  push(piece: Piece): Batch | undefined;
  end(): Batch | undefined;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
