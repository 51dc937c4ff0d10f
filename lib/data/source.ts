import { fail, quote } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { isList, isRecord } from "../checks/options.ts";
import type { Column } from "./column.ts";
import { ColumnBuilder } from "./column_builder.ts";

/** One row, by column name. Null, undefined, NaN, "" and "?" are missing values. */
export type Row = object;

/** A danfojs DataFrame, known by its shape so that the library need not import danfojs. */
export interface DataFrameLike {
  columns: readonly unknown[];
  getColumnData: unknown;
}

/** Columns by name, encoded only when they are asked for. */
export interface ColumnSource {
  readonly columns: readonly string[];
  readonly rowCount: number;
  encoded(names: readonly string[]): Column[];
}

/** A Table or a Dataset. */
export interface OwnSource {
  readonly [internal]: ColumnSource;
}

export function checkColumnNames(names: readonly string[], place: string): void {
  checkLimit(place, names.length, "columns", LIMITS.columns, "Keep the ones that matter.");
  const positions = new Map<string, number>();
  names.forEach((name, index) => {
    if (positions.has(name)) {
      fail(
        `${place} has a duplicate name: columns ${positions.get(name)} and ${index + 1} are ` +
          `both called ${quote(name)}. Rename one.`,
      );
    }
    positions.set(name, index + 1);
  });
}

/** A row's own cell: `constructor` is a column only in a row that has one. */
export function cellOf(row: Row, name: string): unknown {
  const cell = (row as Record<string, unknown>)[name];
  const mayBeInherited = typeof cell === "function" || typeof cell === "object";
  return mayBeInherited && !Object.hasOwn(row, name) ? undefined : cell;
}

/** Rows go into columns a few at a time, while they are still in the processor's cache. */
const ROWS_AT_ONCE = 256;

function fromRows(rows: readonly Row[]): ColumnSource {
  const names = new Set<string>();
  let previous: string[] = [];
  let filled = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      fail(`Row ${index + 1} is ${quote(row)}, but rows must be objects like { age: 31 }.`);
    }
    const keys = Object.keys(row);
    if (keys.some((key, position) => key !== previous[position])) {
      keys.forEach((key) => names.add(key));
    }
    previous = keys;
    filled += keys.length;
  }
  const columns = [...names];
  checkColumnNames(columns, "The data");
  return {
    columns,
    rowCount: rows.length,
    encoded(wanted: readonly string[]): Column[] {
      checkFilled(wanted.length, rows.length, filled);
      checkSpelling(rows, wanted, columns);
      const builders = wanted.map(() => new ColumnBuilder());
      for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
        const batch = rows.slice(start, start + ROWS_AT_ONCE);
        wanted.forEach((name, index) =>
          builders[index].add(batch.map((row) => cellOf(row, name)), rows.length)
        );
      }
      return builders.map((builder) => builder.finish());
    },
  };
}

/** Rows that each bring keys of their own make a table that is huge, and almost all gaps. */
export function checkFilled(columnCount: number, rowCount: number, filled: number): void {
  const remedy = "The rows share few keys. Give every row the same ones, with the data as values.";
  const most = Math.max(LIMITS.emptyCells, 100 * filled);
  checkLimit("The table", columnCount * rowCount - filled, "empty cells", most, remedy);
}

/** A row with `X` where the others have `x` would otherwise pass as a missing value. */
export function checkSpelling(
  rows: readonly Row[],
  wanted: readonly string[],
  all: string[],
): void {
  const spellings = new Map<string, string[]>();
  const keyOf = (name: string): string => name.trim().toLowerCase();
  for (const name of all) spellings.set(keyOf(name), [...spellings.get(keyOf(name)) ?? [], name]);
  for (const name of wanted) {
    for (const other of spellings.get(keyOf(name)) ?? []) {
      if (other === name || rows.some((row) => name in row && other in row)) continue;
      fail(`Some rows have a column ${quote(name)} and others ${quote(other)}. Use one spelling.`);
    }
  }
}

function fromColumns(columns: string[], lists: unknown[]): ColumnSource {
  checkColumnNames(columns, "The data");
  const byName = new Map(columns.map((name, index) => {
    const list = lists[index];
    if (!isList(list)) {
      fail(
        `Column ${quote(name)} is ${quote(list)}, but a column must be an array. ` +
          "To pass a single row, put it in an array: [row].",
      );
    }
    const expected = (lists[0] as unknown[]).length;
    if (list.length !== expected) {
      fail(
        `Column ${quote(name)} has ${list.length} values, but ${quote(columns[0])} has ` +
          `${expected}. Give every column one value a row, with null where it is missing.`,
      );
    }
    return [name, list];
  }));
  const rowCount = byName.get(columns[0])?.length ?? 0;
  return {
    columns,
    rowCount,
    encoded: (wanted) =>
      wanted.map((name) => new ColumnBuilder().add(byName.get(name) ?? []).finish()),
  };
}

export function isDataFrame(source: unknown): source is DataFrameLike {
  return isRecord(source) && Array.isArray(source.columns) && "getColumnData" in source;
}

export function openSource(source: unknown): ColumnSource {
  if (Array.isArray(source)) return fromRows(source);
  if (isDataFrame(source)) {
    const lists = source.getColumnData as unknown[];
    return fromColumns(source.columns.map(String), source.columns.map((_, at) => lists[at] ?? []));
  }
  if (!isRecord(source)) {
    fail(
      `The data is ${quote(source)}, but must be a Table, an array of row objects, an object of ` +
        "columns or a DataFrame. Read a file with await readTable(path).",
    );
  }
  const own = (source as Partial<OwnSource>)[internal];
  if (own?.encoded) return own;
  return fromColumns(Object.keys(source), Object.values(source));
}
