import type { Cells } from "../data/features.ts";
import { pickWinners, type Scores } from "../math/softmax.ts";
import { forEachBlock, sliceCells } from "./blocks.ts";
import type { Labels } from "./tallies.ts";

/** Puts the same rows to one model after another. Everything is set up once, for all of them. */
export class Examiner {
  /** The class that the latest model gave each row. */
  readonly answers: Int32Array;
  /** 1 for each row that it got wrong. */
  readonly isWrong: Uint8Array;
  readonly #blocks: { cells: Cells[]; scores: Scores; answers: Int32Array }[] = [];
  readonly #labels: Int32Array;

  constructor(columns: readonly Cells[], { ofRow, classCount }: Labels) {
    this.#labels = ofRow;
    this.answers = new Int32Array(ofRow.length);
    this.isWrong = new Uint8Array(ofRow.length);
    forEachBlock(ofRow.length, classCount, columns.length, (start, end, scores) => {
      const cells = columns.map((column) => sliceCells(column, start, end));
      this.#blocks.push({ cells, scores, answers: this.answers.subarray(start, end) });
    });
  }

  /** The weight of the rows that a model gets wrong. */
  examine(score: (cells: Cells[], scores: Scores) => void, weights: Float64Array): number {
    for (const { cells, scores, answers } of this.#blocks) {
      score(cells, scores);
      pickWinners(scores, answers);
    }
    const [answers, isWrong, labels] = [this.answers, this.isWrong, this.#labels];
    let wrongWeight = 0;
    for (let row = 0; row < isWrong.length; row++) {
      isWrong[row] = +(answers[row] !== labels[row]);
      wrongWeight += isWrong[row] * weights[row];
    }
    return wrongWeight;
  }
}
