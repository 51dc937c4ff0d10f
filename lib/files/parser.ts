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
}

/** Turns one format's text into rows, a piece at a time. */
export interface Parser {
  push(piece: Piece): Batch | undefined;
  end(): Batch | undefined;
  /** Present where cells are text that may spell numbers: the decimal mark that is more likely. */
  readonly likelyDecimal?: DecimalMark;
  /** Columns that the file itself declares to be categories. */
  readonly declared?: ReadonlySet<string>;
  /** Columns that the header left without a name, to be dropped if they hold nothing. */
  readonly unnamed?: readonly string[];
  /** What a batch's `lines` count, where that is not lines. */
  readonly unit?: string;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
