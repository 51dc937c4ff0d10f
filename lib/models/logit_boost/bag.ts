import { addUp } from "../../engine/class_scores.ts";
import { lookup, type Sum } from "../../engine/scorer.ts";
import { ClassMatrix } from "../../engine/class_matrix.ts";
import type { Labels } from "../../engine/tallies.ts";
import { type Scores, softmax } from "../../math/softmax.ts";
import { newScores } from "../../engine/blocks.ts";
import { cellCount, type Layout } from "./axis.ts";
import type { Contests } from "./contests.ts";
import { type Stride, takeStep } from "./step.ts";

/** What all the bags share. */
export interface Problem {
  labels: Labels;
  weights: Float64Array;
  logPriors: number[];
  singles: Layout[];
}

/** One held-out row that is hopeless should not decide when boosting stops. */
const LEAST_PROBABILITY = 1e-6;

export function sumsOf(logPriors: number[], tables: ClassMatrix[]): Sum[] {
  return logPriors.map((start, label) => ({
    start,
    plus: tables.map((table) => lookup(table.of(label))),
  }));
}

/** A set of tables that is boosted on most of the rows and judged on the rest. */
export class Bag {
  /** The probabilities of `trainRows` and `heldRows`, as of the last `rescore`. */
  readonly probabilities: Scores;
  readonly #problem: Problem;
  #layouts: Layout[] = [];
  #tables: ClassMatrix[] = [];
  /** The tables a round ago, for momentum. */
  #previous: ClassMatrix[] = [];

  #round = 0;

  /** The rounds take `turns` in rotation. If there are several, each is a run of adjacent rows. */
  constructor(problem: Problem, readonly turns: Int32Array[], readonly heldRows: Int32Array) {
    this.#problem = problem;
    this.probabilities = newScores(problem.labels.classCount, problem.weights.length);
  }

  /** The rows for the next round. */
  get trainRows(): Int32Array {
    return this.turns[this.#round % this.turns.length];
  }

  snapshot(): ClassMatrix[] {
    return this.#tables.map((table) => table.copy());
  }

  /** Goes on from a snapshot. Layouts beyond its end start as empty tables. */
  restart(layouts: Layout[], snapshot: ClassMatrix[]): void {
    const { classCount } = this.#problem.labels;
    this.#layouts = layouts;
    this.#tables = layouts.map(({ axes }, index) =>
      snapshot[index]?.copy() ?? new ClassMatrix(classCount, cellCount(axes))
    );
    this.#previous = this.snapshot();
  }

  /** Updates `probabilities`, and returns the held-out rows' summed log loss. */
  rescore(): number {
    const { logPriors, weights, labels: { ofRow } } = this.#problem;
    const { probabilities, heldRows } = this;
    const score = addUp(sumsOf(logPriors, this.#tables));
    const spans = this.turns.length === 1
      ? [[0, weights.length]]
      : [this.trainRows, heldRows].map((rows) => [rows[0], rows[0] + rows.length]);
    for (const [start, end] of spans) {
      const block = probabilities.map((own) => own.subarray(start, end));
      score(this.#layouts.map(({ codes }) => codes.subarray(start, end)), block);
      softmax(block);
    }
    let loss = 0;
    for (let index = 0; index < heldRows.length; index++) {
      const row = heldRows[index];
      loss -= weights[row] * Math.log(Math.max(probabilities[ofRow[row]][row], LEAST_PROBABILITY));
    }
    return loss;
  }

  /** A round: a step for each table in turn, carried on by a share of the last round's move. */
  boost(contests: Contests, strideOf: (layout: Layout) => Stride, momentum: number): void {
    contests.clear().enter(this.probabilities, this.trainRows);
    this.#round++;
    this.#layouts.forEach((layout, index) => {
      const table = this.#tables[index];
      const codes = contests.codesAmong(layout.codes);
      const pull = contests.tally(codes, table.slotCount);
      contests.absorb(codes, takeStep(table, layout.axes, pull, strideOf(layout)));

      const [{ sums }, { sums: previous }] = [table, this.#previous[index]];
      for (let at = 0; at < sums.length; at++) {
        const move = sums[at] - previous[at];
        previous[at] = sums[at];
        sums[at] += momentum * move;
      }
    });
  }
}
