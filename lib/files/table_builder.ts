import { fail, positionOf, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { type Column, type Fault, findExtreme } from "../data/column.ts";
import { ColumnBuilder } from "../data/column_builder.ts";
import { asCategories, decodeNumbers } from "../data/dictionary.ts";
import { isMissingWord, parseNumeral } from "../data/numerals.ts";
import { findCaseClash, findStrayWord, findTotalsRow } from "../data/suspects.ts";
import { type Table, tableOf } from "../data/table.ts";
import type { ReadOptions } from "./options.ts";
import type { Batch, Parser } from "./parser.ts";
import { TextColumnBuilder } from "./text_column.ts";

/** JSON often has its numbers in quotes. A few whole ones are more likely to be categories. */
function asMeasurements(column: Column): Column | undefined {
  if (column.kind === "number" || column.fault) return;
  const texts = column.categories.map(String);
  if (texts.some((text) => Number.isNaN(parseNumeral(text)) && !isMissingWord(text))) return;
  const numbers = texts.map((text) => parseNumeral(text));
  if (numbers.length <= 10 && !numbers.some((number) => number % 1)) return;
  const values = decodeNumbers(column.codes, numbers);
  return { kind: "number", values, fault: findExtreme(values) };
}

/** Encodes a file's batches as they come, and checks each column at the end. */
export class TableBuilder {
  rowCount = 0;
  readonly #parser: Parser;
  readonly #options: ReadOptions;
  readonly #keptAsText: readonly string[];
  #names: readonly string[] = [];
  readonly #builders: (TextColumnBuilder | ColumnBuilder)[] = [];
  /** The rows at which the gap between row and line number changes, and the gap from there on. */
  readonly #lineGaps: { rows: number[]; gaps: number[] } = { rows: [], gaps: [] };

  /** `misjudged` names the columns that an earlier pass wrongly took for numbers. */
  constructor(parser: Parser, options: ReadOptions, misjudged: readonly string[] = []) {
    this.#parser = parser;
    this.#options = options;
    this.#keptAsText = [...misjudged, ...options.categorical ?? []];
  }

  get misjudged(): string[] {
    return this.#names.filter((_, index) => {
      const builder = this.#builders[index];
      return builder instanceof TextColumnBuilder && builder.wasMisjudged;
    });
  }

  /** `share` is how much of the whole has now been seen, so that columns need not grow twice. */
  add({ names, records, lines }: Batch, share: number): void {
    const needed = this.rowCount + records.length;
    const room = Math.ceil(Math.min(1.2 * needed / share, LIMITS.cells / names.length)) ||
      undefined;
    const cells = names.length * needed;
    checkLimit("The table", cells, "cells", LIMITS.cells, "Read it in pieces with readChunks.");
    this.#names = names;
    names.forEach((name, position) => {
      const builder = this.#builders[position] ??= this.#newBuilder(name);
      if (builder instanceof TextColumnBuilder) builder.add(records as string[][], position, room);
      else builder.add(records.map((record) => record[position]), room);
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
    const { likelyDecimal } = this.#parser;
    // A JSON column may first appear far down the file. It is missing in the rows above.
    if (!likelyDecimal) return new ColumnBuilder().add(new Array(this.rowCount));
    const { missing, decimal } = this.#options;
    const rules = { missing: new Set(missing), decimal, likelyDecimal };
    return new TextColumnBuilder(rules, this.#keptAsText.includes(name));
  }

  finish(): Table {
    if (this.rowCount === 0 || this.#names.length === 0) {
      fail("It has no rows of data. Add them, or check that this is the right file.");
    }
    const { categorical = [] } = this.#options;
    for (const name of categorical) positionOf(name, this.#names, "column");
    const certainMarks = new Set(this.#builders.flatMap((builder, index) => {
      const isOpen = builder instanceof TextColumnBuilder &&
        !categorical.includes(this.#names[index]);
      const marks = isOpen ? builder.marksThatFit() : [];
      return marks.length === 1 ? marks : [];
    }));
    const [fileMark] = certainMarks.size === 1 ? certainMarks : [];

    const columns = this.#builders.map((builder, index): Column => {
      const name = this.#names[index];
      if (categorical.includes(name) || this.#parser.declared?.has(name)) {
        const column = "finishAsText" in builder ? builder.finishAsText() : builder.finish();
        return { ...asCategories(column), declared: true };
      }
      const column = builder.finish(fileMark);
      if (!("kind" in column)) this.#failAt(name, column);
      const numbers = builder instanceof ColumnBuilder && asMeasurements(column);
      if (numbers) return numbers;
      const suspect = column.kind === "category" &&
        (findStrayWord(column) ?? findCaseClash(column));
      if (!suspect) return column;
      const remedy = `or pass categorical: [${quote(name)}] to keep the column as it is written`;
      this.#failAt(name, { ...suspect, problem: `${suspect.problem}, ${remedy}` });
    });
    const totalsAt = findTotalsRow(columns, this.rowCount);
    if (totalsAt >= 0) {
      const problem = "starts a row that adds up the rows above it. Remove that row";
      this.#failAt(this.#names[totalsAt], { row: this.rowCount - 1, problem });
    }
    const isKept = columns.map((column, index) =>
      column.kind === "number" || column.categories.length > 0 ||
      !this.#parser.unnamed?.includes(this.#names[index])
    );
    return tableOf(
      this.#names.filter((_, at) => isKept[at]),
      columns.filter((_, at) => isKept[at]),
    );
  }

  #failAt(name: string, { row, problem }: Fault): never {
    const { rows, gaps } = this.#lineGaps;
    const line = row + gaps[rows.findLastIndex((from) => from <= row)];
    fail(`Column ${quote(name)}, ${this.#parser.unit ?? "line"} ${line} ${problem}.`);
  }
}
