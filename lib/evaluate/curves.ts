// Measures of one class's probability against the rest. Rows count by their weight.
import { fail, quote } from "../checks/errors.ts";
import { times } from "../math/arrays.ts";
import { sortedRows } from "../math/sort.ts";
import type { HeldOut } from "./held_out.ts";

/** From the highest probability down: the weight of the right and wrong alarms at each threshold. */
interface Sweep {
  threshold: number[];
  hits: number[];
  alarms: number[];
}

function sweep({ actual, probabilities, weights, classes }: HeldOut, label: number): Sweep {
  const own = probabilities[label];
  const rows = sortedRows(own);
  const { threshold, hits, alarms }: Sweep = { threshold: [], hits: [], alarms: [] };
  for (let place = rows.length - 1, last = -1, hit = 0, alarm = 0; place >= 0; place--) {
    const row = rows[place];
    if (weights[row] === 0) continue;
    if (last < 0 || own[row] !== threshold[last]) threshold[++last] = own[row];
    hits[last] = hit += weights[row] * +(actual[row] === label);
    alarms[last] = alarm += weights[row] * +(actual[row] !== label);
  }
  if (!hits.at(-1) || !alarms.at(-1)) {
    fail(
      `${hits.at(-1) ? "Every" : "No"} held-out row is ${quote(classes[label])}, so there is ` +
        "nothing to rank. Test on rows both of that class and of others.",
    );
  }
  return { threshold, hits, alarms };
}

type Columns<Point> = Record<keyof Point, number[]>;

export type RocPoint = { threshold: number; falsePositiveRate: number; truePositiveRate: number };

export function rocCurve(
  heldOut: HeldOut,
  label: number,
): { points: Columns<RocPoint>; area: number } {
  const { threshold, hits, alarms } = sweep(heldOut, label);
  const [across, up] = [alarms, hits].map((sums) => {
    const all = sums[sums.length - 1];
    return [0].concat(sums.map((sum) => sum / all));
  });
  let area = 0;
  for (let at = 1; at < up.length; at++) {
    area += (across[at] - across[at - 1]) * (up[at] + up[at - 1]) / 2;
  }
  const points = {
    threshold: [Infinity].concat(threshold),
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
  const { threshold, hits, alarms } = sweep(heldOut, label);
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
