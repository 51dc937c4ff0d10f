// Turns what users pass to a figure into the little that is drawn.
import { fail, positionOf, quote } from "../checks/errors.ts";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { columnsOf, pickRows, type Table } from "../data/table.ts";
import { Displayable } from "../display/displayable.ts";
import { gather } from "../math/arrays.ts";

/** At most `most` row numbers, evenly spread, with the first and the last among them. */
export function spreadRows(rowCount: number, most: number): Int32Array {
  const count = Math.min(rowCount, most);
  return new Int32Array(count).map((_, index) => index * (rowCount - 1) / Math.max(1, count - 1));
}

export function sampleOf(table: Table, most: number): Table {
  return table.rowCount <= most ? table : pickRows(table, spreadRows(table.rowCount, most));
}

/** A number column's own array, which must not be changed. */
export function numbersIn(table: Table, name: string): Float64Array {
  const [column] = columnsOf(table, [name]);
  if (column.kind === "number") return column.values;
  fail(
    `This figure needs numbers, but the column ${quote(name)} holds categories. Choose another.`,
  );
}

/** The values at the given shares of a column, taken from a sample if it is long. */
export function quantilesOf(values: Float64Array, shares: number[]): number[] {
  const sorted = gather(values, spreadRows(values.length, 20_000)).filter(Number.isFinite).sort();
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}

/** The stretch of a column worth drawing: all of it, less any far outliers. */
export function spanOf(values: Float64Array): [number, number] {
  const [least, low, high, greatest] = quantilesOf(values, [0, 0.01, 0.99, 1]);
  const reach = (high - low) / 2 || Infinity;
  if (least === greatest) return [least - 1, least + 1];
  return [Math.max(least, low - reach), Math.min(greatest, high + reach)];
}

/** One thing, or several by name, as a list of names and things. */
export function byName<Item>(
  action: string,
  given: Item | Readonly<Record<string, Item>>,
  expected: string,
  accepts: (item: unknown) => boolean,
): [string, Item][] {
  const isOne = given instanceof Displayable || !isRecord(given);
  const entries = isOne ? [["", given]] : Object.entries(given);
  const demand = rule(
    `${expected}, or several of them by name`,
    () => entries.length > 0 && entries.every(([, item]) => accepts(item)),
  );
  checkValue(action, "the first argument", given, demand);
  return entries as [string, Item][];
}

/** The position of the class that a figure is about: by default the last. */
export function classOf(classes: readonly Value[], positive: Value | undefined): number {
  if (positive === undefined) return classes.length - 1;
  return positionOf(String(positive), classes.map(String), "class");
}
