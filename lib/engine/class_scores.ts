import type { Cells } from "../data/features.ts";
import { zeros } from "../math/arrays.ts";
import type { Scores } from "../math/softmax.ts";
import { roomForCodes } from "./blocks.ts";
import { parabolaAt, type Part, ScoreSum } from "./score_sum.ts";
import { IMPOSSIBLE, lookup, parabola } from "./scorer.ts";
import type { Lookup, Parabola, Scorer, Sum, WordSum } from "./scorer.ts";

/** Writes each class's log-score for some rows, up to a constant for each row. */
export type Score = (inputs: readonly Cells[], scores: Scores) => void;

/**
 * Makes a loop over rows from each class's sum. Only the differences between classes matter, so the
 * first class's scorers are subtracted from the others' and cost nothing.
 */
export function addUp(sums: readonly Sum[]): Score {
  const parts = sums.map((): Part[] => []);
  const leading = sums[0].plus;
  for (let input = 0; input < leading.length; input++) {
    const scorers = sums.map(({ plus }) => plus[input]);
    const isRelative = isSafeToSubtract(scorers);
    for (let label = isRelative ? 1 : 0; label < scorers.length; label++) {
      const own = isRelative ? difference(scorers[label], scorers[0]) : [scorers[label]];
      for (const scorer of own) parts[label].push({ input, scorer });
    }
  }
  const loops = sums.map(({ start }, label) => new ScoreSum(start, parts[label]));
  const hasBins = leading.some((scorer) => scorer.shape === "lookup" && scorer.bins);
  return (cells, scores) => {
    const inputs = hasBins ? leading.map((scorer, at) => binnedFor(scorer, cells[at], at)) : cells;
    for (let label = 0; label < scores.length; label++) loops[label].write(inputs, scores[label]);
  };
}

const loopsAlone = new WeakMap<Scorer, ScoreSum>();

/** Writes what one input adds to each class's log-score, in full. */
export function scoreAlone(byClass: readonly Scorer[], cells: Cells, scores: Scores): void {
  const inputs = [binnedFor(byClass[0], cells, 0)];
  byClass.forEach((scorer, label) => {
    let loop = loopsAlone.get(scorer);
    if (!loop) loopsAlone.set(scorer, loop = new ScoreSum(0, [{ input: 0, scorer }]));
    loop.write(inputs, scores[label]);
  });
}

function binnedFor(scorer: Scorer, cells: Cells, slot: number): Cells {
  if (scorer.shape !== "lookup" || !scorer.bins) return cells;
  const values = cells as Float64Array;
  return scorer.bins.codesOf(values, roomForCodes(slot, values.length));
}

/** Subtracting a huge score from two other classes would round away the difference between them. */
function isSafeToSubtract(scorers: readonly Scorer[]): boolean {
  const [first] = scorers;
  if (scorers.length === 2) return first.shape !== "formula";
  if (first.shape === "lookup") return !first.logs.includes(IMPOSSIBLE);
  if (first.shape !== "parabola") return first.shape === "words";
  return (scorers as Parabola[]).every(({ centre, curvature }) =>
    Math.abs(parabolaAt(first, centre)) < 1e3 && first.curvature >= 1e3 * curvature
  );
}

/** Scorers that add up to `second` minus `first`. */
function difference(second: Scorer, first: Scorer): Scorer[] {
  if (first.shape === "polyline") return [second, { ...first, logs: first.logs.map((x) => -x) }];
  if (first.shape === "parabola") {
    const other = second as Parabola;
    // The narrower one's centre is where precision is scarce.
    const { centre } = first.curvature < other.curvature ? first : other;
    const slopeOf = (curve: Parabola): number =>
      curve.slope + 2 * curve.curvature * (centre - curve.centre);
    const height = parabolaAt(other, centre) - parabolaAt(first, centre);
    const curvature = other.curvature - first.curvature;
    return [parabola(centre, height, slopeOf(other) - slopeOf(first), curvature)];
  }
  const [firstLogs, secondLogs] = [(first as Lookup).logs, (second as Lookup).logs];
  const logs = zeros(firstLogs.length);
  for (let code = 0; code < logs.length; code++) logs[code] = secondLogs[code] - firstLogs[code];
  return [first.shape === "lookup" ? lookup(logs) : { ...first as WordSum, logs }];
}
