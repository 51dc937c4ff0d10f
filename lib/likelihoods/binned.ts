// P(x | class) = the smoothed share of the class's rows that are in x's bin
import { checkOptions, IMAGINED_ROWS } from "../checks/options.ts";
import { binNames } from "../data/bin_names.ts";
import { ClassMatrix } from "../engine/class_matrix.ts";
import { lookup } from "../engine/scorer.ts";
import { total, zeros } from "../math/arrays.ts";
import { Bins, cutBetween } from "../math/bins.ts";
import { mEstimate } from "./categorical.ts";
import { type GridTally, savedGrid, tallierOnGrid } from "./grid.ts";
import { Likelihood } from "./likelihood.ts";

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
function findSplit(
  { sums, slotCount, classCount }: ClassMatrix,
  start: number,
  end: number,
): number {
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
function coarsen({ points, counts: fine }: GridTally): GridTally {
  const { classCount, slotCount } = fine;
  if (points.length < 2) return { points: [], counts: new ClassMatrix(classCount, 2) };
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
  const counts = new ClassMatrix(classCount, cuts.length + 2);
  const bins = new Bins(splits);
  fine.byClass((slots, label) => {
    const own = counts.of(label);
    slots.forEach((sum, slot) => own[slot && bins.indexOf(slot + 0.5) + 1] += sum);
  });
  return { points: [points[0], ...cuts, points.at(-1)!], counts };
}

/** Cuts a number column where the classes change, and takes the bins as categories. */
export function binned(options: BinnedOptions = {}): Likelihood {
  const checked = checkOptions("binned", options, { m: IMAGINED_ROWS });

  return new Likelihood<GridTally>("binned", checked, {
    reads: "number",
    tallier(column) {
      const tallyFinely = tallierOnGrid(column, MOST_CANDIDATES);
      return (weights) => coarsen(tallyFinely(weights));
    },
    estimate({ points, counts }) {
      const bins = new Bins(points.slice(1, -1));
      return counts.byClass((own) => lookup(mEstimate(own, checked.m), bins));
    },
    // A bin's probability over its width is a density.
    sharedLog(value, { points }) {
      const upper = points.findIndex((edge, index) => index > 0 && value <= edge);
      if (upper < 0 || value < points[0]) return -Infinity;
      return -Math.log(points[upper] - points[upper - 1]);
    },
    parameters: ({ points, counts }, feature) => ({
      names: binNames(points.slice(1, -1), feature),
      byClass: counts.byClass((own) => mEstimate(own, checked.m).subarray(1).map(Math.exp)),
    }),
    savedTally: (shape) => savedGrid(shape, (pointCount) => Math.max(2, pointCount)),
  });
}
