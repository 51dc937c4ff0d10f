// A feature is what a model remembers of a column in order to encode new values the same way.
// It reads one value. Whole columns are read in column_reader.ts, which a small bundle leaves out.
import { fail, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { CategoryIndex } from "./category_index.ts";
import { checkUsable, findExtreme, type Value } from "./column.ts";
import { isMissingWord } from "./numerals.ts";
import { formatReading, type Reading, readNumber } from "./reading.ts";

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
  /** Where missing categories have a code of their own, so that 0 means only an unseen one. */
  readonly missingCode?: number;
  /** How a number feature's cells are written. Dates are milliseconds since 1970. */
  readonly reading?: Reading;
  /** One of its numbers as a person would write it: a date as a date, an amount with its unit. */
  format(value: number): string;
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

  constructor(
    readonly name: string,
    readonly kind: "number" | "count" = "number",
    readonly reading?: Reading,
  ) {}

  single(value: Value | null): Float64Array {
    const isPlain = typeof value === "number" && Math.abs(value) <= LIMITS.magnitude;
    this.#single[0] = isPlain ? value : value === null ? NaN : this.numberOf(value, () => 0);
    if (!isPlain || this.kind === "count") this.check(this.#single, true);
    return this.#single;
  }

  format(value: number): string {
    return formatReading(value, this.reading);
  }

  toJSON(): object {
    const { name, kind, reading = {} } = this;
    return { name, kind, ...(Object.values(reading).some(Boolean) && { reading }) };
  }

  numberOf(value: Value, findRow: () => number): number {
    if (typeof value === "number") return value;
    const { reading = {} } = this;
    const text = String(value).trim();
    const number = readNumber(text, reading);
    if (!Number.isNaN(number) || isMissingWord(text)) return number;
    const expected = reading.date
      ? "dates. Write it like 2026-01-31"
      : `numbers${reading.unit ? ` in ${reading.unit}` : ""}. Correct it`;
    fail(
      `Column ${quote(this.name)}, row ${findRow() + 1} holds ${quote(value)}, but the model ` +
        `takes this column as ${expected}, or train with the column under categorical.`,
    );
  }

  check(values: Float64Array, mayBeExtreme: boolean): Float64Array {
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
  readonly index: CategoryIndex;
  readonly #single = new Int32Array(1);

  constructor(
    readonly name: string,
    readonly categories: readonly Value[],
    readonly missingCode?: number,
  ) {
    const remedy = "List it under ignore or text, or group its values.";
    checkLimit(`Column ${quote(name)}`, categories.length, "categories", LIMITS.categories, remedy);
    this.index = new CategoryIndex(categories);
  }

  withMissingCode(): CategoryFeature {
    return new CategoryFeature(this.name, this.categories, this.categories.length + 1);
  }

  single(value: Value | null): Int32Array {
    this.#single[0] = this.codeOf(value);
    return this.#single;
  }

  codeOf(value: Value | null): number {
    const code = value === null ? 0 : this.index.nearest(value);
    if (code || !this.missingCode) return code;
    return isMissingWord(String(value ?? "").trim()) ? this.missingCode : 0;
  }

  format(value: number): string {
    return formatReading(value);
  }

  toJSON(): object {
    const { name, kind, categories, missingCode } = this;
    return { name, kind, categories, ...(missingCode && { missingCode: true }) };
  }
}

/** Free text that is not split into words, for a reader's own code. */
export class StringFeature implements Feature {
  readonly kind = "string";
  readonly categories: readonly Value[] = [];

  constructor(readonly name: string) {}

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
