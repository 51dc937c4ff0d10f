import { isList, isRecord } from "../checks/options.ts";
import { Displayable, Note } from "../display/displayable.ts";
import { type DataFrameLike, isDataFrame } from "./source.ts";
import { columnsOf, type Source, Table, tableOf } from "./table.ts";

/** A danfojs DataFrame or Series. Its index is shown unless it only numbers the rows. */
function frameAsTable(frame: DataFrameLike & { index?: unknown[]; values?: unknown[] }): Table {
  const isSeries = frame.columns.length === 1 && !Array.isArray(frame.values?.[0] ?? []);
  const table = Table.from(isSeries ? { value: frame.values! } : frame);
  if (!frame.index?.some((label, row) => label !== row)) return table;
  const index = columnsOf(Table.from({ "": frame.index }));
  return tableOf(["", ...table.columns], [...index, ...columnsOf(table)]);
}

/**
 * Makes anything fit to be a cell's last expression: a DataFrame, rows, columns or one record as a
 * table, and other values as text. A bare value can be lost by the kernel; this cannot.
 */
export function show(value: unknown): Displayable {
  if (value instanceof Displayable) return value;
  if (isDataFrame(value)) return frameAsTable(value);
  if (isList(value)) {
    return Table.from(isRecord(value[0]) ? value as Source : { value });
  }
  if (isRecord(value)) {
    return Table.from(Object.values(value).every(isList) ? value as Source : [value]);
  }
  return new Note(String(value));
}
