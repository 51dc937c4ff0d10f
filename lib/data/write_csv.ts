import { times } from "../math/arrays.ts";
import { asShown, type Column, type Value, valueAt } from "./column.ts";

/** Text that a spreadsheet would run. It gets an apostrophe, which the CSV reader takes off. */
const FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** A spreadsheet takes -$5.20, -3% and -1e-05 for the numbers that they are. */
const SIGNED_AMOUNT = /^[-+]\p{Sc}?\.?\d[\d.,]*([eE][-+]?\d+| ?[%\p{Sc}])?$/u;

export function unescapeFormula(text: string): string {
  return text[0] === "'" && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

function writeCell(value: Value | null): string {
  if (typeof value !== "string") return String(value ?? "");
  const isFormula = FORMULA.test(value) && !SIGNED_AMOUNT.test(value);
  // A spreadsheet set to another delimiter would split a cell at a semicolon or a tab.
  if (!isFormula && !/[",;\t\r\n\ufeff]|^ | $/.test(value)) return value;
  return `"${isFormula ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

export function writeCsv(names: readonly string[], columns: Column[], rowCount: number): string {
  const shown = columns.map(asShown);
  // An empty line would be no row.
  const line = (cells: readonly (Value | null)[]): string =>
    `${cells.map(writeCell).join() || '""'}\r\n`;
  const text = line(names) +
    times(rowCount, (row) => line(shown.map((column) => valueAt(column, row)))).join("");
  // Excel reads UTF-8 only after a byte-order mark.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
