// Finds a model's features in new data, by name, and encodes them as they were in training.
import { fail, nearestName, quote } from "../checks/errors.ts";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import { checkUsable, type Value } from "./column.ts";
import { cellValue, unusableCell } from "./column_builder.ts";
import type { Cells, Feature } from "./features.ts";
import { cellOf, openSource, type Row } from "./source.ts";
import type { Source } from "./table.ts";

const ROW = rule("an object like { age: 31 }", isRecord);

/** Rows of a source that have been checked. Their cells stay valid until the next are asked for. */
export interface FeatureRows {
  rowCount: number;
  cellsOf(start: number, end: number): Cells[];
}

export function readFeatures(
  source: Source,
  features: readonly Feature[],
  _isOwnData: boolean,
): FeatureRows {
  const opened = openSource(source);
  const { rowCount } = opened;
  if (rowCount === 0) return { rowCount, cellsOf: () => [] };
  const names = features.map(({ name }) => name);
  const present = new Set(opened.columns);
  for (const name of names) if (!present.has(name)) failToFind(name, opened.columns, features);
  const readers = opened.encoded(names).map((column, index) => {
    checkUsable(names[index], column);
    return features[index].reader(column);
  });
  return { rowCount, cellsOf: (start, end) => readers.map((read) => read(start, end)) };
}

/** One row's cells, which stay valid until the next row is read. */
export function readRow(row: Row, features: readonly Feature[]): Cells[] {
  checkValue("classify and explain", "the row", row, ROW);
  return features.map((feature) => {
    const cell = cellOf(row, feature.name);
    if (cell === undefined && !Object.hasOwn(row, feature.name)) {
      failToFind(feature.name, Object.keys(row), features);
    }
    const value = cellValue(cell);
    if (value === undefined) fail(`Column ${quote(feature.name)} ${unusableCell(cell)}.`);
    return feature.single(value);
  });
}

/** A row's value for a feature, as an explanation shows it. */
export function shownValue(row: Row, { name }: Feature): Value | null {
  return cellValue(cellOf(row, name)) ?? null;
}

function failToFind(name: string, given: readonly string[], features: readonly Feature[]): never {
  const known = new Set(features.map(({ name }) => name));
  const lookalike = nearestName(name, given.filter((other) => !known.has(other)));
  const remedy = lookalike === undefined
    ? "Add it, with null where it is unknown."
    : `Is it the one called ${quote(lookalike)}? If so, rename that.`;
  fail(`The model needs a column ${quote(name)}, which the data lacks. ${remedy}`);
}
