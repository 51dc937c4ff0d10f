import { positionOf } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { checkValue, numberFrom, recordOf } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { pickWinners, type Scores } from "../math/softmax.ts";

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

/** Writes each row's class of least expected cost into `choices`. */
export function cheapestClasses(
  probabilities: Scores,
  matrix: number[][],
  choices: Int32Array,
): void {
  // Scaled, so that what counts as a tie does not depend on the currency.
  const largest = matrix.flat().reduce((most, cost) => Math.max(most, Math.abs(cost)), 0) || 1;
  const gains = probabilities.map((_, decided) => {
    const gain = new Float64Array(choices.length);
    probabilities.forEach((probability, actual) => {
      const cost = matrix[actual][decided] / largest;
      for (let row = 0; row < gain.length; row++) gain[row] -= probability[row] * cost;
    });
    return gain;
  });
  pickWinners(gains, choices);
}
