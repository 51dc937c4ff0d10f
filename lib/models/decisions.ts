// Ways to choose a class other than the most probable.
import { fail, positionOf, quote, quoteList } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, checkValue, numberFrom, recordOf, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { pickWinners, type Scores } from "../math/softmax.ts";

/** Writes a class for each row into `choices`. */
export type Chooser = (probabilities: Scores, choices: Int32Array) => void;

export interface Threshold {
  /** The least probability at which to answer `positive`. */
  threshold: number;
  /** Default: the last class. */
  positive?: Value;
}

/** The position of the class that is set against the others: by default the last. */
export function positiveOf(classes: readonly Value[], positive: Value | undefined): number {
  if (positive === undefined) return classes.length - 1;
  const isValue = typeof positive !== "object";
  if (!isValue) {
    fail(`The positive class is ${quote(positive)}. Give one of ${quoteList(classes)}.`);
  }
  return positionOf(String(positive), classes.map(String), "class");
}

/** `positive` where it reaches the threshold, and elsewhere the most probable of the others. */
export function byThreshold(
  action: string,
  options: Threshold,
  classes: readonly Value[],
): Chooser {
  const rules = { threshold: numberFrom(0, 1), positive: rule("a class", () => true) };
  const { threshold, positive } = checkOptions(action, options, rules);
  checkValue(action, "threshold", threshold, rules.threshold);
  const label = positiveOf(classes, positive);
  return (probabilities, choices) => {
    const forced = probabilities[label].map((probability) => probability >= threshold ? 2 : -1);
    pickWinners(probabilities.with(label, forced), choices);
  };
}

/** `costs[actual][decided]`. Unless given, a right decision costs 0 and a wrong one 1. */
export type Costs = Readonly<Record<string, Readonly<Record<string, number>>>>;

/** `matrix[actual][decided]`, in the order of `classes`. */
export function costMatrix(costs: Costs, classes: readonly Value[]): number[][] {
  const amount = numberFrom(-LIMITS.weight, LIMITS.weight);
  checkValue("costs", "costs[actual][decided]", costs, recordOf(recordOf(amount)));
  const names = classes.map(String);
  const matrix = names.map((actual) => names.map((decided) => Number(actual !== decided)));
  for (const [actual, byDecision] of Object.entries(costs)) {
    const row = matrix[positionOf(actual, names, "class")];
    for (const [decided, cost] of Object.entries(byDecision)) {
      row[positionOf(decided, names, "class")] = cost;
    }
  }
  return matrix;
}

/** The class of least expected cost. */
export function byCost(costs: Costs, classes: readonly Value[]): Chooser {
  const matrix = costMatrix(costs, classes);
  // Scaled, so that what counts as a tie does not depend on the currency.
  const largest = matrix.flat().reduce((most, cost) => Math.max(most, Math.abs(cost)), 0) || 1;
  return (probabilities, choices) => {
    const gains = probabilities.map((_, decided) => {
      const gain = new Float64Array(choices.length);
      probabilities.forEach((probability, actual) => {
        const cost = matrix[actual][decided] / largest;
        for (let row = 0; row < gain.length; row++) gain[row] -= probability[row] * cost;
      });
      return gain;
    });
    pickWinners(gains, choices);
  };
}
