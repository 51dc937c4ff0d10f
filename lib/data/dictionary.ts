import { checkLimit, LIMITS } from "../checks/limits.ts";
import { rowsWhere } from "../math/arrays.ts";
import { type CategoryColumn, type Column, compareValues, recode, type Value } from "./column.ts";
import { isMissingWord } from "./numerals.ts";

/** Longer lists stay in their order of arrival: nobody reads them, and sorting is slow. */
export const MOST_SORTED = 2_000;

/** A long slice keeps the whole text that it was cut from alive. Joining makes a new string. */
export function ownCopy(text: string): string {
  return text.length > 12 ? (" " + text).slice(1) : text;
}

/** Gives each different value a code, from 1 up, in order of arrival. */
export class Dictionary {
  readonly values: Value[] = [];
  readonly #codes = new Map<Value, number>();

  constructor(readonly copiesText: boolean = false) {}

  codeOf(value: Value): number {
    return this.#codes.get(value) ?? this.#add(value);
  }

  #add(value: Value): number {
    const code = this.values.length + 1;
    checkLimit("A column", code, "different values", LIMITS.distinctValues, "Leave it out.");
    const kept = this.copiesText ? ownCopy(value as string) : value;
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

/** The column with each different number as a category. */
export function asCategories(column: Column): CategoryColumn {
  if (column.kind === "category") return column;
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

/** For each word such as NA among the values that `codes` stand for, the rows that have it. */
export function markerRows(
  codes: Int32Array,
  values: readonly (Value | null)[],
): Map<string, Int32Array> | undefined {
  const words = new Set(
    values.filter((value) => typeof value === "string" && isMissingWord(value)),
  );
  const byCode = [null, ...values];
  const rowsOf = (word: unknown): Int32Array =>
    rowsWhere(codes.length, (row) => byCode[codes[row]] === word).slice();
  return words.size > 0
    ? new Map([...words].map((word) => [String(word), rowsOf(word)]))
    : undefined;
}
