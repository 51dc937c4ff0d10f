import type { Value } from "../data/column.ts";
import { Table } from "../data/table.ts";
import { gather, rowsWhere, times, total } from "../math/arrays.ts";

/** Answers for rows that the model had not seen. Classes are positions in `classes`. */
export interface HeldOut {
  classes: readonly Value[];
  actual: Int32Array;
  predicted: Int32Array;
  /** One array for each class. */
  probabilities: Float64Array[];
}

const LEAST_PROBABILITY = 1e-15;

export function logLossOf({ actual, probabilities }: HeldOut, row: number): number {
  return -Math.log(Math.max(probabilities[actual[row]][row], LEAST_PROBABILITY));
}

/** `counts[predicted][actual]`. */
export function confusionCounts({ classes, actual, predicted }: HeldOut): Float64Array[] {
  const counts = classes.map(() => new Float64Array(classes.length));
  for (let row = 0; row < actual.length; row++) counts[predicted[row]][actual[row]]++;
  return counts;
}

/** A class that is never predicted has precision 0. */
export function scoresByClass(heldOut: HeldOut): Table {
  const counts = confusionCounts(heldOut);
  return Table.from(heldOut.classes.map((name, label) => {
    const [right, predicted] = [counts[label][label], total(counts[label])];
    const rows = counts.reduce((sum, column) => sum + column[label], 0);
    const f1 = 2 * right / (predicted + rows);
    return { class: name, precision: right / predicted || 0, recall: right / rows, f1, rows };
  }));
}

/** One class against the rest, with a point for each different probability. */
export function rocCurve(heldOut: HeldOut, label: number): { curve: Table; area: number } {
  const { actual, probabilities } = heldOut;
  const [positives, negatives] = [true, false].map((wanted) =>
    gather(
      probabilities[label],
      rowsWhere(actual.length, (row) => (actual[row] === label) === wanted),
    )
      .sort().reverse()
  );
  const [threshold, falsePositiveRate, truePositiveRate] = [[Infinity], [0], [0]];
  let area = 0;
  for (let hits = 0, alarms = 0; hits + alarms < actual.length;) {
    const cut = Math.max(positives[hits] ?? -1, negatives[alarms] ?? -1);
    while (positives[hits] === cut) hits++;
    while (negatives[alarms] === cut) alarms++;
    const [across, up] = [alarms / negatives.length, hits / positives.length];
    area += (across - falsePositiveRate.at(-1)!) * (up + truePositiveRate.at(-1)!) / 2;
    threshold.push(cut);
    falsePositiveRate.push(across);
    truePositiveRate.push(up);
  }
  return { curve: Table.from({ threshold, falsePositiveRate, truePositiveRate }), area };
}

/** In each equal stretch of predicted probability that has rows, how often the class was right. */
export function calibrationCurve(heldOut: HeldOut, label: number, binCount: number): Table {
  const bins = times(binCount, () => ({ predicted: 0, observed: 0, rows: 0 }));
  heldOut.probabilities[label].forEach((probability, row) => {
    const bin = bins[Math.max(0, Math.ceil(probability * binCount) - 1)];
    bin.predicted += probability;
    bin.observed += +(heldOut.actual[row] === label);
    bin.rows++;
  });
  return Table.from(
    bins.filter(({ rows }) => rows > 0).map(({ predicted, observed, rows }) => (
      { predicted: predicted / rows, observed: observed / rows, rows }
    )),
  );
}
