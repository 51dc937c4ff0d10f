// Which rows each bag learns from, and which it is judged on.
import type { WordCounts } from "../../data/features.ts";
import { countCodes } from "../../data/summary.ts";
import type { Span } from "../../engine/table_set.ts";
import { gather, times } from "../../math/arrays.ts";
import { clamp } from "../../math/bins.ts";
import { dealGroups } from "../../math/group_folds.ts";
import { dealFolds, type Random } from "../../math/random.ts";
import type { Observations } from "./copies.ts";
import { cellsIn, type Problem } from "./layout.ts";
import { SPLITS } from "./tuning.ts";

/** The rows that a bag is judged on, and those that its rounds take in rotation. */
export interface Split {
  held: Span;
  turns: Span[][];
}

export interface Plan {
  /** It has a row for each observation, fold after fold. */
  problem: Problem;
  splits: Split[];
  /** Large data has fewer splits than folds. */
  foldCount: number;
}

function gatherWords({ starts, codes }: WordCounts, rows: Int32Array): WordCounts {
  const ends = new Int32Array(rows.length + 1);
  rows.forEach((row, at) => ends[at + 1] = ends[at] + starts[row + 1] - starts[row]);
  const picked = new Int32Array(ends[rows.length]);
  rows.forEach((row, at) => picked.set(codes.subarray(starts[row], starts[row + 1]), ends[at]));
  return { starts: ends, codes: picked, counts: new Int32Array(picked.length).fill(1) };
}

/** A class that lies in one fold moves to fold 0, which is never held out, so that it is learned. */
function keepLoneClasses(folds: Int32Array, labels: Int32Array, classCount: number): void {
  const [firstFold, isSpread] = times(2, () => new Int32Array(classCount));
  for (let row = 0; row < labels.length; row++) {
    if ((firstFold[labels[row]] ||= folds[row]) !== folds[row]) isSpread[labels[row]] = 1;
  }
  for (let row = 0; row < labels.length; row++) folds[row] *= isSpread[labels[row]];
}

/** Small data needs many splits to be judged fairly, and can afford them. Large data needs one. */
export function split(
  whole: Omit<Problem, "weights">,
  { rows, weights }: Observations,
  groupOfRow: Int32Array | undefined,
  random: Random,
): Plan {
  const [count, classCount] = [rows.length, whole.logPriors.length];
  const labels = gather(whole.labels, rows);
  const minority = count - Math.max(...countCodes(labels, classCount));
  const telling = Math.min(count, (SPLITS.mostImbalance + 1) * minority);
  const wanted = telling > SPLITS.large
    ? Math.max(SPLITS.largeFolds, Math.round(telling / SPLITS.mostHeldOut))
    : count > SPLITS.small
    ? SPLITS.mediumFolds
    : SPLITS.smallFolds;
  const groups = groupOfRow && gather(groupOfRow, rows);
  const groupCount = new Set(groups).size;
  const foldCount = Math.min(wanted, groupCount > 1 ? groupCount : count);
  const folds = groupCount > 1
    ? dealGroups(groups!, labels, classCount, foldCount, random)
    : dealFolds(labels, classCount, foldCount, random);
  keepLoneClasses(folds, labels, classCount);

  let placed = 0;
  const spans = Array.from(
    countCodes(folds, foldCount + 1),
    (size): Span => [placed, placed += size],
  );
  const [order, next] = [new Int32Array(count), spans.map(([start]) => start)];
  for (let at = 0; at < count; at++) order[next[folds[at]]++] = at;

  const affordable = Math.min(
    SPLITS.mostRowsInBags / telling,
    SPLITS.mostNumbersInBags / (classCount * cellsIn(whole.singles)),
  );
  const turnCount = Math.min(Math.round(minority / SPLITS.rowsARound), foldCount - 1);
  const splits = spans.slice(1, 1 + clamp(affordable, 1, foldCount)).map((held): Split => {
    if (turnCount < 2) return { held, turns: [[[0, held[0]], [held[1], count]]] };
    const others = spans.slice(1).filter((span) => span !== held);
    const turnOf = (turn: number): Span[] => others.filter((_, at) => at % turnCount === turn);
    return { held, turns: times(turnCount, (turn) => [spans[0], ...turnOf(turn)]) };
  });

  const ordered = gather(rows, order);
  const singles = whole.singles.map(({ codes, ...rest }) => ({
    ...rest,
    codes: codes instanceof Int32Array ? gather(codes, ordered) : gatherWords(codes, ordered),
  }));
  return {
    problem: { ...whole, singles, labels: gather(labels, order), weights: gather(weights, order) },
    splits,
    foldCount,
  };
}
