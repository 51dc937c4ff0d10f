// The makings of saved forms. A form checks a part of a saved file, and gives it as it is used.
import * as v from "valibot";
import { fail } from "./errors.ts";
import { LIMITS } from "./limits.ts";
import { numberFrom, oneOf, type Rule, rule, TEXT, wholeNumber } from "./options.ts";

export type Form<Loaded> = v.GenericSchema<unknown, Loaded>;

/** `saved` as the form gives it, or an error that says where, within `place`, it does not fit. */
export function read<Loaded>(form: Form<Loaded>, saved: unknown, place: string): Loaded {
  const { issues, output } = v.safeParse(form, saved, { abortEarly: true });
  if (!issues) return output;
  fail(`At ${[place, v.getDotPath(issues[0])].filter(Boolean).join(".")}: ${issues[0].message}`);
}

export function expect(isSound: boolean, problem: string): void {
  if (!isSound) fail(problem);
}

/** Most checks are the library's own rules, which keeps Valibot's share of a browser bundle small. */
export function accepted<Loaded>({ expected, accepts }: Rule): Form<Loaded> {
  return v.custom<Loaded>(accepts, `Expected ${expected}`);
}

/** A form, with a further demand on what it gives. */
export function also<Loaded>(
  form: Form<Loaded>,
  expected: string,
  accepts: (loaded: Loaded) => boolean,
): Form<Loaded> {
  return v.pipe(form, v.check(accepts, `Expected ${expected}`));
}

export const ANYTHING: Form<unknown> = accepted(rule("anything", () => true));
export const STRING: Form<string> = accepted(TEXT);

export function among<const Choice>(...choices: Choice[]): Form<Choice> {
  return accepted(oneOf(...choices));
}

export function within(least: number, most: number): Form<number> {
  return accepted(numberFrom(least, most));
}

export function whole(least: number, most: number): Form<number> {
  return accepted(wholeNumber(least, most));
}

export function listOf<Item>(item: Form<Item>, length: number): Form<Item[]> {
  return also(v.array(item), `${length} items`, (list) => list.length === length);
}

/** A model can hold millions of values, so a list of them is checked as one, and then copied. */
function values<Item>(expected: string, fits: (item: unknown) => boolean): Form<Item[]> {
  const demand = rule(`a list of ${expected}`, (list) => Array.isArray(list) && list.every(fits));
  return v.pipe(accepted<Item[]>(demand), v.transform((list) => list.slice()));
}

export function numbers(least: number, most: number, length?: number): Form<number[]> {
  const fits = (item: unknown): boolean =>
    typeof item === "number" && item >= least && item <= most;
  const list = values<number>(`numbers from ${least} to ${most}`, fits);
  return also(list, `${length} numbers`, (own) => own.length === (length ?? own.length));
}

export function ascending(): Form<number[]> {
  const rises = (list: number[]): boolean => list.every((x, at) => at === 0 || x >= list[at - 1]);
  return also(numbers(-LIMITS.magnitude, LIMITS.magnitude), "rising numbers", rises);
}

/** The most that rows' weights can add up to. */
export const MOST_WEIGHT = 1e40;

export function classWeights(classCount: number): Form<Float64Array> {
  return v.pipe(
    also(numbers(0, MOST_WEIGHT, classCount), "a weight above 0", (list) => list.some(Boolean)),
    v.transform((list) => new Float64Array(list)),
  );
}

/** Classes, categories or words. */
export function differentValues(): Form<(string | number | boolean)[]> {
  const isValue = (item: unknown): boolean =>
    typeof item === "string" || typeof item === "boolean" || Number.isFinite(item);
  const list = values<string | number | boolean>("strings, numbers or booleans", isValue);
  return also(list, "different values", (own) => new Set(own.map(String)).size === own.length);
}
