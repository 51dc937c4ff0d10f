import type { Cells } from "../data/features.ts";
import { zeros } from "../math/arrays.ts";
import type { Scores } from "../math/softmax.ts";
import { parabola, parabolaAt, ScoreSum } from "./scorer.ts";
import type { Lookup, Parabola, Part, Scorer, WordSum } from "./scorer.ts";

/** Every class's log-score: its prior plus, for each input, its scorer. */
export class ClassScores {
  /** For two classes, one sum at half the work: the second's score minus the first's. */
  readonly #sums: ScoreSum[];

  constructor(logPriors: readonly number[], scorersByInput: readonly (readonly Scorer[])[]) {
    if (logPriors.length === 2) {
      const parts: Part[] = [];
      scorersByInput.forEach((scorers, input) => {
        for (const scorer of difference(scorers[1], scorers[0])) parts.push({ input, scorer });
      });
      this.#sums = [new ScoreSum(logPriors[1] - logPriors[0], parts)];
    } else {
      this.#sums = logPriors.map((prior, label) =>
        new ScoreSum(
          prior,
          scorersByInput.map((scorers, input) => ({ input, scorer: scorers[label] })),
        )
      );
    }
  }

  write(inputs: readonly Cells[], scores: Scores): void {
    const skipped = scores.length - this.#sums.length;
    if (skipped > 0) scores[0].fill(0);
    for (let index = 0; index < this.#sums.length; index++) {
      this.#sums[index].write(inputs, scores[skipped + index]);
    }
  }
}

/** Scorers that add up to `second` minus `first`: all that is needed to tell two classes apart. */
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
