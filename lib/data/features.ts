// A feature is what a model remembers of a column in order to encode new values the same way.
import { fail, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { times } from "../math/arrays.ts";
import { CategoryIndex } from "./category_index.ts";
import {
  checkUsable,
  type Column,
  findExtreme,
  lengthOf,
  recode,
  type Value,
  valueAt,
} from "./column.ts";
import { asCategories, decodeNumbers } from "./dictionary.ts";
import { isMissingWord, parseLoneNumeral } from "./numerals.ts";
import { formatReading, type Reading } from "./reading.ts";

/** Each row's words: entries `starts[row]` up to `starts[row + 1]` of `codes` and `counts`. */
export interface WordCounts {
  starts: Int32Array;
  codes: Int32Array;
  counts: Int32Array;
}

/** Whole texts, with null for missing. */
export type Strings = (string | null)[];

/** One feature's values for some rows, ready for arithmetic. */
export type Cells = Float64Array | Int32Array | WordCounts | Strings;

export interface Feature {
  readonly name: string;
  readonly kind: "number" | "count" | "category" | "text" | "string";
  /** The categories or words that codes from 1 up stand for. */
  readonly categories: readonly Value[];
  /** How a number feature's cells are written. Dates are milliseconds since 1970. */
  readonly reading?: Reading;
  /** One of its numbers as a person would write it: a date as a date, an amount with its unit. */
  format(value: number): string;
  /** Gives any run of the column's rows as cells, which stay valid until the next call. */
  reader(column: Column): (start: number, end: number) => Cells;
  /** One value as cells, which stay valid until the next call. */
  single(value: Value | null): Cells;
  /** What saved_feature.ts loads. */
  toJSON(): object;
}

/** A feature as learned from a training column, and that column's cells. */
export interface EncodedFeature {
  feature: Feature;
  cells: Cells;
}

/** Cells as the values that they stand for, with null for missing. Not for counts of words. */
export function plainValues({ categories }: Feature, cells: Cells): (Value | null)[] {
  if (Array.isArray(cells)) return cells;
  if (cells instanceof Int32Array) return Array.from(cells, (code) => categories[code - 1] ?? null);
  return Array.from(cells as Float64Array, (value) => Number.isNaN(value) ? null : value);
}

export class NumberFeature implements Feature {
  readonly categories: readonly Value[] = [];
  readonly #single = new Float64Array(1);

  constructor(readonly name: string, readonly kind: "number" | "count" = "number") {}

  static learn(name: string, column: Column, kind?: "number" | "count"): EncodedFeature {
    const feature = new NumberFeature(name, kind);
    return { feature, cells: feature.#numbersOf(column) };
  }

  reader(column: Column): (start: number, end: number) => Float64Array {
    const values = this.#numbersOf(column);
    return (start, end) => values.subarray(start, end);
  }

  single(value: Value | null): Float64Array {
    const isPlain = typeof value === "number" && Math.abs(value) <= LIMITS.magnitude;
    this.#single[0] = isPlain ? value : value === null ? NaN : this.#numberOf(value, () => 0);
    if (!isPlain || this.kind === "count") this.#check(this.#single, true);
    return this.#single;
  }

  format(value: number): string {
    return formatReading(value);
  }

  toJSON(): object {
    return { name: this.name, kind: this.kind };
  }

  #numbersOf(column: Column): Float64Array {
    if (column.kind === "number") return this.#check(column.values, false);
    const numbers = column.categories.map((value, index) =>
      this.#numberOf(value, () => column.codes.indexOf(index + 1))
    );
    return this.#check(decodeNumbers(column.codes, numbers), true);
  }

  #numberOf(value: Value, findRow: () => number): number {
    if (typeof value === "number") return value;
    const text = String(value).trim();
    const number = /^\d+$/.test(text) ? Number(text) : parseLoneNumeral(text);
    if (!Number.isNaN(number) || isMissingWord(text)) return number;
    fail(
      `Column ${quote(this.name)}, row ${findRow() + 1} holds ${quote(value)}, but the model ` +
        "takes this column as numbers. Correct it, or train with the column under categorical.",
    );
  }

  #check(values: Float64Array, mayBeExtreme: boolean): Float64Array {
    let fault = mayBeExtreme ? findExtreme(values) : undefined;
    for (let row = 0; this.kind === "count" && !fault && row < values.length; row++) {
      if (values[row] < 0 || values[row] > Math.floor(values[row])) {
        const problem = `is ${values[row]}, but a count is a whole number from 0 up. ` +
          "Correct it, or use gaussian() or kernel() for this column";
        fault = { row, problem };
      }
    }
    checkUsable(this.name, { kind: "number", values, fault });
    return values;
  }
}

export class CategoryFeature implements Feature {
  readonly kind = "category";
  readonly #index: CategoryIndex;
  readonly #single = new Int32Array(1);

  constructor(readonly name: string, readonly categories: readonly Value[]) {
    const remedy = "List it under ignore or text, or group its values.";
    checkLimit(`Column ${quote(name)}`, categories.length, "categories", LIMITS.categories, remedy);
    this.#index = new CategoryIndex(categories);
  }

  static learn(name: string, column: Column): EncodedFeature {
    const { categories, codes } = asCategories(column);
    return { feature: new CategoryFeature(name, categories), cells: codes };
  }

  reader(column: Column): (start: number, end: number) => Int32Array {
    const { categories, codes } = asCategories(withMarkersAsWords(column));
    if (categories.every((value, index) => value === this.categories[index])) {
      return (start, end) => codes.subarray(start, end);
    }
    const ownCodes = new Int32Array(categories.length + 1);
    categories.forEach((value, index) => ownCodes[index + 1] = this.#index.nearest(value));
    let block = new Int32Array(0);
    return (start, end) => {
      if (block.length !== end - start) block = new Int32Array(end - start);
      return recode(codes.subarray(start, end), ownCodes, block);
    };
  }

  single(value: Value | null): Int32Array {
    this.#single[0] = value === null ? 0 : this.#index.nearest(value);
    return this.#single;
  }

  format(value: number): string {
    return formatReading(value);
  }

  toJSON(): object {
    return { name: this.name, kind: this.kind, categories: this.categories };
  }
}

/** Free text that is not split into words, for a reader's own code. */
export class StringFeature implements Feature {
  readonly kind = "string";
  readonly categories: readonly Value[] = [];

  constructor(readonly name: string) {}

  static learn(name: string, column: Column): EncodedFeature {
    const feature = new StringFeature(name);
    return { feature, cells: feature.reader(column)(0, lengthOf(column)) };
  }

  reader(column: Column): (start: number, end: number) => Strings {
    return (start, end) => times(end - start, (at) => this.single(valueAt(column, start + at))[0]);
  }

  single(value: Value | null): Strings {
    return [value === null ? null : String(value)];
  }

  format(value: number): string {
    return formatReading(value);
  }

  toJSON(): object {
    return { name: this.name, kind: this.kind };
  }
}

/** A file's NA was read as missing among numbers, but the model may know it as a category. */
function withMarkersAsWords(column: Column): Column {
  if (column.kind === "category" || !column.markers) return column;
  const { codes, categories } = asCategories(column);
  const words = [...categories];
  for (const [marker, rows] of column.markers) {
    const code = words.push(marker);
    for (const row of rows) codes[row] = code;
  }
  return { kind: "category", codes, categories: words };
}
