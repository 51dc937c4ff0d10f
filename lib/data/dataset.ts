import { counted, fail, positionOf, quote } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import {
  checkOptions,
  checkValue,
  isList,
  type Rule,
  rule,
  TEXT,
  TEXTS,
} from "../checks/options.ts";
import { Displayable, notify, viewOf } from "../display/displayable.ts";
import { formatPercent, type View } from "../display/view.ts";
import { gather, rowsWhere } from "../math/arrays.ts";
import { type CategoryColumn, checkUsable, type Column, type Value } from "./column.ts";
import { asCategories } from "./dictionary.ts";
import type { ColumnSource } from "./source.ts";
import { countCodes, isNearlyUnique, summarise } from "./summary.ts";
import { findStrayWord } from "./suspects.ts";
import { columnsOf, pickRows, type Source, Table } from "./table.ts";

export interface DatasetOptions {
  /** The column to predict. */
  target: string;
  ignore?: readonly string[];
  /** Columns to take as categories, even though they hold numbers. */
  categorical?: readonly string[];
  /** Columns of free text, to be split into words. */
  text?: readonly string[];
  /** A column, not a feature, whose rows are never split between training and testing. */
  group?: string;
}

export type FeatureKind = "number" | "category" | "text";

interface Contents extends ColumnSource {
  labels: Int32Array;
  kinds: ReadonlyMap<string, FeatureKind>;
  /** The source's rows that had a label, when some had none. */
  keptRows?: Int32Array;
  group?: string;
}

/** Features and labels, checked and encoded once. Make one with `dataset`. */
export class Dataset extends Displayable {
  /** The names of the columns to predict from. */
  readonly features: readonly string[];
  /** The labels, sorted, with the types that they came in. */
  readonly classes: readonly Value[];
  readonly rowCount: number;
  readonly [internal]: Contents;

  constructor(
    readonly table: Table,
    readonly target: string,
    kinds: ReadonlyMap<string, FeatureKind>,
    /** How many of the source's rows were left out because they had no label. */
    readonly unlabelledRows: number = 0,
    keptRows?: Int32Array,
    group?: string,
  ) {
    super();
    const { codes, categories } = asCategories(columnsOf(table, [target])[0]);
    this.features = Object.freeze([...kinds.keys()]);
    this.classes = Object.freeze([...categories]);
    this.rowCount = table.rowCount;
    const labels = new Int32Array(codes.length);
    for (let row = 0; row < codes.length; row++) labels[row] = codes[row] - 1;
    this[internal] = { ...table[internal], labels, kinds, keptRows, group };
  }

  /** The given rows, numbered from 0, as a dataset that knows nothing of the others. */
  subset(rows: ArrayLike<number>): Dataset {
    const isRow = (row: number): boolean => row === (row | 0) && row >= 0 && row < this.rowCount;
    const rowList = rule(
      `a list of row numbers from 0 to ${this.rowCount - 1}`,
      (list) => isList(list) && list.length > 0 && (list as number[]).every(isRow),
    );
    checkValue("subset", "rows", rows, rowList);
    return subsetOf(this, new Int32Array(rows));
  }

  /** A row for each class, with its count and share. */
  classCounts(): Table {
    const rows = countCodes(labelsOf(this), this.classes.length);
    return Table.from({ class: this.classes, rows, share: rows.map((n) => n / this.rowCount) });
  }

  protected view(): View {
    const counts = countCodes(labelsOf(this), this.classes.length);
    const shares = this.classes.slice(0, 8).map((label, index) =>
      `${label} ${formatPercent(counts[index] / this.rowCount)}`
    );
    if (this.classes.length > shares.length) shares.push(`… (${this.classes.length} classes)`);
    const columns = columnsOf(this, this.features);
    const summaries = this.features.map((name, index) => {
      const [kind, column] = [kindOf(this, name), columns[index]];
      const summary = summarise(name, kind === "number" ? column : asCategories(column));
      return kind === "text" ? { ...summary, kind } : summary;
    });
    const hints = this.features.filter((name, index) =>
      kindOf(this, name) === "category" && columns[index].kind === "category" &&
      isNearlyUnique(columns[index].categories.length, this.rowCount)
    ).map((name) => `${quote(name)} seldom repeats a value: list it under ignore or text.`);
    return [
      `${counted(this.rowCount, "row")}, ${counted(this.features.length, "feature")}. ` +
      `Target ${quote(this.target)}: ${shares.join(", ")}.`,
      ...(this.unlabelledRows > 0 ? [leftOut(this.unlabelledRows, this.target)] : []),
      ...viewOf(Table.from(summaries)),
      ...hints,
    ];
  }
}

/** Each row's position in `classes`. */
export function labelsOf(data: Dataset): Int32Array {
  return data[internal].labels;
}

export function kindOf(data: Dataset, feature: string): FeatureKind {
  const { kinds } = data[internal];
  if (!kinds.has(feature)) positionOf(feature, data.features, "feature");
  return kinds.get(feature)!;
}

/** Each row's group, numbered from 0, if the dataset has groups. A row without one is alone. */
export function groupsOf(data: Dataset): Int32Array | undefined {
  const { group } = data[internal];
  if (group === undefined) return;
  const { codes, categories } = asCategories(columnsOf(data, [group])[0]);
  let next = categories.length;
  return codes.map((code) => code > 0 ? code - 1 : next++);
}

/** `subset`, unchecked. */
export function subsetOf(data: Dataset, rows: Int32Array): Dataset {
  const { kinds, group } = data[internal];
  return new Dataset(pickRows(data.table, rows), data.target, kinds, 0, undefined, group);
}

/** A copy of numbers given for each row, either of the dataset or of its source. */
export function perRow(
  data: Dataset,
  name: string,
  numbers: ArrayLike<unknown>,
  demand: Rule,
): Float64Array {
  const fitsSource = numbers.length === data.rowCount + data.unlabelledRows;
  if (numbers.length !== data.rowCount && !fitsSource) {
    fail(`There are ${numbers.length} ${name} for ${data.rowCount} rows. Give one for each row.`);
  }
  const copy = new Float64Array(numbers.length);
  for (let row = 0; row < copy.length; row++) {
    if (!demand.accepts(numbers[row])) checkValue(name, `row ${row + 1}`, numbers[row], demand);
    copy[row] = numbers[row] as number;
  }
  const { keptRows } = data[internal];
  return keptRows && fitsSource ? gather(copy, keptRows) : copy;
}

function leftOut(count: number, target: string): string {
  return `Left out ${counted(count, "row")} with no label in ${quote(target)}.`;
}

export function checkDataset(action: string, data: unknown): void {
  const demand = rule("made by dataset(source, { target })", (value) => value instanceof Dataset);
  checkValue(action, "the data", data, demand);
}

/** Says which column of `source` is the label; the others, unless ignored, are the features. */
export function dataset(source: Source, options: DatasetOptions): Dataset {
  const { target, ignore = [], categorical = [], text = [], group } = checkOptions(
    "dataset",
    options ?? {},
    { target: TEXT, ignore: TEXTS, categorical: TEXTS, text: TEXTS, group: TEXT },
  ) as DatasetOptions;
  checkValue("dataset", "target", target, rule("the name of the column to predict", TEXT.accepts));
  const whole = Table.from(source);
  if (whole.rowCount === 0) fail("The data has no rows. A dataset needs at least one.");
  const others = group === undefined ? ignore : [group, ...ignore];
  const [targetColumn] = columnsOf(whole, [target, ...others, ...categorical, ...text]);
  const twice = text.find((name) => name === target || categorical.includes(name));
  if (twice) fail(`${quote(twice)} is listed under text and has another role too. Choose one.`);

  checkUsable(target, targetColumn);
  const labels = asCategories(targetColumn);
  checkLabels(target, labels, targetColumn.kind === "number" && !categorical.includes(target));

  const kinds = new Map<string, FeatureKind>();
  const [ignored, declared] = [new Set([target, ...others]), new Set(categorical)];
  for (const name of whole.columns.filter((name) => !ignored.has(name))) {
    const [column] = columnsOf(whole, [name]);
    checkUsable(name, column);
    if (text.includes(name)) kinds.set(name, "text");
    else if (declared.has(name)) kinds.set(name, "category");
    else kinds.set(name, checkedKind(name, column));
  }
  if (kinds.size === 0) fail(`There is no column to predict ${quote(target)} from. Keep one.`);

  if (!labels.codes.includes(0)) return new Dataset(whole, target, kinds, 0, undefined, group);
  const kept = rowsWhere(whole.rowCount, (row) => labels.codes[row] !== 0);
  notify(leftOut(whole.rowCount - kept.length, target));
  return new Dataset(
    pickRows(whole, kept),
    target,
    kinds,
    whole.rowCount - kept.length,
    kept,
    group,
  );
}

function checkedKind(name: string, column: Column): FeatureKind {
  if (column.kind === "number" || column.declared) return column.kind;
  const stray = findStrayWord(column);
  if (stray) {
    const problem = `${stray.problem}, or list the column under categorical or ignore`;
    checkUsable(name, { ...column, fault: { row: stray.row, problem } });
  }
  return "category";
}

function checkLabels(target: string, labels: CategoryColumn, mayBeContinuous: boolean): void {
  const count = labels.categories.length;
  if (count === 0) fail(`No row has a label in ${quote(target)}. Choose another target.`);
  if (mayBeContinuous && looksContinuous(labels)) {
    fail(
      `The target ${quote(target)} looks continuous: it has ${counted(count, "different number")}` +
        ". Group them into classes or, if each is a class, list the target under categorical.",
    );
  }
  const remedy = "Is it the right target? If so, group its values.";
  checkLimit(`The target ${quote(target)}`, count, "classes", LIMITS.classes, remedy);
}

function looksContinuous({ categories, codes }: CategoryColumn): boolean {
  const count = categories.length;
  const seldomRepeats = count > codes.length / 2;
  if (!categories.every(Number.isInteger)) return count > 10 || (count > 2 && seldomRepeats);
  return (count > 10 && seldomRepeats) ||
    (count > 30 && countCodes(codes, count + 1).includes(1, 1));
}
