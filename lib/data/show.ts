// Values are laid out as they are, and not read into a Table, in which NaN or "?" would be a gap.
import { fail, quote } from "../checks/errors.ts";
import { isList, isRecord } from "../checks/options.ts";
import { Displayable, Note, Stack } from "../display/displayable.ts";
import { displayBareValues } from "../display/jupyter.ts";
import { excerpt, formatNumber, type View } from "../display/view.ts";
import { cellOf, type DataFrameLike, isDataFrame } from "./source.ts";

/** How much of a value inside a cell is spelt out. It also ends a value that contains itself. */
const DEEPEST = 3;
const MOST_ITEMS = 30;

function refusePromise(value: unknown): void {
  if (value instanceof Promise) fail(`show was given ${quote(value)}.`);
}

function itemsOf(list: ArrayLike<unknown>, most: number = list.length): unknown[] {
  return Array.prototype.slice.call(list, 0, most);
}

/** Any value on one line, such as `{ mean: 0.75, folds: [1, 2] }`. */
function inline(value: unknown, depth: number = 0): string {
  refusePromise(value);
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "string") return quote(value);
  if (value instanceof Date) return value.toJSON() ?? String(value);
  if (value instanceof Set || value instanceof Map) return inline([...value], depth);
  if (value instanceof Displayable || !isList(value) && !isRecord(value)) return String(value);
  if (depth === DEEPEST) return "…";
  if (isList(value)) {
    const items = itemsOf(value, MOST_ITEMS).map((item) => inline(item, depth + 1));
    return `[${items.join(", ")}${value.length > MOST_ITEMS ? ", …" : ""}]`;
  }
  const entries = Object.entries(value).slice(0, MOST_ITEMS);
  return `{ ${entries.map(([name, item]) => `${name}: ${inline(item, depth + 1)}`).join(", ")} }`;
}

function grid(
  header: readonly string[],
  rowCount: number,
  valueAt: (row: number, column: number) => unknown,
): View {
  return excerpt(header, rowCount, (row, column) => {
    const value = valueAt(row, column);
    return typeof value === "object" && value !== null ? inline(value) : value;
  });
}

function columnsView(header: string[], columns: ArrayLike<unknown>[]): View {
  const rowCount = columns.reduce((most, { length }) => Math.max(most, length), 0);
  return grid(header, rowCount, (row, column) => columns[column]?.[row]);
}

/** A danfojs DataFrame or Series. Its index is shown unless it only numbers the rows. */
function frameView(frame: DataFrameLike & { index?: unknown[]; values?: unknown[] }): View {
  const isSeries = frame.columns.length === 1 && !Array.isArray(frame.values?.[0] ?? []);
  const header = isSeries ? ["value"] : frame.columns.map(String);
  const columns = (isSeries ? [frame.values] : frame.getColumnData) as unknown[][];
  if (!frame.index?.some((label, row) => label !== row)) return columnsView(header, columns);
  return columnsView(["", ...header], [frame.index, ...columns]);
}

function listView(items: unknown[]): View {
  if (items.length > 0 && items.every(isList)) {
    const width = items.reduce((most, { length }) => Math.max(most, length), 0);
    const header = Array.from({ length: width }, (_, column) => String(column));
    return grid(header, items.length, (row, column) => items[row][column]);
  }
  if (items.length > 0 && items.every(isRecord)) {
    const names = new Set<string>();
    for (const item of items) Object.keys(item).forEach((name) => names.add(name));
    const header = [...names];
    return grid(header, items.length, (row, column) => cellOf(items[row], header[column]));
  }
  return columnsView(["value"], [items]);
}

function hasOwnLook(value: unknown): boolean {
  return value instanceof Displayable || isDataFrame(value);
}

function showOne(value: unknown): Displayable {
  refusePromise(value);
  if (value instanceof Displayable) return value;
  if (isDataFrame(value)) return new Note(...frameView(value));
  if (value instanceof Map) {
    return new Note(...columnsView(["key", "value"], [[...value.keys()], [...value.values()]]));
  }
  if (isList(value) || value instanceof Set) {
    const items = Array.from(value);
    return items.some(hasOwnLook) ? new Stack(items.map(showOne)) : new Note(...listView(items));
  }
  if (!isRecord(value)) return new Note(value instanceof Date ? inline(value) : String(value));
  const values = Object.values(value);
  if (values.length === 0) return new Note("{}");
  if (values.some(hasOwnLook)) return new Stack(Object.entries(value).flat().map(showOne));
  const header = Object.keys(value);
  return new Note(...values.every(isList) ? columnsView(header, values) : listView([value]));
}

/**
 * Makes anything fit to be a cell's last expression: a DataFrame, rows, columns, nested arrays or
 * one record as a table, and other values as text. Several values appear one below another. A bare
 * value can be lost by the kernel; this cannot.
 */
export function show(...values: unknown[]): Displayable {
  return values.length === 1 ? showOne(values[0]) : new Stack(values.map(showOne));
}

displayBareValues((value) => {
  if (value instanceof Promise) return new Note(`This is ${quote(value)}.`);
  return isDataFrame(value) ? showOne(value) : undefined;
});
