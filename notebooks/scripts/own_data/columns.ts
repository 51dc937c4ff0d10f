// Notebook 6: adding columns to a table, and writing answers beside a file's own rows.
import { type DatasetOptions, type ReadOptions, readTable } from "bayesboost";
import { Table, type Value } from "bayesboost";
import { positionOf } from "../../../lib/checks/errors.ts";
import { type Census, censusOf } from "../../../lib/data/census.ts";
import type { Column } from "../../../lib/data/column.ts";
import { ColumnBuilder } from "../../../lib/data/column_builder.ts";
import { numbersIn } from "../../../lib/data/column_reader.ts";
import { NumberFeature } from "../../../lib/data/features.ts";
import { columnsOf, tableOf } from "../../../lib/data/table.ts";
import { typed } from "../../../lib/data/typing.ts";
import { unescapeFormula } from "../../../lib/data/write_csv.ts";
import { batchesOf } from "../../../lib/files/batches.ts";

/** One of the training table's columns, once the options have settled any doubt about it. */
function settled(table: Table, name: string, { dateOrder, decimal }: DatasetOptions): Column {
  const censuses = (): Census[] => columnsOf(table).map(censusOf);
  return typed(columnsOf(table, [name])[0], { dateOrder, decimal, censuses });
}

/** The dates that are features. Anything derived from an ignored date would let it back in. */
export function datesIn(table: Table, options: DatasetOptions): string[] {
  const { target, group, ignore, categorical, text } = options;
  const others = [target, group, ignore, categorical, text].flat();
  return table.columns.filter((name) => {
    const column = others.includes(name) ? undefined : settled(table, name, options);
    return column?.kind === "number" && column.reading?.date;
  });
}

/**
 * A column of `rows`, with dates and amounts as numbers. It is read as the training table's is,
 * because a few new rows may not show whether 03/04/2026 is in March or April.
 */
export function valuesOf(
  rows: Table,
  name: string,
  training: Table,
  options: DatasetOptions,
): (Value | null)[] {
  positionOf(name, rows.columns, "column");
  const known = settled(training, name, options);
  if (known.kind !== "number") return Array.from(rows.column(name));
  const feature = new NumberFeature(name, "number", known.reading);
  return Array.from(numbersIn(feature, columnsOf(rows, [name])[0]));
}

/** The table with more columns, each a danfojs Series. One replaces any column of its name. */
export function withColumns(table: Table, added: Record<string, { values: unknown }>): Table {
  const columns = new Map(columnsOf(table).map((column, at) => [table.columns[at], column]));
  for (const [name, series] of Object.entries(added)) {
    const cells = (Array.isArray(series) ? series : series.values) as unknown[];
    // Setting it beside a column of the table checks its length.
    const both = Table.from({ "the table": new Float64Array(table.rowCount), [name]: cells });
    columns.set(name, columnsOf(both, [name])[0]);
  }
  return tableOf([...columns.keys()], [...columns.values()]);
}

/** A file's cells as text, so that 1.50, 007, NA and ? all stay as they are. */
async function asWritten(
  path: string,
  options: ReadOptions,
  names: readonly string[],
): Promise<Table> {
  const cells = names.map((): unknown[] => []);
  for await (const [batch] of batchesOf(path, { ...options, missing: undefined })) {
    names.forEach((name, at) => {
      const position = batch.names.indexOf(name);
      for (const record of batch.records) cells[at].push(record[position]);
    });
  }
  const clean = (text: string): string | null => unescapeFormula(text.trim()) || null;
  return tableOf(names, cells.map((own) => new ColumnBuilder(clean).add(own).finish()));
}

/**
 * A file of new rows: `rows` for the model, and the same rows as `written`. A file with no header
 * has the training table's columns, with or without the target.
 */
export async function readNewRows(
  path: string,
  options: ReadOptions,
  training: Table,
  target: string,
): Promise<{ rows: Table; written: Table }> {
  if (options.header === false || Array.isArray(options.header)) {
    const { columns } = await readTable(path, { ...options, header: false, categorical: [] });
    const lacksTarget = columns.length < training.columns.length;
    const header = training.columns.filter((name) => !lacksTarget || name !== target);
    options = { ...options, header };
  }
  const rows = await readTable(path, options);
  return { rows, written: await asWritten(path, options, rows.columns) };
}

/** The answers after the table's own columns. Where a name is taken, theirs all get a number. */
export function beside(table: Table, answers: Record<string, ArrayLike<unknown>>): Table {
  const added = Table.from(answers);
  let names = added.columns;
  for (let copy = 2; names.some((name) => table.columns.includes(name)); copy++) {
    names = added.columns.map((name) => `${name} ${copy}`);
  }
  return tableOf([...table.columns, ...names], [...columnsOf(table), ...columnsOf(added)]);
}

/** The first answers, after the first column alone, so that a wide file leaves them in view. */
export function preview(table: Table, answers: Record<string, ArrayLike<unknown>>): Table {
  const all = beside(table, answers);
  const names = all.columns.toSpliced(1, table.columns.length - 1);
  return tableOf(names, columnsOf(all, names)).head(5);
}
