// Finds how a delimited file is written, and rewrites its text as the CSV that Papa Parse reads.
// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { fail } from "../checks/errors.ts";
import { isNumeral, SAMPLE_ROWS, usualOf } from "./grid.ts";
import type { ReadOptions } from "./options.ts";

export interface Dialect {
  delimiter: string;
  /** How many cells most rows have. */
  width: number;
  /** Whether quotes enclose values. Where this is not known, it is judged cell by cell. */
  quotes?: boolean;
  /** Any run of spaces is one delimiter. */
  isAligned?: boolean;
  /** Every text is in quotes, as R writes it, so a bare NA is a missing value. */
  quotesAllText?: boolean;
}

/** The comma comes last because decimal commas can make it look like the delimiter. */
const DELIMITERS = ["\t", ";", "|", ","];
/** A quoted cell, closed or not. The bound keeps the regular expression within its stack. */
const QUOTED = '"[^"]*(?:""[^"]*){0,100000}"?';

function sampleOf(text: string, dialect: Dialect): string[][] {
  const { delimiter } = dialect;
  const config = { delimiter, newline: "\n", preview: SAMPLE_ROWS, skipEmptyLines: true } as const;
  return Papa.parse<string[]>(standardised(text, dialect, true), config).data;
}

/** Takes the delimiter that gives the most rows the same number of cells. */
export function findDialect(text: string, options: ReadOptions): Dialect {
  const given = options.delimiter ?? (options.format === "tsv" ? "\t" : undefined);
  const isOneColumn = typeof options.header === "object" && options.header.length === 1;
  const fitOf = (delimiter: string, isAligned: boolean = false) => {
    const quotes = options.quotes ?? (delimiter === "\t" ? undefined : true);
    const rows = sampleOf(text, { delimiter, width: 0, quotes, isAligned });
    const width = usualOf(rows.map((record) => record.length));
    const full = rows.filter((record) => record.length === width).length;
    const fit = width > 1 ? full + (rows[0].length === width ? 0.5 : 0) : 0;
    return { dialect: { delimiter, width, quotes, isAligned }, rows, fit };
  };
  const candidates = given ? [given] : [",", ...DELIMITERS.filter((mark) => text.includes(mark))];
  const fits = candidates.map((delimiter) => fitOf(delimiter));
  let best = [...fits.slice(1), fits[0]].reduce((a, b) => b.fit > a.fit ? b : a);
  if (best.fit === 0) best = fits[0];

  if (given === " " || !given && best.fit === 0 && !isOneColumn) {
    const spaced = fitOf(" ", true);
    const { rows: [, ...rows], dialect: { width } } = spaced;
    // R's header, which is in quotes, is one short.
    const isLikeR = width > 2 && text[0] === '"' && spaced.fit === rows.length;
    const isEven = (spaced.fit > spaced.rows.length || isLikeR) && (given || rows.length > 0);
    // Two values with one space between may be an amount and its unit.
    const hasNumbers = (width > 2 || text.includes("  ")) &&
      rows.every((row) => row.slice(0, width).some(isNumeral));
    if (isEven && (given || hasNumbers)) best = spaced;
    else if (isEven && rows.length > 1) {
      fail(
        'Its values seem to be separated by spaces. Pass delimiter: " ", or "," for one column.',
      );
    }
  }
  const dialect: Dialect = best.dialect;
  return { ...dialect, quotesAllText: dialect.quotes !== false && quotesAllText(text, dialect) };
}

/** Some text is in quotes that it does not need, and below the header none is without. */
function quotesAllText(text: string, { delimiter }: Dialect): boolean {
  const cells = new RegExp(QUOTED, "g");
  const bare = text.replace(cells, "").split("\n").slice(1, SAMPLE_ROWS);
  const isWord = (cell: string): boolean =>
    /^\s*\p{L}/u.test(cell) && !/^\s*(NA|NaN|Inf|TRUE|FALSE)\s*$/.test(cell);
  const isNeedless = (cell: string): boolean => /^"[\p{L}\p{N}][^",;|\t\n]*"$/u.test(cell);
  return (text.match(cells) ?? []).some(isNeedless) &&
    !bare.some((line) => line.split(delimiter).some(isWord));
}

/**
 * The text with each cell's quotes made regular, and ? for cells that only their quotes, or lack of
 * them, show to be missing. Doing it twice changes nothing more.
 */
export function standardised(given: string, dialect: Dialect, isLast: boolean): string {
  const { delimiter, width, quotes, isAligned, quotesAllText } = dialect;
  const runs = new RegExp(`(${QUOTED})|^[ \\t]+|[ \\t]+$|([ \\t]+)`, "gm");
  const text = isAligned ? given.replace(runs, (_, cell, gap) => cell ?? (gap ? " " : "")) : given;
  const hasWork = (quotes && width !== 1 ? text.includes(' "') : text.includes('"')) ||
    quotesAllText && text.includes("NA");
  if (!hasWork) return text;

  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const [start, end] = [`(^|[\\n${mark}])${delimiter === " " ? "" : " *"}`, ` *(?=[\\n${mark}])`];
  const cells = new RegExp(`${start}(${QUOTED}${quotesAllText ? `|NA${end}` : ""})`, "g");
  const [ending, literal] = [new RegExp(end, "y"), new RegExp(`[^\\n${mark}]*`, "y")];
  const isFull = (line: string): boolean => line.split(delimiter).length >= width;

  /** A quote that opens at `from` is text if it closes mid-cell, or would swallow a whole row. */
  function isText(cell: string, from: number): boolean {
    ending.lastIndex = from + cell.length;
    const [, next, ...more] = cell.split("\n", 3);
    if (next === undefined) return !ending.test(text);
    const lineEnd = text.indexOf("\n", from);
    const following = text.slice(lineEnd + 1, text.indexOf("\n", lineEnd + 1) + 1);
    const isRow = isFull(text.slice(text.lastIndexOf("\n", from) + 1, lineEnd));
    if (width > 1 && following.trim() && isRow && isFull(following)) return true;
    const isOpen = from + cell.length === text.length && (more.length > 0 || next === "");
    return isOpen ? isLast : !ending.test(text);
  }

  const parts: string[] = [];
  let done = 0;
  for (let match; (match = cells.exec(text)); done = cells.lastIndex) {
    let [, before, cell] = match;
    const from = cells.lastIndex - cell.length;
    if (cell[0] !== '"' || width === 1 && cell === '""') cell = "?";
    else if (!(quotes ?? !isText(cell, from))) {
      literal.lastIndex = from;
      cell = `"${literal.exec(text)![0].replaceAll('"', '""')}"`;
      cells.lastIndex = literal.lastIndex;
    }
    parts.push(text.slice(done, match.index), before, cell);
  }
  return parts.join("") + text.slice(done);
}
