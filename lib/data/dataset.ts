import { counted, fail, positionOf, quote } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { checkOptions, checkValue, isList, oneOf } from "../checks/options.ts";
import { type Rule, rule, TEXT, TEXTS } from "../checks/options.ts";
import { Displayable, notify } from "../display/displayable.ts";
import { excerpt, formatPercent, type View } from "../display/view.ts";
import { gather, rowsWhere } from "../math/arrays.ts";
import { censuses } from "./census.ts";
import type { Value } from "./column.ts";
import type { Decision } from "./decide.ts";
import { type DatasetOptions, decideTable } from "./decide_table.ts";
import { asCategories } from "./dictionary.ts";
import type { ColumnSource } from "./source.ts";
import { keepSpellings } from "./spellings.ts";
import { countCodes, summarise } from "./summary.ts";
import { columnsOf, pickRows, type Source, summaryTable, Table } from "./table.ts";

export type { DatasetOptions };
export type FeatureKind = "number" | "category" | "text";

interface Contents extends ColumnSource {
  labels: Int32Array;
  decisions: ReadonlyMap<string, Decision>;
  /** The source's rows that had a label, when some had none. */
  keptRows?: Int32Array;
}

/** The dataset, known by its decisions, that a piece or a feature's list of categories came from. */
export const origins: WeakMap<object, object> = new WeakMap();

function isFeature({ kind }: Decision): boolean {
  return kind === "number" || kind === "category" || kind === "text";
}

/** Features and labels, checked and encoded once. Make one with `dataset`. */
export class Dataset extends Displayable {
  /** The names of the columns to predict from. */
  readonly features: readonly string[];
  /** The labels, sorted, with the types that they came in. */
  readonly classes: readonly Value[];
  readonly rowCount: number;
  declare readonly [internal]: Contents;

  constructor(
    readonly table: Table,
    readonly target: string,
    decisions: ReadonlyMap<string, Decision>,
    /** How many of the source's rows were left out because they had no label. */
    readonly unlabelledRows: number = 0,
    keptRows?: Int32Array,
  ) {
    super();
    const { codes, categories, declared } = asCategories(columnsOf(table, [target])[0]);
    this.features = Object.freeze(table.columns.filter((name) => isFeature(decisions.get(name)!)));
    this.classes = Object.freeze([...categories]);
    if (declared) keepSpellings.add(this.classes);
    this.rowCount = table.rowCount;
    const labels = new Int32Array(codes.length);
    for (let row = 0; row < codes.length; row++) labels[row] = codes[row] - 1;
    this[internal] = { ...table[internal], labels, decisions, keptRows };
    origins.set(this, decisions).set(table, decisions);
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

  /** A row for every column: how it was read and why, its missing count and its values. */
  summary(): Table {
    return summaryTable(this.table.columns.map((name) => this.#summarise(name)));
  }

  #summarise(name: string): object {
    const { kind, why } = this[internal].decisions.get(name)!;
    const [column] = columnsOf(this, [name]);
    const isCategories = kind === "category" || kind === "target";
    const summary = summarise(name, isCategories ? asCategories(column) : column);
    return { ...summary, ...(kind !== "number" && kind !== "category" && { kind }), why };
  }

  protected view(): View {
    const counts = countCodes(labelsOf(this), this.classes.length);
    const shares = this.classes.slice(0, 8).map((label, index) =>
      `${label} ${formatPercent(counts[index] / this.rowCount)}`
    );
    if (this.classes.length > shares.length) shares.push(`… (${this.classes.length} classes)`);
    const header = ["column", "kind", "missing", "values"];
    const summaries: Record<string, unknown>[] = [];
    const notices = [...this[internal].decisions.values()].flatMap(({ notice }) => notice ?? []);
    return [
      `${counted(this.rowCount, "row")}, ${counted(this.features.length, "feature")}. ` +
      `Target ${quote(this.target)}: ${shares.join(", ")}.`,
      ...(this.unlabelledRows > 0 ? [leftOut(this.unlabelledRows, this.target)] : []),
      ...excerpt(
        header,
        this.features.length,
        (row, at) => (summaries[row] ??= { ...this.#summarise(this.features[row]) })[header[at]],
      ),
      ...firstFew(notices),
    ];
  }
}

const MOST_NOTICES = 8;

/** A table of a hundred amounts does not need a hundred notices. */
function firstFew(notices: string[]): string[] {
  if (notices.length <= MOST_NOTICES) return notices;
  const others = counted(notices.length - MOST_NOTICES + 1, "more decision");
  return [...notices.slice(0, MOST_NOTICES - 1), `The dataset's summary() shows ${others}.`];
}

/** Each row's position in `classes`. */
export function labelsOf(data: Dataset): Int32Array {
  return data[internal].labels;
}

export function kindOf(data: Dataset, feature: string): FeatureKind {
  const decision = data[internal].decisions.get(feature);
  if (decision?.kind === "identifier") fail(decision.notice!);
  if (!decision || !isFeature(decision)) positionOf(feature, data.features, "feature");
  return decision!.kind as FeatureKind;
}

/** Each row's group, numbered from 0, if the dataset has groups. A row without one is alone. */
export function groupsOf(data: Dataset): Int32Array | undefined {
  const group = data.table.columns.find((n) => data[internal].decisions.get(n)!.kind === "group");
  if (group === undefined) return;
  const { codes, categories } = asCategories(columnsOf(data, [group])[0]);
  let next = categories.length;
  return codes.map((code) => code > 0 ? code - 1 : next++);
}

/** `subset`, unchecked. */
export function subsetOf(data: Dataset, rows: Int32Array): Dataset {
  return new Dataset(pickRows(data.table, rows), data.target, data[internal].decisions);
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

/** Not by `instanceof`, which would put the class into every bundle that only scores. */
export function checkDataset(action: string, data: unknown): void {
  const demand = rule(
    "made by dataset(source, { target })",
    (value) => (value as Dataset)?.[internal]?.decisions !== undefined,
  );
  checkValue(action, "the data", data, demand);
}

/** Says which column of `source` is the label, and decides what each of the others is. */
export function dataset(source: Source, options: DatasetOptions): Dataset {
  const checked = checkOptions("dataset", options ?? {}, {
    target: TEXT,
    ignore: TEXTS,
    numeric: TEXTS,
    categorical: TEXTS,
    text: TEXTS,
    group: TEXT,
    decimal: oneOf(".", ","),
    dateOrder: oneOf("dmy", "mdy"),
  }) as DatasetOptions;
  const { target } = checked;
  checkValue("dataset", "target", target, rule("the name of the column to predict", TEXT.accepts));
  const whole = Table.from(source);
  if (whole.rowCount === 0) fail("The data has no rows. A dataset needs at least one.");
  const { table, decisions } = decideTable(whole, checked);
  const notices = firstFew([...decisions.values()].flatMap(({ notice }) => notice ?? []));
  if (![...decisions.values()].some(isFeature)) {
    fail([`There is no column to predict ${quote(target)} from. Keep one.`, ...notices].join(" "));
  }

  // A chunk may have no label, as long as its file has some.
  const census = censuses.get(columnsOf(whole, [target])[0]);
  const { codes, categories } = asCategories(columnsOf(table, [target])[0]);
  if (categories.length === 0 && !(census?.told && census.rows > 0)) {
    fail(`No row has a label in ${quote(target)}. Choose another target.`);
  }
  const kept = codes.includes(0) ? rowsWhere(codes.length, (row) => codes[row] > 0) : undefined;
  const unlabelled = kept ? codes.length - kept.length : 0;
  const ofChunks = `Rows with no label in ${quote(target)} are left out.`;
  if (kept) notices.push(census?.told ? ofChunks : leftOut(unlabelled, target));
  for (const notice of notices) {
    if (!census?.told?.has(notice)) notify(notice);
    census?.told?.add(notice);
  }
  return new Dataset(kept ? pickRows(table, kept) : table, target, decisions, unlabelled, kept);
}
