// Guards around a reader's own code, so that a mistake in it is named where it is made.
import { BayesBoostError, fail, quote } from "./errors.ts";
import { checkOptions, checkValue, FUNCTION, isRecord, rule } from "./options.ts";

/** Checks that a definition has a name and the given functions. Returns a copy. */
export function checkDefinition<Definition extends { name: string }>(
  action: string,
  definition: Definition,
  functions: (keyof Definition & string)[],
): Definition {
  const rules = {
    name: rule('a name, such as "mine"', (name) => typeof name === "string" && name !== ""),
    ...Object.fromEntries(functions.map((name) => [name, FUNCTION])),
  };
  const checked = checkOptions<Record<string, unknown>>(action, definition, rules);
  for (const [name, demand] of Object.entries(rules)) {
    checkValue(action, name, checked[name], demand);
  }
  return checked as Definition;
}

/** Runs a reader's function. `who` names it, as in "oneRule: fit". */
export function guarded<Result>(who: string, run: () => Result): Result {
  try {
    return run();
  } catch (cause) {
    throw new BayesBoostError(`${who} threw ${cause}`, { cause });
  }
}

/** What a reader's function gave, with a hint for the two usual slips. */
export function quoteResult(result: unknown): string {
  if (result instanceof Promise) return "a promise (it must not be async)";
  return result === undefined ? "undefined (is a return missing?)" : quote(result);
}

const DEEPEST = 200;

/** A frozen copy of what a reader's `fit` returned, if it would come back whole from a file. */
export function plainJson<Json>(who: string, value: Json, path: string[] = []): Json {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  // JSON has no −0.
  if (Number.isFinite(value)) return (value as number) + 0 as Json;
  const copy = (item: unknown, key: unknown): unknown => plainJson(who, item, [...path, `${key}`]);
  if (path.length > DEEPEST) {
    fail(`${who} returned parameters that hold themselves. Untangle them.`);
  }
  if (Array.isArray(value)) return Object.freeze(Array.from(value, copy)) as Json;
  if (isRecord(value) && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value)) {
    const entries = Object.entries(value).map(([key, item]) => [key, copy(item, key)]);
    return Object.freeze(Object.fromEntries(entries));
  }
  fail(
    `${who} returned ${quoteResult(value)}` +
      `${path.length > 0 ? ` as ${quote(path.join("."))}` : ""}. Parameters must be plain JSON: ` +
      "finite numbers, strings, booleans and null, in arrays and objects.",
  );
}
