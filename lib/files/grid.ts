// Finds the titles and the header in rows of text, from a CSV file or a workbook.
import { mode } from "simple-statistics";
import { counted, fail, quote, quoteList } from "../checks/errors.ts";
import { type DecimalMark, isMissingWord, parseNumeral } from "../data/numerals.ts";
import { checkColumnNames } from "../data/source.ts";
import { unescapeFormula } from "../data/write_csv.ts";
import { notify } from "../display/displayable.ts";
import type { ReadOptions } from "./options.ts";
import type { Batch } from "./parser.ts";

export const SAMPLE_ROWS = 200;

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** The number of cells up to the last that holds anything. */
function filledWidth(record: string[]): number {
  return record.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/** The most common width. On a tie the larger, since titles and broken rows are short. */
export function usualOf(widths: number[]): number {
  return widths.length > 0 ? -mode(widths.map((width) => -width)) : 0;
}

/** Takes a file's records that are not blank, some at a time, and gives those that are data. */
export class Grid {
  #layout: Layout & { decimal: DecimalMark } | undefined;

  constructor(readonly options: ReadOptions, readonly delimiter?: string) {}

  batchOf(records: string[][], lines: number[]): Batch {
    const first = this.#layout ? 0 : (this.#layout = {
      ...findLayout(records, lines, this.options, this.delimiter),
      decimal: this.options.decimal ?? likelyDecimal(records, this.delimiter),
    }).firstRecord;
    const { names, unnamed, decimal, hasHeader } = this.#layout;
    const batch: Batch = { names, records: [], lines: [], unnamed, decimal };
    for (let index = first; index < records.length; index++) {
      const record = records[index];
      if (record.length !== names.length) this.#checkWidth(record, lines[index]);
      if (hasHeader && repeatsHeader(record, names)) continue;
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
    if (lacking.length > 0 && lacking.every((name) => unnamed.includes(name))) {
      return void record.push(...lacking.fill(""));
    }
    const remedy = record.length > width
      ? `Put quotes around any value that holds ${JSON.stringify(this.delimiter)}`
      : "Add the missing values, as empty cells if they are unknown";
    fail(
      `Line ${line} has ${counted(record.length, "value")}, but there are ` +
        `${counted(width, "column")}. ${remedy}. If a title was taken for the header, pass skip.`,
    );
  }
}

/** The mark that the first rows show, as 0,5 does and 1,234 does not, or else the delimiter's. */
function likelyDecimal(records: string[][], delimiter?: string): DecimalMark {
  const marks = new Set(
    records.slice(0, SAMPLE_ROWS).flat()
      .flatMap((cell) => /^-?\d+([.,])(\d\d?|\d{4,})$/.exec(cell)?.[1] ?? []),
  );
  return marks.size === 1 ? [...marks][0] as DecimalMark : delimiter === ";" ? "," : ".";
}

interface Layout {
  names: string[];
  hasHeader: boolean;
  /** Which record is the first row of data. */
  firstRecord: number;
  unnamed: string[];
}

function findLayout(
  records: string[][],
  lines: number[],
  { header, skip }: ReadOptions,
  delimiter?: string,
): Layout {
  const sample = records.slice(0, SAMPLE_ROWS);
  // With no header to mark where the table starts, a short first row could be data.
  const mayHaveTitles = skip === undefined && (header === undefined || header === true);
  const start = mayHaveTitles ? countTitles(sample, lines) : 0;
  const [first, ...rows] = sample.slice(start);
  if (typeof header === "object") {
    // New rows lack the target, which is usually last. A model will say so if it was a feature.
    const isOneShort = sample.every((record) => record.length === header.length - 1);
    if (isOneShort) notify(`The rows are one value short, so ${quote(header.at(-1))} is left out.`);
    return named(header.slice(0, header.length - +isOneShort), start, false);
  }

  const names = first.map((cell) => unescapeFormula(cell.trim()));
  // R's write.table gives its row labels no cell in the header.
  const labels = new Set(rows.map((row) => filledWidth(row) === names.length + 1 && row[0]));
  const mayBeLabels = /\s/.test(delimiter ?? "") || rows[0]?.[0] === "1" && rows[1]?.[0] === "2";
  if (
    header !== false && mayBeLabels && !labels.has(false) && labels.size === rows.length &&
    rows.length > 2
  ) {
    names.unshift("");
  }
  const isData = header === undefined && isPlainlyData(names, rows);
  // Tables that are aligned with spaces seldom have a header.
  if (header === false || isData && delimiter === " ") {
    if (isData) notify("The file has no header, so its columns are column1, column2 and so on.");
    return { ...named(names.fill(""), start, false), unnamed: [] };
  }
  if (isData) {
    fail(
      `Line ${lines[start]} looks like data, not a header: ${quoteList(names, 5)}. Pass ` +
        "header: false or the names as header: [...], or header: true if these are the names.",
    );
  }
  return named(names, start + 1, true, ` on line ${lines[start]}`);
}

function named(given: string[], firstRecord: number, hasHeader: boolean, where = ""): Layout {
  const names = given.map((name, index) => name || `column${index + 1}`);
  checkColumnNames(names, `The header${where}`);
  const unnamed = names.filter((_, index) => given[index] === "");
  return { names, hasHeader, firstRecord, unnamed };
}

/** A title is a line above the table that is plainly too short to be its header. */
function countTitles(records: string[][], lines: number[]): number {
  const usualWidth = usualOf(records.map((record) => record.length));
  const tableWidth = Math.max(
    ...records.filter((record) => record.length === usualWidth).map(filledWidth),
  );
  const isTitle = (record: string[], index: number): boolean => {
    const width = filledWidth(record);
    const isSetApart = lines[index + 1] > lines[index] + 1 || record[0].startsWith("#");
    return width <= tableWidth / 2 ||
      (width < tableWidth && isSetApart && record.length < usualWidth);
  };
  return Math.max(0, records.findIndex((record, index) => !isTitle(record, index)));
}

export function isNumeral(cell: string): boolean {
  return !Number.isNaN(parseNumeral(cell, ".")) || !Number.isNaN(parseNumeral(cell, ","));
}

/** A header has words above columns of numbers, and its names do not come back as values. */
function isPlainlyData(names: string[], rows: string[][]): boolean {
  const others = rows.filter((row) => !repeatsHeader(row, names));
  let numeralsOnTop = 0;
  let returningNames = 0;
  for (const [index, name] of names.entries()) {
    if (isMissingWord(name)) continue;
    const below = others.map((row) => row[index]?.trim() ?? "").filter((c) => !isMissingWord(c));
    if (below.length > 0 && below.every(isNumeral)) {
      if (!isNumeral(name)) return false;
      numeralsOnTop++;
    } else if (below.includes(name)) returningNames++;
  }
  return numeralsOnTop > 0 || returningNames >= Math.max(1, filledWidth(names) / 3);
}

/** Files that were joined end to end have their header more than once. */
function repeatsHeader(record: string[], names: readonly string[]): boolean {
  const repeats = (name: string, index: number): boolean =>
    (record[index]?.trim() || `column${index + 1}`) === (name || `column${index + 1}`);
  return names.length > 1 && names.every(repeats);
}
