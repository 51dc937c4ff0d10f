// Makes a likelihood of a reader's two functions.
import * as v from "valibot";
import { checkDefinition, guarded, plainJson, quoteResult } from "../checks/definitions.ts";
import { fail, quote, shorten } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { isRecord } from "../checks/options.ts";
import { also, among, ANYTHING } from "../checks/saved.ts";
import type { Value } from "../data/column.ts";
import { type Feature, plainValues } from "../data/features.ts";
import { IMPOSSIBLE, lookup, type Scorer } from "../engine/scorer.ts";
import { times } from "../math/arrays.ts";
import { Likelihood, type Parameters, type TrainingColumn } from "./likelihood.ts";

export interface LikelihoodDefinition<Fitted, Item extends Value = number> {
  /** What messages and saved models call it. */
  name: string;
  /** From one class's values, none missing, and their weights, all above 0. Returns plain JSON. */
  fit(values: Item[], weights: number[]): Fitted;
  /** The logarithm of a value's density or probability. −Infinity rules the class out. */
  logDensity(value: Item, parameters: Fitted): number;
}

interface Tally {
  classCount: number;
  /** Each class's parameters, or none if the column had no values. */
  fitted: unknown[];
}

/**
 * A likelihood of your own, for wherever a built-in one goes.
 *
 * ```ts
 * import { defineLikelihood, naiveBayes } from "bayesboost";
 * import { iris } from "bayesboost/datasets";
 *
 * const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
 * const exponential = defineLikelihood({
 *   name: "exponential",
 *   fit: (values, weights) => ({ rate: sum(weights) / sum(values.map((x, i) => x * weights[i])) }),
 *   logDensity: (value, { rate }) => Math.log(rate) - rate * value,
 * });
 * naiveBayes({ numeric: exponential }).fit(iris()).parameters("petal_width");
 * ```
 */
export function defineLikelihood<Fitted, Item extends Value = number>(
  definition: LikelihoodDefinition<Fitted, Item>,
): Likelihood {
  const own: LikelihoodDefinition<unknown, Value> = checkDefinition(
    "defineLikelihood",
    definition,
    ["fit", "logDensity"],
  );
  return new Likelihood<Tally>(own.name, undefined, {
    tallier: (column) => fitter(own, column),
    estimate: ({ classCount, fitted }, feature) =>
      times(classCount, (label) => scorerOf(own, fitted[label], feature)),
    parameters: parametersOf,
    savedTally: ({ classCount }) =>
      v.strictObject({
        classCount: among(classCount),
        fitted: v.pipe(
          also(v.array(ANYTHING), "parameters for each class", ({ length }) =>
            [0, classCount].includes(length)),
          v.transform((fitted) =>
            plainJson(own.name, fitted)
          ),
        ),
      }),
  });
}

function fitter(
  { name, fit }: LikelihoodDefinition<unknown, Value>,
  { feature, cells, labels: { ofRow, classCount } }: TrainingColumn,
): (weights: Float64Array) => Tally {
  const values = plainValues(feature, cells);
  const held = feature.kind === "number" ? "" : ", whose values are not numbers,";
  const who = `${name}: fit on ${quote(feature.name)}${held}`;
  return (weights) => {
    const present = times(values.length, (row) => row)
      .filter((row) => values[row] !== null && weights[row] > 0);
    const byClass = times(present.length && classCount, (): number[] => []);
    for (const row of present) byClass[ofRow[row]].push(row);
    const fitted = byClass.map((own) => {
      // A class that has no value in the column borrows the whole column's.
      const rows = own.length > 0 ? own : present;
      const run = (): unknown => fit(rows.map((row) => values[row]!), rows.map((r) => weights[r]));
      return plainJson(who, guarded(who, run));
    });
    return { classCount, fitted };
  };
}

function scorerOf(
  { name, logDensity }: LikelihoodDefinition<unknown, Value>,
  parameters: unknown,
  feature: Feature,
): Scorer {
  const who = `${name}: logDensity on ${quote(feature.name)}`;
  const logOf = (value: Value): number => {
    if (parameters === undefined) return 0;
    const log = guarded(who, () => logDensity(value, parameters));
    if (log === -Infinity) return IMPOSSIBLE;
    if (typeof log === "number" && log < LIMITS.magnitude) return Math.max(log, -1e300);
    fail(
      `${who} gave ${quoteResult(log)} for ${quote(value)}, with ` +
        `${shorten(JSON.stringify(parameters), 120)}. It must give a number, or -Infinity for ` +
        "what cannot happen.",
    );
  };
  if (feature.kind !== "category") return { shape: "formula", logOf };
  return lookup(Float64Array.from([0, ...feature.categories.map(logOf)]));
}

/** A row for each parameter. One that is itself a list or an object is shown as its JSON. */
function parametersOf({ classCount, fitted }: Tally): Parameters {
  const named = fitted.map((own) => new Map(Object.entries(isRecord(own) ? own : { value: own })));
  const names = [...new Set(named.flatMap((own) => [...own.keys()]))];
  const asCell = (item: unknown): unknown => typeof item === "object" ? JSON.stringify(item) : item;
  return { names, byClass: times(classCount, (at) => names.map((n) => asCell(named[at].get(n)))) };
}
