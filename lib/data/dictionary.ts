import { checkLimit, LIMITS } from "../checks/limits.ts";
import {
  asShown,
  type CategoryColumn,
  type Column,
  compareValues,
  recode,
  type Value,
} from "./column.ts";

/** Longer lists stay in their order of arrival: nobody reads them, and sorting is slow. */
export const MOST_SORTED = 2_000;

/** A long slice keeps the whole text that it was cut from alive. Joining makes a new string. */
export function ownCopy(text: string): string {
  return text.length > 12 ? (" " + text).slice(1) : text;
}

const FEW_TEXTS = 16;

/** Gives each different value a code, from 1 up, in order of arrival. */
export class Dictionary {
  readonly values: Value[] = [];
  readonly #codes = new Map<Value, number>();
  readonly #guesses = new Uint8Array(64);

  constructor(readonly copiesText: boolean = false) {}

  codeOf(value: Value): number {
    return this.#codes.get(value) ?? this.#add(value);
  }

  /** While texts are few, their length and ends mostly tell which one it is, sooner than the Map. */
  codeOfText(text: string): number {
    const { length } = text;
    if (this.values.length > FEW_TEXTS || length === 0) return this.codeOf(text);
    const slot = (length * 7 + text.charCodeAt(0) * 3 + text.charCodeAt(length - 1)) & 63;
    const guess = this.#guesses[slot];
    if (guess > 0 && this.values[guess - 1] === text) return guess;
    return this.#guesses[slot] = this.codeOf(text);
  }

  #add(value: Value): number {
    const code = this.values.length + 1;
    checkLimit("A column", code, "different values", LIMITS.distinctValues, "Leave it out.");
    const kept = this.copiesText && typeof value === "string" ? ownCopy(value) : value;
    this.values.push(kept);
    this.#codes.set(kept, code);
    return code;
  }
}

/**
 * Makes a column of `codes`, which it takes over, and the values that they stand for. Values with
 * the same text become one category, and null becomes missing.
 */
export function categoryColumn(
  codes: Int32Array,
  values: readonly (Value | null)[],
): CategoryColumn {
  const byText = new Map<string, Value>();
  for (const value of values) {
    if (value !== null && !byText.has(String(value))) byText.set(String(value), value);
  }
  const categories = [...byText.values()];
  if (categories.length <= MOST_SORTED) categories.sort(compareValues);
  else if (categories.length === values.length) return { kind: "category", codes, categories };

  const codeByText = new Map(categories.map((value, index) => [String(value), index + 1]));
  const newCodes = new Int32Array(values.length + 1);
  values.forEach((value, index) => {
    if (value !== null) newCodes[index + 1] = codeByText.get(String(value))!;
  });
  return { kind: "category", codes: recode(codes, newCodes, codes), categories };
}

/** The column with each different number as a category. Dates and amounts are as written. */
export function asCategories(given: Column): CategoryColumn {
  const column = asShown(given);
  if (column.kind === "category") return column;
  if (column.coded) return column.coded;
  const { values, fault } = column;
  const dictionary = new Dictionary();
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) codes[row] = dictionary.codeOf(values[row] + 0);
  }
  return { ...categoryColumn(codes, dictionary.values), fault };
}

/** Makes numbers of `codes`, given the number that each code from 1 up stands for. */
export function decodeNumbers(codes: Int32Array, numbers: readonly number[]): Float64Array {
  const byCode = new Float64Array(numbers.length + 1).fill(NaN);
  byCode.set(numbers, 1);
  const values = new Float64Array(codes.length);
  for (let row = 0; row < codes.length; row++) values[row] = byCode[codes[row]];
  return values;
}

/** The column as its cells had it, before any was read as a number. */
export function asWritten(column: Column): CategoryColumn {
  return column.kind === "number" && column.written ? column.written() : asCategories(column);
}

/** The column with each category replaced, or made missing by null. */
export function mapCategories(
  column: CategoryColumn,
  convert: (value: Value) => Value | null,
): CategoryColumn {
  const values = column.categories.map(convert);
  if (values.every((value, index) => value === column.categories[index])) return column;
  return { ...column, ...categoryColumn(column.codes.slice(), values) };
}
