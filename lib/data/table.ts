import { counted, positionOf } from "../checks/errors.ts";
import { checkValue, wholeNumber } from "../checks/options.ts";
import { Displayable } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import { rowsWhere, times } from "../math/arrays.ts";
import { type Column, lengthOf, takeRows, type Value, valueAt } from "./column.ts";
import { type ColumnSource, type DataFrameLike, openSource, type Row } from "./source.ts";
import { summarise } from "./summary.ts";
import { writeCsv } from "./write_csv.ts";

/** Anything that holds rows: a Table, row objects, an object of columns, or a DataFrame. */
export type Source =
  | ColumnSource
  | readonly Row[]
  | Readonly<Record<string, ArrayLike<unknown>>>
  | DataFrameLike;

const MOST_ROWS_SHOWN = 40;
const HEAD_ROWS = 10;
const MOST_COLUMNS_SHOWN = 30;

/** Named, typed columns. A table never changes, and shares no array with its caller. */
export class Table extends Displayable {
  /** The columns' names. */
  readonly columns: readonly string[];
  readonly rowCount: number;
  readonly #byName: Map<string, Column>;

  /** @internal Takes over the columns. Use `Table.from`. */
  constructor(names: readonly string[], columns: readonly Column[]) {
    super();
    this.columns = Object.freeze([...names]);
    this.rowCount = columns.length > 0 ? lengthOf(columns[0]) : 0;
    this.#byName = new Map(names.map((name, index) => [name, columns[index]]));
  }

  static from(source: Source): Table {
    if (source instanceof Table) return source;
    const opened = openSource(source);
    return new Table(opened.columns, opened.encoded(opened.columns));
  }

  /** @internal The columns themselves, not copies. */
  encoded(names: readonly string[]): Column[] {
    return names.map((name) => {
      if (!this.#byName.has(name)) positionOf(name, this.columns, "column");
      return this.#byName.get(name)!;
    });
  }

  /** A copy of one column: a Float64Array with NaN for missing, or else an array with null. */
  column(name: string): Float64Array | (Value | null)[] {
    const [column] = this.encoded([name]);
    if (column.kind === "number") return column.values.slice();
    return times(this.rowCount, (row) => valueAt(column, row));
  }

  /** Plain objects, with null for missing values. */
  rows(): Record<string, Value | null>[] {
    const entries = [...this.#byName];
    return times(
      this.rowCount,
      (row) => Object.fromEntries(entries.map(([name, column]) => [name, valueAt(column, row)])),
    );
  }

  head(count: number = HEAD_ROWS): Table {
    checkValue("head", "the count", count, wholeNumber(0, 2 ** 31));
    return this.take(rowsWhere(Math.min(count, this.rowCount), () => true));
  }

  /** @internal */
  take(rows: Int32Array): Table {
    const columns = this.encoded(this.columns).map((column) => takeRows(column, rows));
    return new Table(this.columns, columns);
  }

  /** A row for each column: its kind, how many values are missing, and what it holds. */
  summary(): Table {
    const columns = this.encoded(this.columns);
    return Table.from(this.columns.map((name, index) => summarise(name, columns[index])));
  }

  /** CSV text that a spreadsheet opens safely: text never becomes a formula. */
  toCsv(): string {
    return writeCsv(this.columns, this.encoded(this.columns), this.rowCount);
  }

  toJSON(): Record<string, Value | null>[] {
    return this.rows();
  }

  /** @internal */
  view(): View {
    const header = this.columns.slice(0, MOST_COLUMNS_SHOWN);
    const columns = this.encoded(header);
    const shown = this.rowCount > MOST_ROWS_SHOWN ? HEAD_ROWS : this.rowCount;
    const rows = times(shown, (row) => columns.map((column) => valueAt(column, row)));
    if (shown > 0 && shown === this.rowCount && header.length === this.columns.length) {
      return [{ header, rows }];
    }
    const size = `${counted(this.rowCount, "row")} × ${counted(this.columns.length, "column")}`;
    return [{ header, rows }, `${size}, of which ${shown} × ${header.length} are shown`];
  }
}

/** A table of number columns, which it takes over. */
export function numberTable(names: readonly string[], columns: readonly Float64Array[]): Table {
  return new Table(names, columns.map((values) => ({ kind: "number", values })));
}
