// Turns what users pass to a figure into the little that is drawn.
import type * as Plot from "@observablehq/plot";
import { BayesBoostError, fail, quote } from "../checks/errors.ts";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import { formatReading } from "../data/reading.ts";
import { columnsOf, type Table, tableOf } from "../data/table.ts";
import { typedTable } from "../data/typing.ts";
import { Displayable } from "../display/displayable.ts";
import { evenSample, extent, gather, rowsWhere } from "../math/arrays.ts";
import { AXIS_WIDTH, labelOf } from "./labels.ts";

export const MISSING = "(missing)";

/** A column as places along an axis, with NaN for missing. The values must not be changed. */
export interface Measure {
  name: string;
  /** The name, with its unit if it has one. */
  label: string;
  values: Float64Array;
  /** The values are milliseconds since 1970. */
  isDate: boolean;
  /** A value as the column writes it: as a date, or with its unit. */
  format(value: number): string;
}

/** Nothing, if the column holds categories. Dates and amounts may still be text. */
export function asMeasure(table: Table<object>, name: string): Measure | undefined {
  const [given] = columnsOf(table, [name]);
  const [column] = given.kind === "number"
    ? [given]
    : columnsOf(typedTable(tableOf([name], [given])));
  if (column.kind !== "number") return;
  const { values, reading } = column;
  const label = reading?.unit ? `${name} (${reading.unit})` : name;
  return {
    name,
    label,
    values,
    isDate: !!reading?.date,
    format: (at) => formatReading(at, reading),
  };
}

export function measureIn(table: Table<object>, name: string): Measure {
  const measure = asMeasure(table, name);
  if (measure) return measure;
  const example = table.column(name).find((value) => value !== null);
  const holds = example === undefined
    ? "has no values"
    : `holds categories, such as ${quote(example)}`;
  fail(`This figure needs numbers, but the column ${quote(name)} ${holds}. Choose another.`);
}

export function numbersIn(table: Table<object>, name: string): Float64Array {
  return measureIn(table, name).values;
}

/** The scale for a measure's axis. */
export function scaleOf({ label, isDate }: Measure): Plot.ScaleOptions {
  return { label: labelOf(label, AXIS_WIDTH), ...(isDate && { type: "utc" }) };
}

/** The values at the given shares of a column, taken from a sample if it is long. */
export function quantilesOf(values: Float64Array, shares: number[]): number[] {
  const sample = (of: Float64Array): Float64Array =>
    gather(of, evenSample(of.length, 10_000)).filter(Number.isFinite).sort();
  let sorted = sample(values);
  let ends = extent(values);
  // Only a column that is mostly gaps, or has infinities, is worth sifting whole.
  if (sorted.length < 1000 || !ends.every(Number.isFinite)) {
    const present = gather(values, rowsWhere(values.length, (row) => Number.isFinite(values[row])));
    [sorted, ends] = [sample(present), extent(present)];
  }
  [sorted[0], sorted[sorted.length - 1]] = ends;
  return shares.map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
}

/** The stretch of a column worth drawing: all of it, less any far outliers. */
export function spanOf({ name, values }: Measure): [number, number] {
  if (!values.some(Number.isFinite)) fail(`The column ${quote(name)} has no values to draw.`);
  const [least, low, high, greatest] = quantilesOf(values, [0, 0.01, 0.99, 1]);
  const reach = (high - low) / 2 || Infinity;
  if (least === greatest) return [least - 1, least + 1];
  return [Math.max(least, low - reach), Math.min(greatest, high + reach)];
}

/** Looks a little beyond the data, unless the model cannot: a log-normal ends at 0, for one. */
export function withMargin<Result>(margin: number, ask: (margin: number) => Result): Result {
  try {
    return ask(margin);
  } catch (error) {
    if (error instanceof BayesBoostError) return ask(0);
    throw error;
  }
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
  const demand = rule(`${expected}, or several of them by name`, accepts);
  if (entries.length === 0) checkValue(action, "the first argument", given, demand);
  for (const [name, item] of entries) {
    checkValue(action, isOne ? "the first argument" : quote(name), item, demand);
  }
  return entries as [string, Item][];
}
