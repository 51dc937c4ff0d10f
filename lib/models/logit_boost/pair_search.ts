// Which pairs of columns to try next.
import type { Contests } from "../../engine/contests.ts";
import type { Smoother } from "../../engine/smoothing.ts";
import { gather } from "../../math/arrays.ts";
import { clamp } from "../../math/bins.ts";
import { pairCodes } from "./axis.ts";
import { type Layout, layoutOf } from "./layout.ts";
import { PAIRS, SCALES } from "./tuning.ts";

/**
 * The `count` new pairs whose cells show the most pattern in what is still wrong. `luck` grows
 * with how good the best few of so many pairs would look even if there were no pattern.
 */
export function findPairs(
  leadingFirst: Layout[],
  inUse: Layout[],
  contests: Contests,
  smoother: Smoother,
  count: number,
): { pairs: Layout[]; luck: number } {
  const affordable = Math.sqrt(2 * PAIRS.searchBudget / contests.count);
  const leading = new Set(
    leadingFirst.filter(({ axes }) => axes[0].groupCount > 1)
      .slice(0, clamp(affordable, PAIRS.fewestColumns, PAIRS.mostColumns)),
  );
  const rows = contests.renumber();
  const sides = inUse.filter((layout) => leading.has(layout)).map(({ features, axes, codes }) => {
    const groups = axes[0].groupsOf(codes);
    return { feature: features[0], axis: axes[0], groups, inContests: gather(groups, rows) };
  });
  const taken = new Set(inUse.map(({ features }) => features.join()));
  const room = new Int32Array(rows.length);

  const candidates = sides.flatMap((first, index) =>
    sides.slice(index + 1).flatMap((second) => {
      const [features, axes] = [[first.feature, second.feature], [first.axis, second.axis]];
      if (taken.has(features.join())) return [];
      const layout = layoutOf(features, axes, room);
      pairCodes(axes, [first.inContests, second.inContests], room);
      const pull = contests.tally(room, layout.cellCount);
      const { gain, chance } = smoother.step(pull, layout, SCALES.search);
      const promise = gain - PAIRS.chanceShare * chance;
      return { layout, groups: [first.groups, second.groups], promise, chance };
    })
  );
  const chosen = candidates.toSorted((a, b) => b.promise - a.promise).slice(0, count);
  const noise = chosen.reduce((sum, { chance }) => sum + Math.sqrt(2 * chance), 0);
  return {
    pairs: chosen.map(({ layout, groups }) => ({
      ...layout,
      codes: pairCodes(layout.axes, groups),
    })),
    luck: noise * Math.sqrt(2 * Math.log((candidates.length + 1) / (chosen.length + 1))),
  };
}
