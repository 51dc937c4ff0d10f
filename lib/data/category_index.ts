import type { Value } from "./column.ts";
import { parseLoneNumeral } from "./numerals.ts";
import { parseTruth } from "./reading.ts";
import { plainSpelling } from "./spellings.ts";

/** The number that a value stands for, if any: 1.5 for "1.50", and 1 for true. */
function numberIn(value: Value): number {
  const text = String(value).trim();
  const number = /^\d{1,15}$/.test(text) ? Number(text) : parseLoneNumeral(text);
  return Number.isNaN(number) ? parseTruth(text) : number;
}

/** Finds a value's code among known categories, whichever kind of source it came from. */
export class CategoryIndex {
  readonly #categories: readonly Value[];
  #byText: Map<string, number> | undefined;
  #byNumber: Map<unknown, number> | undefined;
  #bySpelling: Map<unknown, number> | undefined;

  constructor(categories: readonly Value[]) {
    this.#categories = categories;
  }

  /** The code of the same category, or 0. The text "1.50" is the number 1.5 read another way. */
  same(value: Value): number {
    const exact = this.#exact(value);
    if (exact) return exact;
    const code = this.#ofNumber(value);
    return typeof value === "string" && typeof this.#categories[code - 1] === "string" ? 0 : code;
  }

  /** Like `same`, but other ways of writing are forgiven where only one category fits. */
  nearest(value: Value): number {
    return this.#exact(value) || this.#ofNumber(value) ||
      ((this.#bySpelling ??= this.#indexBy(plainSpelling)).get(plainSpelling(value)) ?? 0);
  }

  #exact(value: Value): number | undefined {
    this.#byText ??= new Map(this.#categories.map((known, index) => [String(known), index + 1]));
    return this.#byText.get(typeof value === "string" ? value : String(value));
  }

  #ofNumber(value: Value): number {
    const number = numberIn(value);
    if (Number.isNaN(number)) return 0;
    return (this.#byNumber ??= this.#indexBy(numberIn)).get(number) ?? 0;
  }

  /** A key that two categories share identifies neither. */
  #indexBy(keyOf: (value: Value) => unknown): Map<unknown, number> {
    const codes = new Map<unknown, number>();
    this.#categories.forEach((known, index) => {
      const key = keyOf(known);
      codes.set(key, codes.has(key) ? 0 : index + 1);
    });
    return codes;
  }
}

/** All the values of some lists, and where each list's values went, counted from 0. */
export function unite(
  lists: readonly (readonly Value[])[],
  compare?: (a: Value, b: Value) => number,
): { all: Value[]; places: number[][] } {
  const [first = [], ...others] = lists;
  const index = new CategoryIndex(first);
  const all = [...first];
  const late = new Map<string, number>();
  const codeOf = (value: Value): number => {
    const known = index.same(value) || late.get(String(value));
    if (!known) late.set(String(value), all.push(value));
    return known || all.length;
  };
  const places = [
    first.map((_, at) => at),
    ...others.map((list) => list.map((v) => codeOf(v) - 1)),
  ];
  if (!compare) return { all, places };
  const order = all.map((_, place) => place).sort((a, b) => compare(all[a], all[b]));
  const newPlaces = new Array<number>(all.length);
  order.forEach((place, newPlace) => newPlaces[place] = newPlace);
  return {
    all: order.map((place) => all[place]),
    places: places.map((own) => own.map((place) => newPlaces[place])),
  };
}
