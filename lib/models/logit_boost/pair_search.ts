import { cellCount, type Layout, pairCodes } from "./axis.ts";
import type { Contests, Pull } from "./contests.ts";

/** Contests × pairs that a search may cost before it keeps to the leading columns. */
const SEARCH_BUDGET = 2_000_000;
const FEWEST_COLUMNS = 30;
const MOST_COLUMNS = 100;
const DAMPING = 2;

/** A chi-squared measure of what a table's cells still pull for, and its spread by chance alone. */
function promiseOf({ higher, lower }: Pull): { promise: number; noise: number } {
  const { slotCount, classCount } = higher;
  let promise = 0;
  let variance = 0;
  for (let label = 0; label < classCount; label++) {
    for (let at = label * slotCount + 1; at < (label + 1) * slotCount; at++) {
      const gradient = higher.sums[at] - lower.sums[at];
      const curvature = (higher.sums[at] + lower.sums[at]) / 2;
      const freedom = curvature / (curvature + DAMPING);
      promise += gradient * gradient / (curvature + DAMPING) - freedom / 2;
      variance += 2 * freedom * freedom;
    }
  }
  return { promise, noise: Math.sqrt(variance * (classCount - 1) / classCount) };
}

/**
 * The `count` new pairs whose cells show the most pattern in what is still wrong. `luck` grows
 * with how good the best of so many pairs would look even if there were no pattern.
 */
export function findPairs(
  leadingFirst: Layout[],
  inUse: Layout[],
  contests: Contests,
  count: number,
): { pairs: Layout[]; luck: number } {
  const affordable = Math.sqrt(2 * SEARCH_BUDGET / contests.count);
  const leading = new Set(
    leadingFirst.filter(({ axes }) => axes[0].groupCount > 1)
      .slice(0, Math.min(MOST_COLUMNS, Math.max(FEWEST_COLUMNS, affordable))),
  );
  const singles = inUse.filter((layout) => leading.has(layout));
  const taken = new Set(inUse.map(({ features }) => features.join()));
  const rowGroups = singles.map(({ axes: [axis], codes }) => axis.groupsOf(codes));
  const groups = rowGroups.map((all) => contests.codesAmong(all).slice());
  const room = new Int32Array(contests.count);

  const candidates = singles.flatMap((first, a) =>
    singles.flatMap((second, b) => {
      const features = [...first.features, ...second.features];
      if (b <= a || taken.has(features.join())) return [];
      const axes = [...first.axes, ...second.axes];
      const pull = contests.tally(pairCodes(axes, [groups[a], groups[b]], room), cellCount(axes));
      return { features, axes, sides: [rowGroups[a], rowGroups[b]], ...promiseOf(pull) };
    })
  );
  const chosen = candidates.toSorted((a, b) => b.promise - a.promise).slice(0, count);
  const noise = chosen.reduce((sum, candidate) => sum + candidate.noise, 0);
  return {
    pairs: chosen.map(({ features, axes, sides }) => (
      { features, axes, codes: pairCodes(axes, sides) }
    )),
    luck: noise * Math.sqrt(2 * Math.log(candidates.length + 1)),
  };
}
