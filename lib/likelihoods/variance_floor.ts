// How narrow a class's bell may be. Each rule scales with the column, so units do not matter, and
// needs only what merges exactly, so pieces give the model of the whole.
import { type MomentTally, ownOrBorrowed, wholeColumn } from "./moments.ts";

/** A column with more different values than this is as good as continuous. */
export const MOST_VALUES = 128;

export function mergeValues(lists: (number[] | undefined)[]): number[] | undefined {
  if (lists.includes(undefined)) return;
  const all = [...new Set((lists as number[][]).flat())];
  return all.length > MOST_VALUES ? undefined : all.sort((a, b) => a - b);
}

/** Each class's least variance. `values` are the column's different ones, if they are few. */
export function varianceFloors(tally: MomentTally, values?: readonly number[]): number[] {
  const whole = wholeColumn(tally);
  if (whole.squares === 0) return tally.byClass.map(() => 0);
  // The middle one among the classes that vary, so that one class's outlier blurs no other.
  const variances = tally.byClass.map(({ weight, squares }) => squares / weight);
  const varying = variances.filter((variance) => variance > 0).sort((a, b) => a - b);
  const typical = varying[varying.length >> 1] ?? 0;

  const shared = values && values.length > 1
    ? ofRounding(values, typical)
    : typical === 0
    ? whole.squares / whole.weight / Math.max(whole.weight, MOST_VALUES) ** 2
    : 0;
  // A small class says little about its spread, so it gets what one more typical row would add.
  return ownOrBorrowed(tally, whole).map(({ weight }) => Math.max(shared, typical / (weight + 1)));
}

/**
 * Values that come in steps stand for anything within a step, which has variance step² / 12. The
 * step is the mean gap. Where a few wide gaps swell that past what a class spreads over, they lie
 * between the classes, and the step falls back towards the median gap.
 */
function ofRounding(values: readonly number[], typical: number): number {
  const meanGap = (values[values.length - 1] - values[0]) / (values.length - 1);
  const ofMeanGap = meanGap ** 2 / 12;
  if (ofMeanGap <= typical) return ofMeanGap;
  const gaps = values.slice(1).map((value, at) => value - values[at]).sort((a, b) => a - b);
  return Math.min(ofMeanGap, Math.max(typical, gaps[gaps.length - 1 >> 1] ** 2 / 12));
}
