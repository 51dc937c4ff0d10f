// The makings of saved forms. A form checks a part of a saved file, and gives it as it is used.
import * as v from "valibot";
import { fail } from "./errors.ts";
import { LIMITS } from "./limits.ts";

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

export function within(least: number, most: number): Form<number> {
  return v.pipe(v.number(), v.minValue(least), v.maxValue(most));
}

export function whole(least: number, most: number): Form<number> {
  return v.pipe(within(least, most), v.integer());
}

export function listOf<Item>(item: Form<Item>, length: number): Form<Item[]> {
  return v.pipe(v.array(item), v.length(length));
}

/** A model can hold millions of numbers, so a list of them is checked as one value. */
export function numbers(least: number, most: number, length?: number): Form<number[]> {
  const fits = (item: unknown): boolean =>
    typeof item === "number" && item >= least && item <= most;
  return v.pipe(
    v.custom<number[]>(
      (list) => Array.isArray(list) && list.length === (length ?? list.length) && list.every(fits),
      `Expected ${length ?? "a list of"} numbers from ${least} to ${most}`,
    ),
    v.transform((list) => list.slice()),
  );
}

export function ascending(): Form<number[]> {
  const rises = (list: number[]): boolean => list.every((x, at) => at === 0 || x >= list[at - 1]);
  return v.pipe(
    numbers(-LIMITS.magnitude, LIMITS.magnitude),
    v.check(rises, "Expected rising numbers"),
  );
}

/** The most that rows' weights can add up to. */
export const MOST_WEIGHT = 1e40;

export function classWeights(classCount: number): Form<Float64Array> {
  return v.pipe(
    numbers(0, MOST_WEIGHT, classCount),
    v.check((list) => list.some((weight) => weight > 0), "Expected a weight above 0"),
    v.transform((list) => new Float64Array(list)),
  );
}

/** Classes, categories or words. */
export function differentValues(): Form<(string | number | boolean)[]> {
  const isValue = (item: unknown): boolean =>
    typeof item === "string" || typeof item === "boolean" || Number.isFinite(item);
  return v.pipe(
    v.custom<string[]>(
      (list) =>
        Array.isArray(list) && list.every(isValue) &&
        new Set(list.map(String)).size === list.length,
      "Expected a list of different strings, numbers or booleans",
    ),
    v.transform((list) => [...list]),
  );
}
