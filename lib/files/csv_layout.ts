// Works out a CSV file's delimiter, title lines and header from its first rows.
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { mode } from "simple-statistics";
import { fail, quoteList } from "../checks/errors.ts";
import { isMissingWord, parseNumeral } from "../data/numerals.ts";
import { checkColumnNames } from "../data/source.ts";
import type { ReadOptions } from "./options.ts";

/** The comma comes last because decimal commas can make it look like the delimiter. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 200;

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** The number of cells up to the last that holds anything. */
export function filledWidth(record: string[]): number {
  return record.findLastIndex((cell) => !isBlank(cell)) + 1;
}

/** The delimiter that gives the most rows the same number of cells. */
export function findDelimiter(text: string): string {
  let best = { delimiter: ",", fit: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => text.includes(candidate))) {
    const { data } = Papa.parse<string[]>(withoutSpacesBeforeQuotes(text, delimiter), {
      delimiter,
      newline: "\n",
      preview: SAMPLE_ROWS,
      skipEmptyLines: true,
    });
    const widths = data.map((record) => record.length);
    const usual = usualOf(widths);
    const fit = widths.filter((width) => width === usual).length + (widths[0] === usual ? 0.5 : 0);
    if (usual > 1 && fit > best.fit) best = { delimiter, fit };
  }
  return best.delimiter;
}

/** The most common width. On a tie the larger, since titles and broken rows are short. */
function usualOf(widths: number[]): number {
  return widths.length > 0 ? -mode(widths.map((width) => -width)) : 0;
}

/** Papa Parse takes a quote for ordinary text unless it is the first character of its cell. */
export function withoutSpacesBeforeQuotes(text: string, delimiter: string): string {
  if (delimiter === " " || !text.includes(' "')) return text;
  const start = `^|\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(new RegExp(`(${start}) *("[^"]*(?:""[^"]*)*"?)`, "gm"), "$1$2");
}

export interface Layout {
  names: string[];
  /** Which record is the first row of data. */
  firstRecord: number;
  unnamed: string[];
}

/** `records` are the first ones that are not blank, and `lines` their line numbers. */
export function findLayout(records: string[][], lines: number[], options: ReadOptions): Layout {
  const sample = records.slice(0, SAMPLE_ROWS);
  const { header, skip } = options;
  // With no header to mark where the table starts, a short first row could be data.
  const mayHaveTitles = skip === undefined && (header === undefined || header === true);
  const start = mayHaveTitles ? countTitles(sample, lines) : 0;
  if (typeof header === "object") return named([...header], start);

  const [first, ...rows] = sample.slice(start);
  const width = first.length;
  if (header === false) return named(new Array(width).fill(""), start);
  const names = first.map((cell) => cell.trim());
  if (width === 1 && options.delimiter === undefined) checkNotSpaced(sample);
  if (header === undefined && isPlainlyData(names, rows)) {
    fail(
      `Line ${lines[start]} looks like data, not a header: ${quoteList(names, 5)}. Pass ` +
        "header: false or the names as header: [...], or header: true if these are the names.",
    );
  }
  checkColumnNames(named(names, 0).names, `The header on line ${lines[start]}`);
  return named(names, start + 1);
}

function named(given: string[], firstRecord: number): Layout {
  const names = given.map((name, index) => name || `column${index + 1}`);
  const unnamed = names.filter((_, index) => given[index] === "");
  return { names, firstRecord, unnamed };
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

function isNumeral(cell: string): boolean {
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
export function repeatsHeader(record: string[], names: readonly string[]): boolean {
  const repeats = (name: string, index: number): boolean =>
    (record[index]?.trim() || `column${index + 1}`) === (name || `column${index + 1}`);
  return names.length > 1 && names.every(repeats);
}

function checkNotSpaced(records: string[][]): void {
  const widths = new Set(records.map(([cell]) => cell.trim().split(" ").length));
  if (records.length > 2 && widths.size === 1 && !widths.has(1)) {
    fail('Its values seem to be separated by spaces. Pass delimiter: " ", or "," for one column.');
  }
}
