import { type Source, Table } from "bayesboost";
import { readText } from "../helpers.ts";

export type Columns = Record<string, unknown[]>;

function rowsOf(columns: Columns, convert = (cell: unknown) => cell) {
  const entries = Object.entries(columns);
  return entries[0][1].map((_, row) =>
    Object.fromEntries(entries.map(([name, cells]) => [name, convert(cells[row])]))
  );
}

function linesOf(columns: Columns, delimiter: string, write: (cell: unknown) => string) {
  return rowsOf(columns).map((row) => Object.values(row).map(write).join(delimiter));
}

function arffOf(columns: Columns) {
  const header = Object.entries(columns).map(([name, cells]) =>
    `@attribute '${name}' ${cells.every((cell) => typeof cell === "number") ? "real" : "string"}`
  );
  const lines = linesOf(columns, ",", (cell) => cell === null ? "?" : `'${cell}'`);
  return ["@relation test", ...header, "@data", ...lines].join("\n");
}

/** A table's text in each format, by extension. */
export const FORMATS: Record<string, (columns: Columns) => string> = {
  csv: (columns) => Table.from(columns).toCsv(),
  tsv: (columns) =>
    [Object.keys(columns).join("\t"), ...linesOf(columns, "\t", (cell) => `${cell ?? ""}`)].join(
      "\n",
    ),
  json: (columns) => JSON.stringify(columns),
  jsonl: (columns) => rowsOf(columns).map((row) => JSON.stringify(row)).join("\n"),
  arff: arffOf,
};

/** Every way that a table can arrive. */
export const SOURCES: Record<string, (columns: Columns) => Source | Promise<Source>> = {
  columns: (columns) => columns,
  rows: (columns) => rowsOf(columns),
  "a CSV parser's rows": (columns) => rowsOf(columns, (cell) => String(cell ?? "")),
  frame: (columns) => ({ columns: Object.keys(columns), getColumnData: Object.values(columns) }),
  ...Object.fromEntries(
    Object.entries(FORMATS).map(([extension, write]) => [
      extension,
      (columns: Columns) => readText(write(columns), {}, `data.${extension}`),
    ]),
  ),
};
