// Chooses each feature's bins and groups from the training rows.
import type { EncodedFeature, Feature, WordCounts } from "../../data/features.ts";
import { fewValues } from "../../engine/tallies.ts";
import { evenSample, gather, rowsWhere, times, total } from "../../math/arrays.ts";
import { Bins, clamp, cutBetween, cutsBetween } from "../../math/bins.ts";
import { sortedRows } from "../../math/sort.ts";
import { Axis } from "./axis.ts";
import { RESOLUTION } from "./tuning.ts";

/** Joins neighbours into at most `most` runs, numbered from 1: of even weight, but finer at the ends. */
function runsOf(weights: Float64Array, most: number, tails: number): Int32Array {
  if (weights.length <= most) return new Int32Array(weights.length).map((_, at) => at + 1);
  // A very common value fills one run, and must not use up the others' share.
  const capped = weights.slice();
  for (let pass = 0; pass < 6; pass++) {
    const cap = 2 * total(capped) / most;
    for (let at = 0; at < capped.length; at++) if (capped[at] > cap) capped[at] = cap;
  }
  const whole = total(capped);
  let [below, run, lastPlace] = [0, 0, -1];
  return new Int32Array(capped.length).map((_, at) => {
    const share = (below + capped[at] / 2) / whole;
    below += capped[at];
    const stretched = Math.acos(1 - 2 * share) / Math.PI;
    const place = Math.floor(most * (share + tails * (stretched - share)));
    if (place > lastPlace) run++;
    lastPlace = place;
    return run;
  });
}

/** Makes axes. For a number's cuts, a row counts once however many copies it has. */
export class Binner {
  /** Whether, in every axis so far, each value has a cell of its own. */
  isExact = true;
  readonly #weights: Float64Array;
  readonly #rows: Int32Array;
  /** Rows from every class, and what each counts for, which is more in a rare class. */
  readonly #sample: Int32Array;
  readonly #says: Float64Array;
  readonly #mostBins: number;
  readonly #mostGroups: number;

  /** `weights` are 0 for all but the first copy of a row. */
  constructor(weights: Float64Array, labels: Int32Array, classCount: number, columnCount: number) {
    const { valuesSorted, fewestRowsSorted, classSay } = RESOLUTION;
    this.#weights = weights;
    this.#rows = rowsWhere(weights.length, (row) => weights[row] > 0);
    const byClass = times(classCount, (): number[] => []);
    for (const row of this.#rows) byClass[labels[row]].push(row);
    const quota = Math.ceil(Math.max(fewestRowsSorted, valuesSorted / columnCount) / classCount);
    this.#sample = new Int32Array(
      byClass.flatMap((own) => Array.from(evenSample(own.length, quota), (at) => own[at])),
    );
    const says = byClass.map(({ length }) => length ** classSay / Math.min(length, quota));
    this.#says = new Float64Array(this.#sample).map((row) => says[labels[row]]);

    const { binsPerRoot, fewestBins, mostBins, groupsPerCubeRoot, fewestGroups, mostGroups } =
      RESOLUTION;
    const plenty = this.#rows.length / Math.sqrt(classCount - 1);
    this.#mostBins = Math.round(clamp(binsPerRoot * Math.sqrt(plenty), fewestBins, mostBins));
    this.#mostGroups = Math.round(
      clamp(groupsPerCubeRoot * Math.cbrt(plenty), fewestGroups, mostGroups),
    );
  }

  axisOf({ feature, cells }: EncodedFeature): Axis {
    if (cells instanceof Float64Array) return this.#numberAxis(feature, cells);
    if (cells instanceof Int32Array) return this.#categoryAxis(feature, cells);
    this.isExact = false;
    const { starts } = cells as WordCounts;
    const hasMissing = this.#rows.some((row) => starts[row] === starts[row + 1]);
    return new Axis(feature, [], new Int32Array(feature.categories.length + 1 + +hasMissing));
  }

  #numberAxis(feature: Feature, values: Float64Array): Axis {
    const sampled = gather(values, this.#sample);
    const few = fewValues(values, this.#mostBins, this.#weights);
    this.isExact &&= few !== null;
    const cuts = few ? cutsBetween(few) : this.#cutsAmong(sampled);
    // A bin that the sample missed still needs a place.
    const sizes = new Float64Array(cuts.length + 2).fill(1e-9);
    new Bins(cuts).codesOf(sampled).forEach((code, at) => sizes[code] += this.#says[at]);
    const groups = [0, ...runsOf(sizes.subarray(1), this.#mostGroups, RESOLUTION.groupTails)];
    if (hasNaN(values, this.#rows)) groups.push(groups.at(-1)! + 1);
    return new Axis(feature, cuts, new Int32Array(groups));
  }

  #cutsAmong(sampled: Float64Array): number[] {
    const distinct: number[] = [];
    const sizes: number[] = [];
    for (const at of sortedRows(sampled)) {
      if (sampled[at] === distinct.at(-1)) sizes[sizes.length - 1] += this.#says[at];
      else if (!Number.isNaN(sampled[at])) sizes[distinct.push(sampled[at]) - 1] = this.#says[at];
    }
    const runs = runsOf(new Float64Array(sizes), this.#mostBins, RESOLUTION.binTails);
    const firsts = rowsWhere(runs.length, (at) => at > 0 && runs[at] > runs[at - 1]);
    return Array.from(firsts, (at) => cutBetween(distinct[at - 1], distinct[at]));
  }

  /** The most common categories have a group each, and the others share one. Missing comes last. */
  #categoryAxis(feature: Feature, codes: Int32Array): Axis {
    const { mostGroups } = RESOLUTION;
    const count = feature.categories.length;
    const sizes = new Float64Array(count + 2);
    for (const row of this.#rows) sizes[codes[row]] += this.#weights[row];
    const common = times(count, (index) => index + 1).sort((a, b) => sizes[b] - sizes[a])
      .slice(0, count > mostGroups ? mostGroups - 1 : count).sort((a, b) => a - b);
    const groups = new Int32Array(1 + (feature.missingCode ?? count)).fill(mostGroups, 1);
    common.forEach((code, index) => groups[code] = index + 1);
    groups.fill(Math.min(count, mostGroups) + 1, count + 1);
    return new Axis(feature, [], groups);
  }
}

function hasNaN(values: Float64Array, rows: Int32Array): boolean {
  for (let at = 0; at < rows.length; at++) if (Number.isNaN(values[rows[at]])) return true;
  return false;
}
