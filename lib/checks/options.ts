// Notebook cells are not type-checked, so every public function checks its options as it runs.
import { fail, quote, quoteList, suggest, withCommas } from "./errors.ts";
import { LIMITS } from "./limits.ts";

export interface Rule {
  /** Completes the sentence "… must be". */
  expected: string;
  accepts(value: unknown): boolean;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

export function rule(expected: string, accepts: (value: unknown) => boolean): Rule {
  return { expected, accepts };
}

export function numberFrom(least: number, most: number): Rule {
  return rule(
    `a number from ${least} to ${withCommas(most)}`,
    (value) => typeof value === "number" && value >= least && value <= most,
  );
}

export function positiveUpTo(most: number): Rule {
  return rule(
    `a number above 0 and at most ${withCommas(most)}`,
    (value) => typeof value === "number" && value > 0 && value <= most,
  );
}

export function wholeNumber(least: number, most: number): Rule {
  const { expected, accepts } = numberFrom(least, most);
  return rule(
    expected.replace("a number", "a whole number"),
    (value) => Number.isInteger(value) && accepts(value),
  );
}

export function oneOf(...choices: unknown[]): Rule {
  return rule(`one of ${quoteList(choices)}`, (value) => choices.includes(value));
}

export function either(...rules: Rule[]): Rule {
  return rule(
    rules.map(({ expected }) => expected).join(", or "),
    (value) => rules.some(({ accepts }) => accepts(value)),
  );
}

export function recordOf(entry: Rule): Rule {
  return rule(
    `an object in which each value is ${entry.expected}`,
    (value) => isRecord(value) && Object.values(value).every(entry.accepts),
  );
}

export const TEXT: Rule = rule("a string", (value) => typeof value === "string");
export const TEXTS: Rule = rule(
  "an array of strings",
  (value) => Array.isArray(value) && value.every(TEXT.accepts),
);
export const SEED: Rule = rule("a whole number", Number.isSafeInteger);
export const IMAGINED_ROWS: Rule = numberFrom(0, LIMITS.weight);
export const FUNCTION: Rule = rule("a function", (value) => typeof value === "function");

export function checkValue(action: string, name: string, value: unknown, demand: Rule): void {
  if (!demand.accepts(value)) {
    fail(`${action}: ${name} must be ${demand.expected}, but is ${quote(value)}.`);
  }
}

/** Refuses unknown and out-of-range options. Returns a copy without the undefined ones. */
export function checkOptions<Options extends object>(
  action: string,
  options: Options,
  rules: Record<keyof Options, Rule>,
): Options {
  checkValue(action, "the options", options, rule("an object", isRecord));
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(rules, name)) {
      fail(`${action} has no option ${quote(name)}. ${suggest(name, Object.keys(rules))}`);
    }
    checkValue(action, name, value, rules[name as keyof Options]);
  }
  return Object.fromEntries(given.map(([name, value]) => [name, ownCopy(value)])) as Options;
}

/** So that changing an array or a plain object later does not change what it was given to. */
function ownCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice();
  return value?.constructor === Object ? Object.freeze({ ...value }) : value;
}
