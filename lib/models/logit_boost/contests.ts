import { ClassMatrix } from "../../engine/class_matrix.ts";
import { Labels, tallyCodes } from "../../engine/tallies.ts";
import { withRoom } from "../../math/arrays.ts";
import type { Scores } from "../../math/softmax.ts";

/** A contest is settled when the rival has less than this share of an even probability. */
const SETTLED = 0.02;

/** For each class and cell: the weight that calls for a higher score, and for a lower one. */
export interface Pull {
  higher: ClassMatrix;
  lower: ClassMatrix;
}

/**
 * What is left to learn: for each row, its true class against each rival that still has some
 * probability. A contest weighs as much as that probability, so a step starts from naive Bayes'
 * own tally, under weights that favour the mistakes. Settled rows drop out and cost nothing.
 */
export class Contests {
  count = 0;
  readonly #labels: Labels;
  readonly #weightOfRow: Float64Array;
  #rows = new Int32Array(0);
  #truths = new Int32Array(0);
  #rivals = new Int32Array(0);
  #codes = new Int32Array(0);
  /** The rival's probability over everyone else's. */
  #odds = new Float64Array(0);
  #rowWeights = new Float64Array(0);
  /** The row's weight times the rival's probability. */
  #weights = new Float64Array(0);

  constructor(labels: Labels, weightOfRow: Float64Array) {
    this.#labels = labels;
    this.#weightOfRow = weightOfRow;
  }

  clear(): this {
    this.count = 0;
    return this;
  }

  /** Adds the given rows' contests, at the model's present probabilities. */
  enter(probabilities: Scores, rows: Int32Array): void {
    const { ofRow, classCount } = this.#labels;
    const least = SETTLED / classCount;
    let count = this.count;
    for (let index = 0; index < rows.length; index++) {
      if (count + classCount > this.#rows.length) this.#grow(2 * count + rows.length + classCount);
      const row = rows[index];
      for (let other = 0; other < classCount - 1; other++) {
        const rival = other + +(other >= ofRow[row]);
        const probability = Math.min(probabilities[rival][row], 1 - 1e-9);
        if (probability < least) continue;
        this.#rows[count] = row;
        this.#truths[count] = ofRow[row];
        this.#rivals[count] = rival;
        this.#odds[count] = probability / (1 - probability);
        this.#rowWeights[count] = this.#weightOfRow[row];
        this.#weights[count++] = this.#weightOfRow[row] * probability;
      }
    }
    this.count = count;
  }

  #grow(length: number): void {
    this.#rows = withRoom(this.#rows, length, length);
    this.#truths = withRoom(this.#truths, length, length);
    this.#rivals = withRoom(this.#rivals, length, length);
    this.#codes = withRoom(this.#codes, length, length);
    this.#odds = withRoom(this.#odds, length, length);
    this.#rowWeights = withRoom(this.#rowWeights, length, length);
    this.#weights = withRoom(this.#weights, length, length);
  }

  /** Picks the contests' codes out of those of all the rows. Valid until the next call. */
  codesAmong(rowCodes: Int32Array): Int32Array {
    const rows = this.#rows;
    const codes = this.#codes.subarray(0, this.count);
    for (let index = 0; index < codes.length; index++) codes[index] = rowCodes[rows[index]];
    return codes;
  }

  tally(codes: Int32Array, cellCount: number): Pull {
    const { classCount } = this.#labels;
    const by = (classes: Int32Array): ClassMatrix =>
      tallyCodes(codes, cellCount, new Labels(classes, classCount), this.#weights);
    const higher = by(this.#truths);
    if (classCount > 2) return { higher, lower: by(this.#rivals) };
    // With two classes, a call to raise one is a call to lower the other.
    const lower = new ClassMatrix(2, cellCount);
    lower.sums.set(higher.of(1));
    lower.sums.set(higher.of(0), cellCount);
    return { higher, lower };
  }

  /** Takes in a change to one table, so that the next table does not make the same correction. */
  absorb(codes: Int32Array, { sums: factors, slotCount }: ClassMatrix): void {
    const [truths, rivals, odds] = [this.#truths, this.#rivals, this.#odds];
    const [weights, rowWeights] = [this.#weights, this.#rowWeights];
    for (let index = 0; index < codes.length; index++) {
      const code = codes[index];
      const newOdds = odds[index] * factors[rivals[index] * slotCount + code] /
        factors[truths[index] * slotCount + code];
      odds[index] = newOdds;
      weights[index] = rowWeights[index] * newOdds / (1 + newOdds);
    }
  }
}
