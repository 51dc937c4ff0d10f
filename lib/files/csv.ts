// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { counted, fail } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import type { DecimalMark } from "../data/numerals.ts";
import { checkColumnNames } from "../data/source.ts";
import { filledWidth, findDelimiter, findLayout, isBlank, type Layout } from "./csv_layout.ts";
import { repeatsHeader, withoutSpacesBeforeQuotes } from "./csv_layout.ts";
import type { ReadOptions } from "./options.ts";
import { type Batch, countLineEnds, type Parser, type Piece } from "./parser.ts";

/** How much to see before deciding on the delimiter and the header. */
const SAMPLE_LINES = 50;

export class CsvParser implements Parser {
  readonly #options: ReadOptions;
  #delimiter: string | undefined;
  #layout: Layout | undefined;
  /** Text not yet parsed, such as a row whose quoted cell goes on in the next piece. */
  #pending = "";
  #pendingLine = 1;
  #lastTriedLength = 0;

  constructor(options: ReadOptions) {
    this.#options = options;
    this.#delimiter = options.delimiter;
  }

  get likelyDecimal(): DecimalMark {
    return this.#delimiter === ";" ? "," : ".";
  }

  get unnamed(): readonly string[] {
    return this.#layout?.unnamed ?? [];
  }

  push({ text, firstLine }: Piece): Batch | undefined {
    const skipped = (this.#options.skip ?? 0) - (firstLine - 1);
    if (skipped > 0) {
      this.#pending = text.split("\n").slice(skipped).join("\n");
      this.#pendingLine = this.#options.skip! + 1;
    } else this.#pending += text;
    // Waiting for twice the text each time keeps an unclosed quote from taking quadratic time.
    if (this.#pending.length < 2 * this.#lastTriedLength) return;
    if (this.#layout || countLineEnds(this.#pending) >= SAMPLE_LINES) return this.#parse(false);
    this.#lastTriedLength = this.#pending.length;
  }

  end(): Batch | undefined {
    return this.#parse(true);
  }

  #parse(isLast: boolean): Batch | undefined {
    if (this.#pending.trim() === "" && isLast) return;
    const delimiter = this.#delimiter ?? findDelimiter(this.#pending);
    const text = withoutSpacesBeforeQuotes(this.#pending, delimiter);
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
        `Line ${this.#pendingLine} has an unclosed quote, or text after a closing one. ` +
          'Close it, and write a quote inside a quoted value twice: "".',
      );
    }
    if (records.length === 0) return;
    this.#delimiter = delimiter;
    return this.#asBatch(records, lines);
  }

  #asBatch(records: string[][], lines: number[]): Batch {
    let first = 0;
    if (!this.#layout) {
      this.#layout = findLayout(records, lines, this.#options);
      checkColumnNames(this.#layout.names, "The header");
      first = this.#layout.firstRecord;
    }
    const { names } = this.#layout;
    const batch: Batch = { names, records: [], lines: [] };
    for (let index = first; index < records.length; index++) {
      const record = records[index];
      if (record.length !== names.length) this.#checkWidth(record, lines[index]);
      if ((this.#options.header ?? true) === true && repeatsHeader(record, names)) continue;
      batch.records.push(record);
      batch.lines.push(lines[index]);
    }
    return batch;
  }

  #checkWidth(record: string[], line: number): void {
    const { names, unnamed } = this.#layout!;
    const width = names.length;
    if (record.length > width && filledWidth(record) <= width) return;
    // A header may trail off into empty cells that the rows do not have.
    const lacking = names.slice(record.length);
    if (
      lacking.length > 0 && this.#options.header !== false &&
      lacking.every((name) => unnamed.includes(name))
    ) {
      return void record.push(...lacking.fill(""));
    }
    const remedy = record.length > width
      ? `Put quotes around any value that holds ${JSON.stringify(this.#delimiter)}`
      : "Add the missing values, as empty cells if they are unknown";
    fail(
      `Line ${line} has ${counted(record.length, "value")}, but there are ` +
        `${counted(width, "column")}. ${remedy}. If a title was taken for the header, pass skip.`,
    );
  }
}
