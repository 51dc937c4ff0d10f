import { checkOptions } from "../checks/options.ts";
import type { Feature } from "../data/features.ts";
import { formatNumber } from "../display/view.ts";
import { times, total, zeros } from "../math/arrays.ts";
import { Bins, cutBetween } from "../math/bins.ts";
import { IMAGINED_ROWS, mEstimate, probabilitiesIn } from "./categorical.ts";
import { GridLikelihood } from "./grid.ts";
import type { Estimate, Likelihood, Parameters } from "./likelihood.ts";
import { type Labels, Tally } from "./tally.ts";

export interface BinnedOptions {
  /** How many imagined rows to add to each class. Default: one for each bin. */
  m?: number;
}

const MOST_CANDIDATES = 4096;

/** The bits needed to name the class of every row in a group: its weight times its entropy. */
function bitsFor(classWeights: Float64Array): number {
  const weight = total(classWeights);
  let bits = 0;
  for (let label = 0; label < classWeights.length; label++) {
    const share = classWeights[label] / weight;
    if (share > 0) bits -= classWeights[label] * Math.log2(share);
  }
  return bits;
}

/** The slot from `start` up to `end` that should begin a new bin, if a cut pays for itself. */
function findSplit({ sums, slotCount, classCount }: Tally, start: number, end: number): number {
  const whole = zeros(classCount).map((_, label) =>
    total(sums.subarray(label * slotCount + start, label * slotCount + end))
  );
  const weight = total(whole);
  const [left, right] = [zeros(classCount), zeros(classCount)];
  let best = { slot: 0, bits: bitsFor(whole), sides: [left, right] };
  for (let slot = start + 1; slot < end; slot++) {
    for (let label = 0; label < classCount; label++) {
      left[label] += sums[label * slotCount + slot - 1];
      right[label] = whole[label] - left[label];
    }
    const bits = bitsFor(left) + bitsFor(right);
    if (bits < best.bits - 1e-11 * weight) {
      best = { slot, bits, sides: [left.slice(), right.slice()] };
    }
  }
  if (best.slot === 0 || weight <= 1) return 0;

  // Fayyad and Irani's minimum description length rule: the bits saved must exceed the bits
  // needed to describe the cut.
  const classesIn = (group: Float64Array): number => group.filter((sum) => sum > 0).length;
  const codebook = (group: Float64Array): number =>
    classesIn(group) * bitsFor(group) / total(group);
  const present = classesIn(whole);
  const choices = present * Math.log2(3) + Math.log2(1 - 2 / 3 ** present);
  const cost = Math.log2(weight - 1) + choices - codebook(whole) +
    codebook(best.sides[0]) + codebook(best.sides[1]);
  return bitsFor(whole) - best.bits > cost ? best.slot : 0;
}

/** Joins a fine tally's slots into bins. The points become the bins' edges, both ends included. */
function coarsen(fine: Tally): Tally {
  const { points, classCount, slotCount } = fine;
  if (points.length < 2) return new Tally(classCount, 2);
  const splits: number[] = [];
  for (const pending = [[1, slotCount]]; pending.length > 0;) {
    const [start, end] = pending.pop()!;
    const slot = findSplit(fine, start, end);
    if (slot === 0) continue;
    splits.push(slot);
    pending.push([start, slot], [slot, end]);
  }
  splits.sort((a, b) => a - b);
  const cuts = splits.map((slot) => cutBetween(points[slot - 2], points[slot - 1]));
  const coarse = new Tally(classCount, cuts.length + 2, [points[0], ...cuts, points.at(-1)!]);
  const bins = new Bins(splits);
  const binOf = (slot: number): number => slot && bins.indexOf(slot + 0.5) + 1;
  return fine.movedInto(coarse, times(classCount, (label) => label), binOf);
}

/** "up to 3", "3 to 8", "over 8". */
export function binNames(cuts: readonly number[]): string[] {
  const short = cuts.map(formatNumber);
  const texts = new Set(short).size === cuts.length ? short : cuts.map(String);
  if (cuts.length === 0) return ["any value"];
  const inner = texts.slice(1).map((text, index) => `${texts[index]} to ${text}`);
  return [`up to ${texts[0]}`, ...inner, `over ${texts.at(-1)}`];
}

class Binned extends GridLikelihood {
  declare readonly options: BinnedOptions;

  tallier(_: Feature, values: Float64Array, labels: Labels): (weights: Float64Array) => Tally {
    const tallyFinely = this.tallierOnGrid(values, labels, MOST_CANDIDATES);
    return (weights) => coarsen(tallyFinely(weights));
  }

  estimate(tally: Tally): Estimate {
    return { scorers: mEstimate(tally, this.options.m), bins: new Bins(tally.points.slice(1, -1)) };
  }

  parameters(tally: Tally): Parameters {
    const byClass = probabilitiesIn(mEstimate(tally, this.options.m));
    return { names: binNames(tally.points.slice(1, -1)), byClass };
  }

  override slotCount(_: Feature, points: readonly number[]): number {
    return Math.max(2, points.length);
  }

  /** A bin's probability over its width is a density. */
  override sharedLog(value: number, { points }: Tally): number {
    const upper = points.findIndex((edge, index) => index > 0 && value <= edge);
    if (upper < 0 || value < points[0]) return -Infinity;
    return -Math.log(points[upper] - points[upper - 1]);
  }
}

/** Cuts a number column where the classes change, and takes the bins as categories. */
export function binned(options: BinnedOptions = {}): Likelihood {
  return new Binned("binned", checkOptions("binned", options, { m: IMAGINED_ROWS }), "number");
}
