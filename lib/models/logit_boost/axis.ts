// How a feature's values become the cells of logitBoost's tables.
import { recode } from "../../data/column.ts";
import type { Cells } from "../../data/features.ts";
import { countCodes } from "../../data/summary.ts";
import { gather, times, total } from "../../math/arrays.ts";
import { Bins, cutBetween } from "../../math/bins.ts";

const MOST_BINS = 32;
const MOST_NUMBER_GROUPS = 8;
const MOST_CATEGORY_GROUPS = 16;
/** Quantiles of this many rows are as good as those of all of them. */
const MOST_ROWS_SORTED = 10_000;

/** A feature's codes: one for each bin or category in its own table, and fewer in a pair's. */
export class Axis {
  readonly groupCount: number;

  constructor(
    /** For a number column. A category column brings its own codes. */
    readonly bins: Bins | undefined,
    /** For each code, its group in a pair's table, from 1 up. Code 0, missing, is in group 0. */
    readonly groups: Int32Array,
  ) {
    this.groupCount = groups.reduce((most, group) => Math.max(most, group), 0);
  }

  groupsOf(codes: Int32Array, room: Int32Array = new Int32Array(codes.length)): Int32Array {
    return recode(codes, this.groups, room);
  }

  codesOf(cells: Cells, room?: Int32Array): Int32Array {
    return this.bins?.codesOf(cells as Float64Array, room) ?? cells as Int32Array;
  }
}

/** A table's features, one or two, and each training row's cell in it. */
export interface Layout {
  features: number[];
  axes: Axis[];
  codes: Int32Array;
}

/** From two axes' groups. A pair's cells are numbered from 1, row by row; either missing gives 0. */
export function pairCodes(
  [, { groupCount: width }]: readonly Axis[],
  [firstGroups, secondGroups]: readonly Int32Array[],
  into: Int32Array = new Int32Array(firstGroups.length),
): Int32Array {
  for (let row = 0; row < into.length; row++) {
    const down = firstGroups[row];
    const across = secondGroups[row];
    into[row] = down === 0 || across === 0 ? 0 : Math.imul(down - 1, width) + across;
  }
  return into;
}

export function cellCount(axes: readonly Axis[]): number {
  return axes.length === 1 ? axes[0].groups.length : axes[0].groupCount * axes[1].groupCount + 1;
}

/** Groups neighbours, from 1 up, into about `most` groups of about equal size. */
function groupEvenly(sizes: Float64Array, most: number): Int32Array {
  if (sizes.length <= most) return Int32Array.from(sizes, (_, index) => index + 1);
  // A value as common as a whole group gets one to itself, and the others share the rest.
  const even = total(sizes) / most;
  const large = sizes.filter((size) => size >= even);
  const shared = (total(sizes) - total(large)) / Math.max(1, most - large.length);
  const target = Math.max(shared, even / 4);
  const groups = new Int32Array(sizes.length);
  for (let index = 0, group = 1, filled = 0; index < sizes.length; index++) {
    if (filled > 0 && filled + sizes[index] / 2 > target) [group, filled] = [group + 1, 0];
    filled += sizes[index];
    groups[index] = group;
  }
  return groups;
}

/** Quantile bins. */
export function numberAxis(values: Float64Array): Axis {
  const size = Math.min(values.length, MOST_ROWS_SORTED);
  // Steps of the golden ratio cover the rows evenly, and never fall in with a pattern in them.
  const rows = new Int32Array(size).map((_, index) =>
    size < values.length ? index * 0.618_033_988_75 % 1 * values.length : index
  );
  const distinct: number[] = [];
  const sizes: number[] = [];
  for (const value of gather(values, rows).sort()) {
    if (value === distinct.at(-1)) sizes[sizes.length - 1]++;
    else if (!Number.isNaN(value)) sizes[distinct.push(value) - 1] = 1;
  }
  const binOf = groupEvenly(new Float64Array(sizes), MOST_BINS);
  const binSizes = new Float64Array(binOf.at(-1) ?? 1);
  const cuts: number[] = [];
  binOf.forEach((bin, index) => {
    binSizes[bin - 1] += sizes[index];
    if (index > 0 && bin > binOf[index - 1]) {
      cuts.push(cutBetween(distinct[index - 1], distinct[index]));
    }
  });
  return new Axis(new Bins(cuts), Int32Array.of(0, ...groupEvenly(binSizes, MOST_NUMBER_GROUPS)));
}

/** The most common categories have a group each. The others share the last. */
export function categoryAxis(codes: Int32Array, categoryCount: number): Axis {
  const counts = countCodes(codes, categoryCount + 1);
  const byCount = times(categoryCount, (index) => index + 1).sort((a, b) => counts[b] - counts[a]);
  const groups = new Int32Array(categoryCount + 1).fill(MOST_CATEGORY_GROUPS, 1);
  if (categoryCount > MOST_CATEGORY_GROUPS) byCount.length = MOST_CATEGORY_GROUPS - 1;
  byCount.sort((a, b) => a - b).forEach((code, index) => groups[code] = index + 1);
  return new Axis(undefined, groups);
}
