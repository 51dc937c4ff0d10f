// Which rows each bag learns from, and which it is judged on.
import { countCodes } from "../../data/summary.ts";
import { Labels } from "../../engine/tallies.ts";
import { gather, rowsWhere, times } from "../../math/arrays.ts";
import { dealFolds, type Random } from "../../math/random.ts";
import type { Layout } from "./axis.ts";
import { Bag, type Problem } from "./bag.ts";

const LARGE = 10_000;
const MOST_HELD_OUT = 15_000;
/** About this many rows already show which way to step, so a round uses no more. */
const ROWS_A_ROUND = 30_000;

/** The problem without its rows of weight 0, and with the others in the given order. */
function reordered({ labels, weights, logPriors, singles }: Problem, rows: Int32Array): Problem {
  return {
    labels: new Labels(gather(labels.ofRow, rows), labels.classCount),
    weights: gather(weights, rows),
    logPriors,
    singles: singles.map((single): Layout => ({ ...single, codes: gather(single.codes, rows) })),
  };
}

/** Small data needs many splits to be judged fairly, and can afford them. Large data needs one. */
export function splitIntoBags(whole: Problem, random: Random): { problem: Problem; bags: Bag[] } {
  const { labels: { ofRow, classCount }, weights } = whole;
  const rows = rowsWhere(weights.length, (row) => weights[row] > 0);
  const count = rows.length;
  const labels = gather(ofRow, rows);
  const foldCount = count > LARGE
    ? Math.max(10, Math.round(count / MOST_HELD_OUT))
    : Math.min(count, count < 1200 ? 8 : 4);
  const folds = dealFolds(labels, classCount, foldCount, random);
  // A class's only row is never held out: nothing could be learned about it.
  const classSizes = countCodes(labels, classCount);
  const isHeld = (at: number, fold: number): boolean =>
    folds[at] === fold && classSizes[labels[at]] > 1;

  if (count <= LARGE) {
    const problem = reordered(whole, rows);
    const bags = times(foldCount, (index) => {
      const trainRows = rowsWhere(count, (at) => !isHeld(at, index + 1));
      return new Bag(problem, [trainRows], rowsWhere(count, (at) => isHeld(at, index + 1)));
    });
    return { problem, bags };
  }

  // Each round's rows are moved next to each other, so that they can be scored on their own.
  const turnCount = Math.min(foldCount - 1, Math.ceil(count / ROWS_A_ROUND));
  const order = new Int32Array(count);
  let placed = 0;
  const turnOf = folds.map((_, at) =>
    isHeld(at, 1) ? turnCount : Math.floor(random.next() * turnCount)
  );
  const groups = times(turnCount + 1, (turn) => {
    const members = rowsWhere(count, (at) => turnOf[at] === turn);
    order.set(gather(rows, members), placed);
    return members.map(() => placed++);
  });
  const problem = reordered(whole, order);
  return { problem, bags: [new Bag(problem, groups.slice(0, -1), groups.at(-1)!)] };
}
