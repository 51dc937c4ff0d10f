import { fail, quote } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { gather } from "../math/arrays.ts";
import type { Reading } from "./reading.ts";

export type Value = string | number | boolean;

/** A cell that a table may hold but a model may not use, such as Infinity. */
export interface Fault {
  row: number;
  /** Completes the sentence "The cell …". */
  problem: string;
}

/** NaN is a missing value. */
export interface NumberColumn {
  kind: "number";
  values: Float64Array;
  /** How the cells were written, if not as plain numbers. */
  reading?: Reading;
  fault?: Fault;
  /** The cells as they were, where they were text: "1.50", "NA", "$5", a date. */
  written?: () => CategoryColumn;
  /** The same numbers as categories, where a dataset takes them so. */
  coded?: CategoryColumn;
}

/** Code 0 is a missing value, and code c is `categories[c - 1]`. Every category occurs. */
export interface CategoryColumn {
  kind: "category";
  codes: Int32Array;
  categories: readonly Value[];
  fault?: Fault;
  /** The user or the file has said that these are categories, whatever they look like. */
  declared?: boolean;
}

export type Column = NumberColumn | CategoryColumn;

export function lengthOf(column: Column): number {
  return column.kind === "number" ? column.values.length : column.codes.length;
}

export function valueAt(column: Column, row: number): Value | null {
  if (column.kind === "number") return Number.isNaN(column.values[row]) ? null : column.values[row];
  return column.codes[row] === 0 ? null : column.categories[column.codes[row] - 1];
}

/** Dates and amounts as their cells had them, and any other column as it is. */
export function asShown(column: Column): Column {
  const isFormatted = column.kind === "number" && (column.reading?.date || column.reading?.unit);
  return isFormatted && column.written ? column.written() : column;
}

/** Numbers by size, then everything else by its text, the same in every locale. */
export function compareValues(first: Value, second: Value): number {
  if (typeof first === "number") return typeof second === "number" ? first - second : -1;
  if (typeof second === "number") return 1;
  return String(first) < String(second) ? -1 : +(String(first) > String(second));
}

/** Writes `newCodes[code]` for each code. */
export function recode(codes: Int32Array, newCodes: Int32Array, into: Int32Array): Int32Array {
  for (let row = 0; row < codes.length; row++) into[row] = newCodes[codes[row]];
  return into;
}

/** The given rows as a column of their own, which knows nothing of the other rows' categories. */
export function takeRows<Kind extends Column>(column: Kind, rows: Int32Array): Kind;
export function takeRows(column: Column, rows: Int32Array): Column {
  const faultRow = column.fault ? rows.indexOf(column.fault.row) : -1;
  const fault = column.fault && faultRow >= 0 ? { ...column.fault, row: faultRow } : undefined;
  if (column.kind === "number") {
    const { written, coded } = column;
    const values = gather(column.values, rows);
    return {
      ...column,
      values,
      fault: column.fault && (fault ?? findExtreme(values)),
      written: written && (() => takeRows(written(), rows)),
      coded: coded && takeRows(coded, rows),
    };
  }
  const codes = gather(column.codes, rows);
  const newCodes = new Int32Array(column.categories.length + 1);
  for (let row = 0; row < codes.length; row++) newCodes[codes[row]] = 1;
  const categories = column.categories.filter((_, index) => newCodes[index + 1]);
  if (categories.length < column.categories.length) {
    newCodes[0] = 0;
    for (let code = 1, kept = 0; code < newCodes.length; code++) newCodes[code] &&= ++kept;
    recode(codes, newCodes, codes);
  }
  return { ...column, codes, categories, fault };
}

/** The first value that is infinite, or too large to square. */
export function findExtreme(values: Float64Array): Fault | undefined {
  for (let row = 0; row < values.length; row++) {
    if (Math.abs(values[row]) > LIMITS.magnitude) {
      const problem = `is ${values[row]}, but numbers must be finite and within ` +
        `±${LIMITS.magnitude}. Correct it, or make it a missing value`;
      return { row, problem };
    }
  }
}

export function checkUsable(name: string, { fault }: Column): void {
  if (fault) fail(`Column ${quote(name)}, row ${fault.row + 1} ${fault.problem}.`);
}
