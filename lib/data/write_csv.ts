// @ts-types="@types/papaparse"
import Papa from "papaparse";
import { times } from "../math/arrays.ts";
import { type Column, valueAt } from "./column.ts";

/** Text that a spreadsheet would run. Papa Parse puts an apostrophe before it. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;

export function writeCsv(names: readonly string[], columns: Column[], rowCount: number): string {
  const rows = times(rowCount, (row) => columns.map((column) => valueAt(column, row)));
  const text = Papa.unparse([[...names], ...rows], {
    escapeFormulae: FORMULA,
    // A spreadsheet set to another delimiter would otherwise split these cells.
    quotes: (cell: unknown) => typeof cell === "string" && /[;\t]/.test(cell),
  });
  // Excel reads UTF-8 only after a byte-order mark.
  return `${/\P{ASCII}/u.test(text) ? "\ufeff" : ""}${text}\r\n`;
}
