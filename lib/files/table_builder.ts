import { checkLimit, LIMITS } from "../checks/limits.ts";
import type { Column } from "../data/column.ts";
import { ColumnBuilder } from "../data/column_builder.ts";
import { asWritten } from "../data/dictionary.ts";
import { unescapeFormula } from "../data/write_csv.ts";
import type { ReadOptions } from "./options.ts";
import type { Batch } from "./parser.ts";
import { TextColumnBuilder } from "./text_column.ts";

/** Turns a file's batches into columns as they come. It judges nothing. */
export class TableBuilder {
  rowCount = 0;
  /** What the latest batch says of the file. */
  about: Omit<Batch, "records" | "lines"> = { names: [] };
  readonly #builders: (TextColumnBuilder | ColumnBuilder)[] = [];
  /** The rows at which the gap between row and line number changes, and the gap from there on. */
  readonly #lineGaps: { rows: number[]; gaps: number[] } = { rows: [], gaps: [] };

  constructor(readonly options: ReadOptions) {}

  /** `share` is how much of the whole has now been seen, so that columns need not grow twice. */
  add({ records, lines, ...about }: Batch, share: number): void {
    const { names } = this.about = about;
    const needed = this.rowCount + records.length;
    const room = Math.ceil(Math.min(1.2 * needed / share, LIMITS.cells / names.length)) || needed;
    const cells = names.length * needed;
    checkLimit("The table", cells, "cells", LIMITS.cells, "Read it in pieces with readChunks.");
    const column = new Array<unknown>(records.length);
    names.forEach((name, position) => {
      for (let row = 0; row < records.length; row++) column[row] = records[row][position];
      (this.#builders[position] ??= this.#newBuilder(name)).add(column, room);
    });
    const { rows, gaps } = this.#lineGaps;
    for (const line of lines) {
      if (line - this.rowCount !== gaps[gaps.length - 1]) {
        rows.push(this.rowCount);
        gaps.push(line - this.rowCount);
      }
      this.rowCount++;
    }
  }

  #newBuilder(name: string): TextColumnBuilder | ColumnBuilder {
    const { decimal, declared } = this.about;
    const missing = new Set(this.options.missing);
    const clean = (cell: string): string | null => {
      const text = (decimal ? unescapeFormula(cell.trim()) : cell).trim();
      return text === "" || text === "?" || missing.has(text) ? null : text;
    };
    if (decimal && !this.#isDeclared(name)) {
      return new TextColumnBuilder(decimal, clean, missing.size > 0);
    }
    // A JSON column may first appear far down the file. It is missing in the rows above.
    return new ColumnBuilder(declared ? (text) => text : clean).add(new Array(this.rowCount));
  }

  #isDeclared(name: string): boolean | undefined {
    return this.about.declared?.has(name) || this.options.categorical?.includes(name);
  }

  lineOf(row: number): number {
    const { rows, gaps } = this.#lineGaps;
    let [low, high] = [0, rows.length];
    while (high - low > 1) {
      const middle = low + high >> 1;
      if (rows[middle] <= row) low = middle;
      else high = middle;
    }
    return row + gaps[low];
  }

  /** Call it once. */
  finish(): Map<string, Column> {
    return new Map(this.about.names.map((name, at) => {
      const column = this.#builders[at].finish();
      return [name, this.#isDeclared(name) ? { ...asWritten(column), declared: true } : column];
    }));
  }
}
