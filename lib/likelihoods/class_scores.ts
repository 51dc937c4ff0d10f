import type { Cells } from "../data/features.ts";
import { zeros } from "../math/arrays.ts";
import type { Scores } from "../math/softmax.ts";
import { IMPOSSIBLE, parabola, parabolaAt, ScoreSum } from "./scorer.ts";
import type { Lookup, Parabola, Part, Scorer, WordSum } from "./scorer.ts";

/**
 * Every class's log-score: its prior plus, for each input, its scorer. Only the differences between
 * classes matter, so the first class's scorer is subtracted from the others and costs nothing.
 */
export class ClassScores {
  readonly #sums: ScoreSum[];

  constructor(logPriors: readonly number[], scorersByInput: readonly (readonly Scorer[])[]) {
    const parts = logPriors.map((): Part[] => []);
    scorersByInput.forEach((scorers, input) => {
      const isRelative = scorers.length === 2 || isSafeToSubtract(scorers);
      for (let label = isRelative ? 1 : 0; label < scorers.length; label++) {
        const own = isRelative ? difference(scorers[label], scorers[0]) : [scorers[label]];
        for (const scorer of own) parts[label].push({ input, scorer });
      }
    });
    this.#sums = logPriors.map((prior, label) => new ScoreSum(prior, parts[label]));
  }

  write(inputs: readonly Cells[], scores: Scores): void {
    for (let label = 0; label < scores.length; label++) {
      this.#sums[label].write(inputs, scores[label]);
    }
  }
}

/** Subtracting a huge score from two other classes would round away the difference between them. */
function isSafeToSubtract(scorers: readonly Scorer[]): boolean {
  const [first] = scorers;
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
  const logs = zeros(first.logs.length);
  const secondLogs = (second as Lookup | WordSum).logs;
  for (let code = 0; code < logs.length; code++) logs[code] = secondLogs[code] - first.logs[code];
  return [first.shape === "lookup" ? { shape: "lookup", logs } : { ...first, logs }];
}
