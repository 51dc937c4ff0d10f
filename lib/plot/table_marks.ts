// Lets a mark's data be a table, where Plot expects an array of rows.
import type * as Plot from "@observablehq/plot";
import { fail, positionOf } from "../checks/errors.ts";
import { checkValue, isList, isRecord, type Rule, rule } from "../checks/options.ts";
import { Dataset } from "../data/dataset.ts";
import { isDataFrame } from "../data/source.ts";
import { Table } from "../data/table.ts";
import { asMeasure } from "./inputs.ts";
import type { Drawing } from "./mend.ts";

export const READY: Rule = rule("ready to draw", (value) => !(value instanceof Promise));

/** A table's rows as Plot reads them, with amounts as numbers and dates as `Date`s. */
function plainRows(table: Table): object[] {
  const rows: Record<string, unknown>[] = table.rows();
  for (const name of table.columns) {
    const measure = asMeasure(table, name);
    measure?.values.forEach((value, row) => {
      rows[row][name] = Number.isNaN(value) ? null : measure.isDate ? new Date(value) : value;
    });
  }
  return rows;
}

function marksOf({ marks }: Plot.PlotOptions): Plot.Markish[] {
  return (marks as unknown[]).flat(Infinity) as Plot.Markish[];
}

function isTable(data: unknown): boolean {
  const areColumns = isRecord(data) && Object.keys(data).length > 0 &&
    Object.values(data).every(isList);
  return areColumns || data instanceof Table || data instanceof Dataset || isDataFrame(data);
}

/** Plot takes a table for an empty list, so it is given the table's rows. */
export function withRows(spec: Plot.PlotOptions): Plot.PlotOptions {
  const rows = new Map<unknown, object[]>();
  function opened<Holder>(holder: Holder): Holder {
    const { data, channels = {} } = Object(holder);
    checkValue("plot", "a mark's data", data, READY);
    if (!isTable(data)) return holder;
    const table = data instanceof Dataset ? data.table : Table.from(data);
    for (const { value } of Object.values<{ value: unknown }>(channels)) {
      if (typeof value === "string") positionOf(value, table.columns, "column");
    }
    if (!rows.has(data)) rows.set(data, plainRows(table));
    const copy = Object.create(Object.getPrototypeOf(holder));
    return Object.assign(copy, holder, { data: rows.get(data) });
  }
  return { ...spec, marks: marksOf(spec).map(opened), facet: opened(spec.facet) };
}

/** Some marks read their data as they are made, and find a table empty. */
export function checkFilled(spec: Plot.PlotOptions, drawing: Drawing): void {
  const isBlank = (["x", "y"] as const).some((axis) => {
    const scale = drawing.scale(axis);
    return scale && [...scale.domain ?? []].every((end) => end === undefined);
  });
  if (isBlank && marksOf(spec).some((mark) => isTable(Object(mark).data))) {
    fail(
      "plot: an axis got no values from the table. Check its name, and give the mark table.rows().",
    );
  }
}
