// Finds a model's features in new data, by name, and encodes them as they were in training.
import { counted, fail, nearestName, quote, quoteList } from "../checks/errors.ts";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import { notify } from "../display/displayable.ts";
import { checkUsable, type Column, type Value } from "./column.ts";
import { cellValue, unusableCell } from "./column_builder.ts";
import { categoriesIn, readerOf } from "./column_reader.ts";
import { origins } from "./dataset.ts";
import { CategoryFeature, type Cells, type Feature } from "./features.ts";
import { isMissingWord } from "./numerals.ts";
import { cellOf, openSource, type Row } from "./source.ts";
import { countCodes } from "./summary.ts";
import type { Source } from "./table.ts";

const ROW = rule("an object like { age: 31 }", isRecord);

/** Rows of a source that have been checked. Their cells stay valid until the next are asked for. */
export interface FeatureRows {
  rowCount: number;
  cellsOf(start: number, end: number): Cells[];
}

/** `isOwnData` is true for rows split off the training data, whose unseen values are no news. */
export function readFeatures(
  source: Source,
  features: readonly Feature[],
  isOwnData: boolean,
): FeatureRows {
  const opened = openSource(source);
  const { rowCount } = opened;
  if (rowCount === 0) return { rowCount, cellsOf: () => [] };
  const names = features.map(({ name }) => name);
  const present = new Set(opened.columns);
  for (const name of names) if (!present.has(name)) failToFind(name, opened.columns, features);
  const columns = opened.encoded(names);
  const readers = columns.map((column, index) => {
    checkUsable(names[index], column);
    return readerOf(features[index], column);
  });
  const origin = origins.get(source);
  const isSplitOff = origin &&
    features.some(({ categories }) => origins.get(categories) === origin);
  if (!isOwnData && !isSplitOff) reportUnseen(columns, features, rowCount);
  return { rowCount, cellsOf: (start, end) => readers.map((read) => read(start, end)) };
}

/** A batch this large is bound to hold a known value of a column with so few categories. */
const BATCH_ROWS = 20;
const FEW_CATEGORIES = 50;

/** So that a table which is scored twice by one model is reported on once. */
const lastReaders = new WeakMap<Column, Feature>();

function reportUnseen(columns: Column[], features: readonly Feature[], rowCount: number): void {
  const [counts, problems]: string[][] = [[], []];
  features.forEach((feature, at) => {
    if (!(feature instanceof CategoryFeature) || lastReaders.get(columns[at]) === feature) return;
    const { categories, codes } = categoriesIn(feature, columns[at]);
    const known = feature.categories;
    const marks = categories.map((value, index) =>
      value !== known[index] && isUnseen(value, feature)
    );
    if (!marks.includes(true)) return;
    const unseen = categories.filter((_, index) => marks[index]);
    const rows = countCodes(codes, marks.length + 1)
      .reduce((sum, count, code) => marks[code - 1] ? sum + count : sum, 0);
    const isForeign = rowCount >= BATCH_ROWS && rows >= BATCH_ROWS / 2 && known.length > 0 &&
      known.length <= FEW_CATEGORIES && categories.every((value, index) =>
        marks[index] || isMissingWord(String(value)) && !known.includes(value)
      );
    const [name, examples] = [quote(feature.name), quoteList(unseen, 3)];
    if (isForeign) {
      problems.push(
        `Column ${name} holds ${examples}, but the model knows ${quoteList(known, 5)}.`,
      );
    } else {
      counts.push(`${counted(rows, "row")} of ${name} (${examples})`);
      lastReaders.set(columns[at], feature);
    }
  });
  if (problems.length > 0) {
    fail(`${problems.join(" ")} Write the values as in training, or make them null.`);
  }
  if (counts.length > 0) {
    notify(`Values that the model never saw give no evidence: ${counts.slice(0, 10).join(", ")}.`);
  }
}

/** Whether a value is a category that training lacked. */
export function isUnseen(value: Value | null, feature: Feature): boolean {
  return feature instanceof CategoryFeature && value !== null && !feature.single(value)[0] &&
    !isMissingWord(String(value).trim());
}

/** One row's cells, which stay valid until the next row is read. */
export function readRow(row: Row, features: readonly Feature[]): Cells[] {
  if (row?.constructor !== Object) checkValue("classify and explain", "the row", row, ROW);
  const cells = new Array<Cells>(features.length);
  for (let at = 0; at < cells.length; at++) {
    const feature = features[at];
    const cell = (row as Record<string, unknown>)[feature.name];
    const isPlain = typeof cell === "number"
      ? !Number.isNaN(cell)
      : typeof cell === "string" && cell !== "" && cell !== "?";
    cells[at] = feature.single(isPlain ? cell as Value : valueIn(row, feature, features));
  }
  return cells;
}

function valueIn(row: Row, { name, categories }: Feature, all: readonly Feature[]): Value | null {
  const cell = cellOf(row, name);
  if (cell === undefined && !Object.hasOwn(row, name)) failToFind(name, Object.keys(row), all);
  const value = cellValue(cell);
  if (value === undefined) fail(`Column ${quote(name)} ${unusableCell(cell)}.`);
  // ARFF can declare "?" and "" to be categories.
  return value ?? (typeof cell === "string" && categories.includes(cell) ? cell : null);
}

/** A row's value for a feature, as an explanation shows it: a date as the model understood it. */
export function shownValue(row: Row, feature: Feature): Value | null {
  const value = valueIn(row, feature, []);
  const { date, unit } = feature.reading ?? {};
  if (!date && !(unit && typeof value === "number")) return value;
  const [number] = feature.single(value) as Float64Array;
  return Number.isNaN(number) ? null : feature.format(number);
}

function failToFind(name: string, given: readonly string[], features: readonly Feature[]): never {
  const known = new Set(features.map(({ name }) => name));
  const lookalike = nearestName(name, given.filter((other) => !known.has(other)));
  const remedy = lookalike === undefined
    ? "Add it, with null where it is unknown."
    : `Is it the one called ${quote(lookalike)}? If so, rename that.`;
  fail(`The model needs a column ${quote(name)}, which the data lacks. ${remedy}`);
}
