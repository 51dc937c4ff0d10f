// Measures of the predicted labels and of the true class's probability. Rows count by their weight.
import type { Value } from "../data/column.ts";
import { total } from "../math/arrays.ts";
import type { HeldOut } from "./held_out.ts";

const LEAST_PROBABILITY = 1e-15;

export type Measures = {
  rows: number;
  accuracy: number;
  /** The mean recall of the classes that have rows. */
  balancedAccuracy: number;
  logLoss: number;
};

/** The measures of each part of the rows, or of all of them as one part. */
export function measuresOf(
  heldOut: HeldOut,
  partOfRow?: Int32Array,
  partCount: number = 1,
): Measures[] {
  const { classes, actual, predicted, probabilities, weights } = heldOut;
  const [all, right] = [0, 1].map(() => new Float64Array(partCount * classes.length));
  const losses = new Float64Array(partCount);
  for (let row = 0; row < actual.length; row++) {
    const part = partOfRow ? partOfRow[row] : 0;
    all[part * classes.length + actual[row]] += weights[row];
    right[part * classes.length + actual[row]] += weights[row] * +(predicted[row] === actual[row]);
    losses[part] -= weights[row] *
      Math.log(Math.max(probabilities[actual[row]][row], LEAST_PROBABILITY));
  }
  return Array.from(losses, (loss, part) => {
    const [own, ownRight] = [all, right].map((sums) =>
      sums.subarray(part * classes.length, (part + 1) * classes.length)
    );
    const recalls = own.map((rows, label) => ownRight[label] / rows).filter(Number.isFinite);
    const rows = total(own);
    return {
      rows,
      accuracy: total(ownRight) / rows,
      balancedAccuracy: total(recalls) / recalls.length,
      logLoss: loss / rows,
    };
  });
}

/** `counts[predicted][actual]`. */
export function confusionCounts({ classes, actual, predicted, weights }: HeldOut): Float64Array[] {
  const counts = classes.map(() => new Float64Array(classes.length));
  for (let row = 0; row < actual.length; row++) counts[predicted[row]][actual[row]] += weights[row];
  return counts;
}

export type ClassMeasures = {
  class: Value;
  precision: number;
  recall: number;
  f1: number;
  rows: number;
};

/** A measure with nothing to divide by is 0. */
export function measuresByClass(
  classes: readonly Value[],
  counts: Float64Array[],
): ClassMeasures[] {
  return classes.map((name, label) => {
    const [right, predicted] = [counts[label][label], total(counts[label])];
    const rows = counts.reduce((sum, column) => sum + column[label], 0);
    const f1 = 2 * right / (predicted + rows) || 0;
    return { class: name, precision: right / predicted || 0, recall: right / rows || 0, f1, rows };
  });
}
