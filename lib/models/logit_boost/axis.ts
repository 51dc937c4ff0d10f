// How a feature's values become the cells of logitBoost's tables.
import { recode } from "../../data/column.ts";
import type { Cells, Feature, WordCounts } from "../../data/features.ts";
import { lookup, type Scorer } from "../../engine/scorer.ts";
import { Bins } from "../../math/bins.ts";

/**
 * A feature's codes in its own table, and their coarser groups in a pair's. Code 0 gives no
 * evidence. Then comes one for each bin, category or word and, if training had any, one for missing
 * values.
 */
export class Axis {
  readonly bins: Bins | undefined;
  readonly hasMissing: boolean;
  readonly groupCount: number;

  constructor(
    readonly feature: Feature,
    /** Between a number's bins. Categories and words bring their own codes. */
    readonly cuts: readonly number[],
    /** For each code, its group from 1 up. Code 0 and words are in group 0. */
    readonly groups: Int32Array,
  ) {
    this.bins = feature.kind === "number" ? new Bins(cuts) : undefined;
    this.hasMissing = groups.length > valueCount(feature, cuts) + 1;
    this.groupCount = groups.reduce((most, group) => Math.max(most, group), 0);
  }

  /** A word counts once in a text, however often it comes. */
  readonly scorerOf = (logs: Float64Array): Scorer =>
    this.feature.kind === "text" ? { shape: "words", logs, mostRepeats: 1 } : lookup(logs);

  groupsOf(codes: Cells, room?: Int32Array): Int32Array {
    const own = codes as Int32Array;
    return recode(own, this.groups, room ?? new Int32Array(own.length));
  }

  codesOf(cells: Cells, room?: Int32Array): Int32Array | WordCounts {
    const missingCode = this.hasMissing ? this.groups.length - 1 : 0;
    if (cells instanceof Int32Array) return cells;
    if (!this.bins) return withMissingWord(cells as WordCounts, missingCode);
    const codes = this.bins.codesOf(cells as Float64Array, room);
    if (missingCode > 0) {
      for (let row = 0; row < codes.length; row++) {
        codes[row] ||= missingCode;
      }
    }
    return codes;
  }
}

/** How many bins, categories or words there are. */
export function valueCount({ kind, categories }: Feature, cuts: readonly number[]): number {
  return kind === "number" ? cuts.length + 1 : categories.length;
}

/** Gives each missing text, which has no entry at all, the one word `code`, unless that is 0. */
function withMissingWord(texts: WordCounts, code: number): WordCounts {
  if (code === 0) return texts;
  const { starts, codes } = texts;
  const filled: number[] = [];
  const newStarts = starts.map((end, next) => {
    if (next === 0) return 0;
    for (let entry = starts[next - 1]; entry < end; entry++) filled.push(codes[entry]);
    return end > starts[next - 1] ? filled.length : filled.push(code);
  });
  const counts = new Int32Array(filled.length).fill(1);
  return { starts: newStarts, codes: new Int32Array(filled), counts };
}

/** From two axes' groups. A pair's cells are numbered from 1, row by row; either in 0 gives 0. */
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
