import type { Value } from "./column.ts";
import { parseLoneNumeral } from "./numerals.ts";

/** A text without the differences that typing makes: letter case, spacing, a final full stop. */
export function plainSpelling(value: Value): string {
  return String(value).normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim()
    .replace(/(?<=\p{L})\.$/u, "");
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
    this.#byText ??= new Map(this.#categories.map((known, index) => [String(known), index + 1]));
    const exact = this.#byText.get(String(value));
    if (exact !== undefined) return exact;
    if (typeof value === "number") {
      this.#byNumber ??= this.#indexBy((known) => parseLoneNumeral(String(known)));
      return this.#byNumber.get(value) ?? 0;
    }
    const code = this.#byText.get(String(parseLoneNumeral(String(value)))) ?? 0;
    return typeof this.#categories[code - 1] === "number" ? code : 0;
  }

  /** Like `same`, but slips of typing are forgiven where only one category fits. */
  nearest(value: Value): number {
    return this.same(value) ||
      ((this.#bySpelling ??= this.#indexBy(plainSpelling)).get(plainSpelling(value)) ?? 0);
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
