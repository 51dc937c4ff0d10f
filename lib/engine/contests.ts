// The loops of boosting on log loss: tally what is still wrong by cell, and take in each step.
import type { WordCounts } from "../data/features.ts";
import { withRoom } from "../math/arrays.ts";
import { clamp } from "../math/bins.ts";
import type { Scores } from "../math/softmax.ts";

/** Where few words pull, the best multiple of their step is a guess from very little. */
const LONGEST_WORD_STEP = 5;

/** Two classes need one score between them, the log-odds. More need one each. */
export function scoreCountOf(classCount: number): number {
  return classCount === 2 ? 1 : classCount;
}

/**
 * What is left to learn: each row's true class against each rival. A contest weighs as much as the
 * rival's probability, so a step starts from naive Bayes' own tally, under weights that favour the
 * mistakes.
 *
 * A step holds a run of cells for each score. A tally, or pull, holds two such halves: the weight
 * that calls for a lower score, and then the weight that calls for a higher one.
 */
export class Contests {
  count = 0;
  readonly #scoreCount: number;
  #rows = new Int32Array(0);
  #truths = new Int32Array(0);
  #rivals = new Int32Array(0);
  #codes = new Int32Array(0);
  #rowWeights = new Float64Array(0);
  /** The rival's probability. */
  #chances = new Float64Array(0);
  #changes = new Float64Array(0);
  #pull = new Float64Array(0);
  #factors = new Float64Array(0);
  #carried = 0;

  constructor(readonly labels: Int32Array, readonly weights: Float64Array, classCount: number) {
    this.#scoreCount = scoreCountOf(classCount);
  }

  /**
   * Adds the contests of the rows from `start` on, and returns their weight. Those lighter than
   * `least` take turns to stand for each other at that weight, so few are kept and none is ignored.
   */
  enter(probabilities: Scores, start: number, least: number): number {
    const { labels, weights } = this;
    let [count, carried, whole] = [this.count, this.#carried, 0];
    for (let rival = 0; rival < probabilities.length; rival++) {
      const own = probabilities[rival];
      if (count + own.length >= this.#rows.length) this.#grow(2 * (count + own.length));
      const [rows, first] = [this.#rows, count];
      for (let at = 0; at < own.length; at++) {
        const weight = weights[start + at] * own[at] * +(labels[start + at] !== rival);
        whole += weight;
        const share = weight / least;
        // No branches here: the processor could only guess which way they go.
        carried += share - (share - 1) * +(share > 1);
        const isKept = +(carried >= 1);
        carried -= isKept;
        rows[count] = start + at;
        count += isKept;
      }
      for (let index = first; index < count; index++) {
        const row = rows[index];
        const chance = Math.max(own[row - start], 1e-100);
        this.#truths[index] = labels[row];
        this.#rivals[index] = rival;
        this.#chances[index] = chance;
        this.#rowWeights[index] = Math.max(weights[row], least / chance);
      }
    }
    [this.count, this.#carried] = [count, carried];
    return whole;
  }

  #grow(length: number): void {
    this.#rows = withRoom(this.#rows, length, length);
    this.#truths = withRoom(this.#truths, length, length);
    this.#rivals = withRoom(this.#rivals, length, length);
    this.#codes = withRoom(this.#codes, length, length);
    this.#rowWeights = withRoom(this.#rowWeights, length, length);
    this.#chances = withRoom(this.#chances, length, length);
    this.#changes = withRoom(this.#changes, length, length);
  }

  clear(): void {
    this.count = 0;
  }

  /** Gives each contest's row, and from now on numbers the rows as the contests are. */
  renumber(): Int32Array {
    const rows = this.#rows.slice(0, this.count);
    rows.forEach((_, index) => this.#rows[index] = index);
    return rows;
  }

  #emptyPull(cellCount: number): Float64Array {
    const length = 2 * this.#scoreCount * cellCount;
    return (this.#pull = withRoom(this.#pull, length)).fill(0, 0, length);
  }

  /** The pull on each cell, at the start of an array that the next tally reuses. */
  tally(cellOfRow: Int32Array, cellCount: number): Float64Array {
    const [rows, codes] = [this.#rows, this.#codes];
    const pull = this.#emptyPull(cellCount);
    const [truths, rivals, count] = [this.#truths, this.#rivals, this.count];
    const [rowWeights, chances] = [this.#rowWeights, this.#chances];
    if (this.#scoreCount === 1) {
      for (let index = 0; index < count; index++) {
        pull[Math.imul(truths[index], cellCount) + (codes[index] = cellOfRow[rows[index]]) | 0] +=
          rowWeights[index] *
          chances[index];
      }
      return pull;
    }
    const half = this.#scoreCount * cellCount;
    for (let index = 0; index < count; index++) {
      const weight = rowWeights[index] * chances[index];
      const code = codes[index] = cellOfRow[rows[index]];
      pull[Math.imul(rivals[index], cellCount) + code | 0] += weight;
      pull[half + Math.imul(truths[index], cellCount) + code | 0] += weight;
    }
    return pull;
  }

  /** Takes in a step for the table just tallied, so that the next does not make it again. */
  absorb(step: Float64Array, cellCount: number): void {
    const [truths, rivals, codes] = [this.#truths, this.#rivals, this.#codes];
    const [chances, count] = [this.#chances, this.count];
    if (this.#scoreCount === 1) {
      for (let index = 0; index < count; index++) {
        chances[index] = moved(chances[index], step[codes[index]] * (1 - 2 * truths[index]));
      }
      return;
    }
    for (let index = 0; index < count; index++) {
      const change = step[Math.imul(rivals[index], cellCount) + codes[index] | 0] -
        step[Math.imul(truths[index], cellCount) + codes[index] | 0];
      chances[index] = moved(chances[index], change);
    }
  }

  /** The pull on each word, from the texts that hold it. */
  tallyWords({ starts, codes }: WordCounts, cellCount: number): Float64Array {
    const pull = this.#emptyPull(cellCount);
    const isBinary = this.#scoreCount === 1;
    for (let index = 0; index < this.count; index++) {
      const [row, weight] = [this.#rows[index], this.#rowWeights[index] * this.#chances[index]];
      const higher = (this.#truths[index] + (isBinary ? 0 : this.#scoreCount)) * cellCount;
      const lower = this.#rivals[index] * cellCount;
      for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
        pull[higher + codes[entry]] += weight;
        if (!isBinary) pull[lower + codes[entry]] += weight;
      }
    }
    return pull;
  }

  /**
   * A text's words all step at once and would overshoot together. This takes in `rate` of the best
   * multiple of their step, and returns that multiple.
   */
  absorbWords({ starts, codes }: WordCounts, step: Float64Array, rate: number): number {
    const [changes, chances] = [this.#changes, this.#chances];
    const [isBinary, cellCount] = [this.#scoreCount === 1, step.length / this.#scoreCount];
    let [slope, curvature] = [0, 1e-9];
    for (let index = 0; index < this.count; index++) {
      const [row, truth, rival] = [this.#rows[index], this.#truths[index], this.#rivals[index]];
      let change = 0;
      for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
        const code = codes[entry];
        change += isBinary
          ? step[code] * (rival - truth)
          : step[rival * cellCount + code] - step[truth * cellCount + code];
      }
      changes[index] = change;
      slope -= this.#rowWeights[index] * chances[index] * change;
      curvature += this.#rowWeights[index] * chances[index] * change * change / 2;
    }
    const multiple = rate * clamp(slope / curvature, 0, LONGEST_WORD_STEP);
    for (let index = 0; index < this.count; index++) {
      chances[index] = moved(chances[index], clamp(multiple * changes[index], -1, 1));
    }
    return multiple;
  }
}

/** About what a probability becomes when its log-odds change by at most 1. */
function moved(chance: number, change: number): number {
  return chance + chance * (1 - chance) * change;
}
