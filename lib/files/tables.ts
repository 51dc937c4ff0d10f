// Makes tables of a file's batches. The whole file's census types each column, in chunks too.
import { fail, nearestName, quote } from "../checks/errors.ts";
import { Census, censuses, censusOf } from "../data/census.ts";
import { type Column, valueAt } from "../data/column.ts";
import { columnsOf, type Table, tableOf } from "../data/table.ts";
import { typed } from "../data/typing.ts";
import { notify } from "../display/displayable.ts";
import { batchesOf } from "./batches.ts";
import { CsvParser } from "./csv.ts";
import type { ReadOptions } from "./options.ts";
import { TableBuilder } from "./table_builder.ts";
import type { FileSource } from "./text_file.ts";

/** What is known of a file's columns. `told` is given for a file that is read in chunks. */
class Survey {
  rowCount = 0;
  #names: readonly string[] = [];
  readonly #censuses = new Map<string, Census>();
  #rowsTyped = 0;
  readonly #sums: number[] = [];

  constructor(readonly options: ReadOptions, readonly told?: Set<string>) {}

  add(builder: TableBuilder): Map<string, Column> {
    const { names, unit = "line", decimal, unnamed = [] } = builder.about;
    const columns = builder.finish();
    for (const [name, column] of columns) {
      const isUnnamed = unnamed.includes(name);
      // Plain numbers that are all at hand seldom need a census, and can have one later.
      if (column.kind === "number" && !this.told && !isUnnamed && !column.fault) continue;
      const about = { unit, isUnnamed, suspectsComma: decimal === ",", told: this.told };
      const census = this.#censuses.get(name) ?? Object.assign(new Census(), about);
      this.#censuses.set(name, census.add(column, (row) => builder.lineOf(row)));
    }
    this.#names = names;
    this.rowCount += builder.rowCount;
    return columns;
  }

  /** Call it once all the rows are added. */
  check(): void {
    if (this.rowCount === 0 && this.#names.length === 0) {
      fail("It is empty. A table needs a header and rows.");
    }
    if (this.rowCount === 0 || this.#names.length === 0) {
      fail("It has no rows of data. Add them, or check that this is the right file.");
    }
    // A listed column may be absent, as the target is from new rows.
    const { categorical = [] } = this.options;
    const others = this.#names.filter((name) => !categorical.includes(name));
    for (const name of categorical.filter((name) => !this.#names.includes(name))) {
      const nearest = nearestName(name, others);
      if (nearest) notify(`There is no column ${quote(name)}. Did you mean ${quote(nearest)}?`);
    }
  }

  tableOf(columns: Map<string, Column>, builder: TableBuilder): Table {
    const names = this.#names.filter((name) => {
      const census = this.#censuses.get(name);
      return !census?.isUnnamed || census.rows > 0;
    });
    const untyped = names.map((name) => {
      const column: Column = columns.get(name) ??
        { kind: "category", codes: new Int32Array(builder.rowCount), categories: [] };
      if (this.#censuses.has(name)) censuses.set(column, this.#censuses.get(name)!);
      return column;
    });
    const context = { decimal: this.options.decimal, censuses: () => untyped.map(censusOf) };
    const table = tableOf(names, untyped.map((column) => typed(column, context)));
    this.#checkTotals(table, builder);
    return table;
  }

  /** Refuses a last row that is called "Total" and holds a column's sum. */
  #checkTotals(table: Table, builder: TableBuilder): void {
    const [columns, last] = [columnsOf(table), table.rowCount - 1];
    const isLast = (this.#rowsTyped += table.rowCount) === this.rowCount;
    const position = columns.findIndex((column) =>
      /^((grand )?totals?|sum|合计|总计):?$/i.test(String(valueAt(column, last)))
    );
    if (isLast && (position < 0 || this.rowCount < 3)) return;
    const holdsSum = columns.map((column, at) => {
      if (column.kind !== "number") return false;
      const sum = column.values.reduce((sum, value) => sum + (value || 0), this.#sums[at] ?? 0);
      return Math.abs(2 * column.values[last] / (this.#sums[at] = sum) - 1) < 5e-4;
    });
    if (!isLast || !holdsSum.includes(true)) return;
    fail(
      `Column ${quote(table.columns[position])}, ${builder.about.unit ?? "line"} ` +
        `${builder.lineOf(last)} starts a row that adds up the rows above it. Remove that row.`,
    );
  }
}

function finish(builder: TableBuilder): Table {
  const survey = new Survey(builder.options);
  const columns = survey.add(builder);
  survey.check();
  return survey.tableOf(columns, builder);
}

export async function wholeTable(file: FileSource, options: ReadOptions): Promise<Table> {
  const builder = new TableBuilder(options);
  for await (const [batch, share] of batchesOf(file, options)) builder.add(batch, share);
  return finish(builder);
}

/** CSV text that is already in memory, as a Table. */
export function parseCsv(text: string): Table {
  const [parser, builder] = [new CsvParser({}), new TableBuilder({})];
  for (const batch of [parser.push({ text, firstLine: 1, share: 1 }), parser.end()]) {
    if (batch) builder.add(batch, 1);
  }
  return finish(builder);
}

/** Larger chunks outlive the young generation, and then pile up until a full collection. */
const CHUNK_ROWS = 4_000;

async function* buildersOf(
  file: FileSource,
  options: ReadOptions,
  rows: number,
): AsyncGenerator<TableBuilder> {
  let builder = new TableBuilder(options);
  for await (const [{ records, lines, ...about }] of batchesOf(file, options)) {
    let start = 0;
    do {
      const end = Math.min(records.length, start + rows - builder.rowCount);
      const part = { ...about, records: records.slice(start, end), lines: lines.slice(start, end) };
      builder.add(part, (builder.rowCount + end - start) / Math.min(rows, 100 * CHUNK_ROWS));
      start = end;
      if (builder.rowCount < rows) continue;
      yield builder;
      builder = new TableBuilder(options);
    } while (start < records.length);
  }
  if (builder.about.names.length > 0) yield builder;
}

/** Reads the file twice: first to learn what its columns are, and then to hand them out. */
export async function* chunksOf(
  file: FileSource,
  options: ReadOptions,
  rows: number = CHUNK_ROWS,
): AsyncGenerator<Table> {
  const survey = new Survey(options, new Set());
  for await (const builder of buildersOf(file, options, CHUNK_ROWS)) survey.add(builder);
  survey.check();
  let rowCount = 0;
  for await (const builder of buildersOf(file, options, rows)) {
    rowCount += builder.rowCount;
    if (builder.rowCount > 0) yield survey.tableOf(builder.finish(), builder);
  }
  if (rowCount !== survey.rowCount) {
    fail("It changed between two readings. Chunks need a file that stays as it is, not a pipe.");
  }
}
