// P(x | class) = the mean of narrow bells, one on each of the class's training values
import { sum } from "simple-statistics";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, numberFrom } from "../checks/options.ts";
import { FLAT, type Polyline, type Scorer } from "../engine/scorer.ts";
import { rowsWhere, total } from "../math/arrays.ts";
import { Bins } from "../math/bins.ts";
import { momentsOf } from "../math/moments.ts";
import { type GridTally, savedGrid, tallierOnGrid } from "./grid.ts";
import { Likelihood } from "./likelihood.ts";

export interface KernelOptions {
  /** Multiplies the bandwidth: above 1 is smoother. Default 1. */
  smoothness?: number;
}

const MOST_POINTS = 512;
/** The density is worked out at this many places to a bandwidth, and joined by straight lines. */
const STEPS_PER_BANDWIDTH = 4;
/** In steps: how far each value's bell reaches. */
const REACH = 18;
const BELL_AT_REACH = Math.exp(-0.5 * (REACH / STEPS_PER_BANDWIDTH) ** 2);

function quantile(points: Float64Array, weights: Float64Array, share: number): number {
  // Rounding must not decide between two points when the share falls exactly between them.
  let remaining = share * total(weights) * (1 - 1e-9);
  return points.find((_, index) => (remaining -= weights[index]) <= 0)!;
}

/** Silverman's rule of thumb. */
function ruleOfThumb(points: Float64Array, weights: Float64Array): number {
  const { weight, squares } = momentsOf(points, weights, rowsWhere(points.length, () => true));
  const deviation = Math.sqrt(squares / weight);
  const quartileRange = quantile(points, weights, 0.75) - quantile(points, weights, 0.25);
  const spread = Math.min(deviation, quartileRange / 1.34) || deviation;
  return 0.9 * spread * Math.max(1, weight) ** -0.2;
}

function logDensity(
  points: readonly number[],
  weights: Float64Array,
  bandwidth: number,
  background: number,
): Polyline {
  const step = bandwidth / STEPS_PER_BANDWIDTH;
  const classWeight = total(weights);
  const places: number[] = [];
  const heights: number[] = [];
  // Only places near a value are kept, so an outlier costs a few places and no resolution.
  points.forEach((point, index) => {
    if (weights[index] === 0) return;
    const centre = (point - points[0]) / step;
    const [first, last] = [Math.floor(centre - REACH), Math.ceil(centre + REACH)];
    for (let place = Math.max(first, (places.at(-1) ?? -Infinity) + 1); place <= last; place++) {
      places.push(place);
      heights.push(0);
    }
    const share = weights[index] / classWeight;
    for (let place = last, at = places.length - 1; place >= first; place--, at--) {
      const distance = (place - centre) / STEPS_PER_BANDWIDTH;
      heights[at] += share * Math.max(0, Math.exp(-0.5 * distance * distance) - BELL_AT_REACH);
    }
  });
  const scale = 1 / (bandwidth * Math.sqrt(2 * Math.PI));
  return {
    shape: "polyline",
    origin: points[0],
    grid: new Bins(places.map((place) => place * step)),
    logs: heights.map((height) => Math.log(height * scale + background)),
  };
}

/**
 * The classes share the geometric mean of their bandwidths. With one each, a value that is common
 * in every class, such as 0, would favour whichever class had the narrowest bell.
 */
function bandwidthOf(tally: GridTally): number {
  const points = Float64Array.from(tally.points);
  const rows = total(tally.counts.pooled(), 1);
  const range = points[points.length - 1] - points[0];
  if (!(range > 1 / LIMITS.magnitude && rows > 0)) return 0;
  // A bell narrower than the usual gap between values would see rounding as structure.
  const gaps = points.subarray(1).map((point, index) => point - points[index]).sort();
  const narrowest = Math.max(gaps[gaps.length >> 1] / 2, range * 1e-12);
  const logs = tally.counts.byClass((counts) => {
    const own = counts.subarray(1);
    const share = total(own) / rows;
    return share && share * Math.log(Math.max(ruleOfThumb(points, own), narrowest));
  });
  return Math.exp(sum(logs));
}

function logDensities({ points, counts }: GridTally, bandwidth: number): Scorer[] {
  if (bandwidth === 0) return counts.byClass(() => FLAT);
  const pooled = counts.pooled().subarray(1);
  // As if one more row were spread over the column's range: a gap in the data is no veto.
  const background = 1 / (total(pooled) + 1) / (points[points.length - 1] - points[0]);
  return counts.byClass((own) =>
    logDensity(points, total(own, 1) > 0 ? own.subarray(1) : pooled, bandwidth, background)
  );
}

/** A kernel density for each class, for skewed or many-peaked columns. */
export function kernel(options: KernelOptions = {}): Likelihood {
  const checked = checkOptions("kernel", options, { smoothness: numberFrom(0.01, 100) });
  const { smoothness = 1 } = checked;

  return new Likelihood<GridTally>("kernel", checked, {
    reads: "number",
    tallier: (column) => tallierOnGrid(column, MOST_POINTS),
    estimate: (tally) => logDensities(tally, bandwidthOf(tally) * smoothness),
    parameters(tally) {
      const bandwidth = bandwidthOf(tally) * smoothness;
      return { names: ["bandwidth"], byClass: tally.counts.byClass(() => [bandwidth]) };
    },
    savedTally: (shape) => savedGrid(shape, (pointCount) => pointCount + 1),
  });
}
