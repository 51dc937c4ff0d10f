// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { fail } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { type Dialect, findDialect, standardised } from "./dialect.ts";
import { Grid, isBlank } from "./grid.ts";
import type { ReadOptions } from "./options.ts";
import { type Batch, countLineEnds, type Parser, type Piece } from "./parser.ts";

/** How much to see before deciding on the delimiter and the header. */
const SAMPLE_LINES = 50;

export class CsvParser implements Parser {
  readonly #options: ReadOptions;
  #dialect: Dialect | undefined;
  #grid: Grid | undefined;
  /** Text not yet parsed, such as a row whose quoted cell goes on in the next piece. */
  #pending = "";
  #pendingLine = 1;
  #lastTriedLength = 0;

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  push({ text, firstLine }: Piece): Batch | undefined {
    const skipped = (this.#options.skip ?? 0) - (firstLine - 1);
    if (skipped > 0) {
      this.#pending = text.split("\n").slice(skipped).join("\n");
      this.#pendingLine = this.#options.skip! + 1;
    } else this.#pending += text;
    // Waiting for twice the text each time keeps an unclosed quote from taking quadratic time.
    if (this.#pending.length < 2 * this.#lastTriedLength) return;
    if (this.#grid || countLineEnds(this.#pending) >= SAMPLE_LINES) return this.#parse(false);
    this.#lastTriedLength = this.#pending.length;
  }

  end(): Batch | undefined {
    return this.#parse(true);
  }

  #parse(isLast: boolean): Batch | undefined {
    if (this.#pending.trim() === "" && isLast) return;
    const dialect = this.#dialect ?? findDialect(this.#pending, this.#options);
    const { delimiter } = dialect;
    const text = standardised(this.#pending, dialect, isLast);
    const { data, errors, meta }: Papa.ParseResult<string[]> = new Papa.Parser({
      delimiter,
      newline: "\n",
      fastMode: false,
    }).parse(text, 0, true);

    const records: string[][] = [];
    const lines: number[] = [];
    const hasQuotes = text.includes('"');
    const brokenRecord = errors[0]?.row ?? Infinity;
    for (let index = 0; index < Math.min(data.length, brokenRecord); index++) {
      const record = data[index];
      if (!record.every(isBlank)) {
        records.push(record);
        lines.push(this.#pendingLine);
      }
      this.#pendingLine++;
      if (hasQuotes) { for (const cell of record) this.#pendingLine += countLineEnds(cell); }
    }
    this.#pending = text.slice(meta.cursor);
    this.#lastTriedLength = this.#pending.length;
    if (errors.length > 0 || this.#pending.length > (isLast ? 0 : LIMITS.quotedLength)) {
      fail(
        `Line ${this.#pendingLine} has an unclosed quote, or text after a closing one. Close it, ` +
          'and write a quote inside a quoted value twice: "". If quotes are only text in this ' +
          "file, pass quotes: false.",
      );
    }
    if (records.length === 0) return;
    this.#dialect = dialect;
    return (this.#grid ??= new Grid(this.#options, delimiter)).batchOf(records, lines);
  }
}
