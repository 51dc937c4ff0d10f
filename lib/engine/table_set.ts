// Tables that change with every round of boosting, and the loops that score the training rows by them.
import type { WordCounts } from "../data/features.ts";
import { times } from "../math/arrays.ts";
import { clamp } from "../math/bins.ts";
import { type Scores, softmax } from "../math/softmax.ts";
import { sliceCells } from "./blocks.ts";
import { scoreCountOf } from "./contests.ts";
import { ScoreSum } from "./score_sum.ts";
import type { Scorer } from "./scorer.ts";

/** The training rows' cells in one table, and how its numbers score them. */
export interface Input {
  codes: Int32Array | WordCounts;
  cellCount: number;
  scorerOf(logs: Float64Array): Scorer;
}

/** A run of adjacent rows. */
export type Span = readonly [start: number, end: number];

interface Block {
  start: number;
  inputs: Input["codes"][];
  scores: Scores;
}

/** Cuts runs of cells for each score out of `logs`, one table after another. */
export function tablesIn(
  logs: Float64Array,
  inputs: readonly Input[],
  scoreCount: number,
): Float64Array[] {
  let first = 0;
  return inputs.map(({ cellCount }) => logs.subarray(first, first += scoreCount * cellCount));
}

export class TableSet {
  /** Every table's numbers. */
  readonly logs: Float64Array;
  readonly #inputs: readonly Input[];
  readonly #tables: Float64Array[];
  /** The tables a step ago, for momentum. */
  readonly #previous: Float64Array[];
  readonly #sums: ScoreSum[];
  readonly #blocks = new Map<Span, Block[]>();
  #room = new Float64Array(0);

  /** Tables beyond the end of `start` begin empty. */
  constructor(logPriors: readonly number[], inputs: readonly Input[], start: Float64Array) {
    const scoreCount = scoreCountOf(logPriors.length);
    this.logs = new Float64Array(scoreCount * inputs.reduce((sum, x) => sum + x.cellCount, 0));
    this.logs.set(start);
    this.#inputs = inputs;
    this.#tables = tablesIn(this.logs, inputs, scoreCount);
    this.#previous = tablesIn(this.logs.slice(), inputs, scoreCount);
    this.#sums = logPriors.map((logPrior, label) => {
      // The first of two classes has no score of its own.
      const score = label - (logPriors.length - scoreCount);
      const parts = (score < 0 ? [] : inputs).map(({ cellCount, scorerOf }, input) => {
        const own = this.#tables[input].subarray(score * cellCount, (score + 1) * cellCount);
        return { input, scorer: scorerOf(own) };
      });
      return new ScoreSum(logPrior, parts);
    });
  }

  /**
   * Multiplies `step` by `rate`, short of changing any log-odds by more than 1. Then moves a table
   * by it, and on by `momentum` times its whole move since its last step.
   */
  move(table: number, step: Float64Array, rate: number, momentum: number): void {
    const [logs, previous] = [this.#tables[table], this.#previous[table]];
    const most = this.#sums.length === 2 ? 1 : 0.5;
    for (let at = 0; at < logs.length; at++) {
      const stepped = logs[at] + (step[at] = clamp(step[at] * rate, -most, most));
      logs[at] = stepped + momentum * (stepped - previous[at]);
      previous[at] = stepped;
    }
  }

  /** Sums `measure` over blocks of the rows, given their probabilities and first row. */
  sumOver(span: Span, measure: (probabilities: Scores, start: number) => number): number {
    let sum = 0;
    for (const { start, inputs, scores } of this.#blocks.get(span) ?? this.#cut(span)) {
      this.#sums.forEach((own, label) => own.write(inputs, scores[label]));
      softmax(scores);
      sum += measure(scores, start);
    }
    return sum;
  }

  /** Blocks fit in the processor's cache. Cutting them costs as much as scoring a few rows. */
  #cut(span: Span): Block[] {
    const [[first, last], classCount] = [span, this.#sums.length];
    const size = Math.min(last - first, Math.floor(clamp(2 ** 18 / classCount, 256, 4096))) || 1;
    if (this.#room.length < size * classCount) this.#room = new Float64Array(size * classCount);
    const blocks = times(Math.ceil((last - first) / size), (index) => {
      const start = first + index * size;
      const count = Math.min(size, last - start);
      return {
        start,
        inputs: this.#inputs.map(({ codes }) =>
          sliceCells(codes, start, start + count) as Input["codes"]
        ),
        scores: times(classCount, (at) => this.#room.subarray(at * count, (at + 1) * count)),
      };
    });
    this.#blocks.set(span, blocks);
    return blocks;
  }
}
