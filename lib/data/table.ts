import { positionOf } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { checkValue, wholeNumber } from "../checks/options.ts";
import { Displayable } from "../display/displayable.ts";
import { excerpt, type View } from "../display/view.ts";
import { rowsWhere, times } from "../math/arrays.ts";
import { asShown, type Column, lengthOf, takeRows, type Value, valueAt } from "./column.ts";
import {
  type ColumnSource,
  type DataFrameLike,
  openSource,
  type OwnSource,
  type Row,
} from "./source.ts";
import { summarise } from "./summary.ts";
import { writeCsv } from "./write_csv.ts";

/** Anything that holds rows: a Table, row objects, an object of columns, or a DataFrame. */
export type Source =
  | OwnSource
  | readonly Row[]
  | Readonly<Record<string, ArrayLike<unknown>>>
  | DataFrameLike;

/** The row of a table whose columns are known only as it runs. */
export type AnyFields = Record<string, Value | null>;

/** A column of either kind. */
export type Values = {
  map<Result>(convert: (value: Value | null, row: number) => Result): Result[];
} & (Float64Array | (Value | null)[]);

/** A Float64Array's own `map` would turn every result that is not a number into NaN. */
function withSafeMap(numbers: Float64Array): Float64Array {
  function map(convert: (value: number) => unknown): ArrayLike<unknown> {
    const results = Array.prototype.map.call(numbers, convert);
    const areNumbers = results.every((result) => typeof result === "number");
    return areNumbers ? withSafeMap(Float64Array.from(results)) : results;
  }
  return Object.defineProperty(numbers, "map", { value: map });
}

const HEAD_ROWS = 10;

/** Tables that are displayed with every row, however many. */
const shownWhole = new WeakSet<object>();

/** Named, typed columns. A table never changes, and shares no array with its caller. */
export class Table<Fields extends object = AnyFields> extends Displayable {
  /** The columns' names. */
  readonly columns: readonly string[];
  readonly rowCount: number;
  declare readonly [internal]: ColumnSource;

  private constructor(names: readonly string[], columns: readonly Column[]) {
    super();
    this.columns = Object.freeze([...names]);
    this.rowCount = columns.length > 0 ? lengthOf(columns[0]) : 0;
    const byName = new Map(names.map((name, index) => [name, columns[index]]));
    const find = (name: string): Column =>
      byName.get(name) ?? columns[positionOf(name, names, "column")];
    const { rowCount } = this;
    this[internal] = { columns: this.columns, rowCount, encoded: (wanted) => wanted.map(find) };
  }

  /** `Fields` is the type of a row, if you know it. It is not checked. */
  static from<Fields extends object = AnyFields>(source: Source): Table<Fields> {
    if (source instanceof Table) return source as Table<Fields>;
    const opened = openSource(source);
    return new Table(opened.columns, opened.encoded(opened.columns));
  }

  /**
   * A copy of one column: a Float64Array with NaN for missing, or else an array with null. Amounts
   * are numbers here, and dates are milliseconds since 1970.
   */
  column(this: { rows(): Record<string, number>[] }, name: string): Float64Array;
  column<Name extends string>(this: { rows(): Record<Name, number>[] }, name: Name): Float64Array;
  column(name: string): Values;
  column(name: string): Float64Array | (Value | null)[] {
    const [column] = columnsOf(this, [name]);
    if (column.kind !== "number") return times(this.rowCount, (row) => valueAt(column, row));
    return withSafeMap(column.values.slice());
  }

  /** Plain objects, with null for missing values. Dates and amounts are as they were written. */
  rows(): Fields[] {
    const entries = columnsOf(this).map((own, at) => [this.columns[at], asShown(own)] as const);
    return times(
      this.rowCount,
      (row) => Object.fromEntries(entries.map(([name, column]) => [name, valueAt(column, row)])),
    ) as Fields[];
  }

  head(count: number = HEAD_ROWS): Table<Fields> {
    checkValue("head", "the count", count, wholeNumber(0, 2 ** 31));
    return pickRows(this, rowsWhere(Math.min(count, this.rowCount), () => true)) as Table<Fields>;
  }

  /** A row for each column: its kind, how many values are missing, and what it holds. */
  summary(): Table {
    const columns = columnsOf(this);
    return summaryTable(this.columns.map((name, index) => summarise(name, columns[index])));
  }

  /** CSV text that a spreadsheet opens safely: text never becomes a formula. */
  toCsv(): string {
    return writeCsv(this.columns, columnsOf(this), this.rowCount);
  }

  toJSON(): Fields[] {
    return this.rows();
  }

  protected view(): View {
    const [header, columns] = [this.columns, columnsOf(this).map(asShown)];
    const cellAt = (row: number, column: number): unknown => valueAt(columns[column], row);
    if (!shownWhole.has(this)) return excerpt(header, this.rowCount, cellAt);
    return [{
      header,
      rows: times(this.rowCount, (row) => header.map((_, at) => cellAt(row, at))),
    }];
  }
}

/** A table with a row for each column of another. It displays all of them. */
export function summaryTable(rows: readonly Row[]): Table {
  const table = Table.from(rows);
  shownWhole.add(table);
  return table;
}

/** A table that takes over the columns. */
export function tableOf(names: readonly string[], columns: readonly Column[]): Table {
  return Reflect.construct(Table, [names, columns]); // the constructor is private to users
}

/** The columns of a table or dataset themselves, not copies: by default, all of them. */
export function columnsOf(source: OwnSource, names?: readonly string[]): Column[] {
  return source[internal].encoded(names ?? source[internal].columns);
}

/** The given rows, as a table that knows nothing of the others. */
export function pickRows(table: Table<object>, rows: Int32Array): Table {
  return tableOf(table.columns, columnsOf(table).map((column) => takeRows(column, rows)));
}

/** A table of number columns, which it takes over. */
export function numberTable(
  names: readonly string[],
  columns: readonly Float64Array[],
): Table<Record<string, number>> {
  return tableOf(names, columns.map((values) => ({ kind: "number", values }))) as Table<
    Record<string, number>
  >;
}
