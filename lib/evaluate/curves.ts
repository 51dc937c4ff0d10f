// Measures of one class's probability against the rest. Rows count by their weight.
import { fail, quote } from "../checks/errors.ts";
import { times } from "../math/arrays.ts";
import { sortedRows } from "../math/sort.ts";
import type { HeldOut } from "./held_out.ts";

/** From Infinity down: the weight of the right and the wrong alarms at each threshold. */
type Sweep = Record<"threshold" | "hits" | "alarms", Float64Array>;

function sweep({ actual, probabilities, weights, classes }: HeldOut, label: number): Sweep {
  const own = probabilities[label];
  const rows = sortedRows(own);
  const all = times(3, () => new Float64Array(rows.length + 1));
  const [cuts, right, wrong] = all;
  cuts[0] = Infinity;
  let last = 0;
  for (let place = rows.length - 1, hit = 0, alarm = 0; place >= 0; place--) {
    const row = rows[place];
    if (weights[row] === 0) continue;
    if (own[row] !== cuts[last]) cuts[++last] = own[row];
    right[last] = hit += weights[row] * +(actual[row] === label);
    wrong[last] = alarm += weights[row] * +(actual[row] !== label);
  }
  const [threshold, hits, alarms] = all.map((column) => column.subarray(0, last + 1));
  if (!hits.at(-1) || !alarms.at(-1)) {
    fail(
      `${hits.at(-1) ? "Every" : "No"} held-out row is ${quote(classes[label])}, so there is ` +
        "nothing to rank. Test on rows both of that class and of others.",
    );
  }
  return { threshold, hits, alarms };
}

type Columns<Point> = Record<keyof Point, Float64Array>;

export type RocPoint = { threshold: number; falsePositiveRate: number; truePositiveRate: number };

export function rocCurve(
  heldOut: HeldOut,
  label: number,
): { points: Columns<RocPoint>; area: number } {
  const { threshold, hits, alarms } = sweep(heldOut, label);
  const [across, up] = [alarms, hits].map((sums) => {
    const all = sums[sums.length - 1];
    for (let at = 0; at < sums.length; at++) sums[at] /= all;
    return sums;
  });
  let area = 0;
  for (let at = 1; at < up.length; at++) {
    area += (across[at] - across[at - 1]) * (up[at] + up[at - 1]) / 2;
  }
  const points = {
    threshold,
    falsePositiveRate: across,
    truePositiveRate: up,
  };
  return { points, area };
}

export type PrecisionPoint = { threshold: number; precision: number; recall: number };

/** The area is average precision: each step in recall times the precision there. */
export function precisionCurve(
  heldOut: HeldOut,
  label: number,
): { points: Columns<PrecisionPoint>; area: number } {
  // At Infinity there are no alarms, and so no precision.
  const [threshold, hits, alarms] = Object.values(sweep(heldOut, label)).map((all) =>
    all.subarray(1)
  );
  const precision = hits.map((hit, at) => hit / (hit + alarms[at]));
  const recall = hits.map((hit) => hit / hits[hits.length - 1]);
  const area = recall.reduce(
    (sum, own, at) => sum + (own - (at && recall[at - 1])) * precision[at],
    0,
  );
  return { points: { threshold, precision, recall }, area };
}

export type CalibrationPoint = { predicted: number; observed: number; rows: number };

/** In each equal stretch of predicted probability that has rows, how often the class was right. */
export function calibrationCurve(
  heldOut: HeldOut,
  label: number,
  binCount: number,
): CalibrationPoint[] {
  const { probabilities, actual, weights } = heldOut;
  const bins = times(binCount, () => ({ predicted: 0, observed: 0, rows: 0 }));
  probabilities[label].forEach((probability, row) => {
    const bin = bins[Math.max(0, Math.ceil(probability * binCount) - 1)];
    bin.predicted += weights[row] * probability;
    bin.observed += weights[row] * +(actual[row] === label);
    bin.rows += weights[row];
  });
  return bins.filter(({ rows }) => rows > 0).map(({ predicted, observed, rows }) => (
    { predicted: predicted / rows, observed: observed / rows, rows }
  ));
}
