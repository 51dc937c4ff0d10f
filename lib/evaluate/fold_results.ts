import { mean, sampleStandardDeviation } from "simple-statistics";
import { counted } from "../checks/errors.ts";
import type { Value } from "../data/column.ts";
import { Table } from "../data/table.ts";
import { viewOf } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import { Assessment } from "./assessment.ts";
import type { HeldOut } from "./held_out.ts";
import { type Measures, measuresOf } from "./metrics.ts";

type Turn = { repeat: number; fold: number };

/** Where each answer came from. A turn is one fold of one repeat. */
export interface Origins {
  turns: Turn[];
  turnOfAnswer: Int32Array;
  /** The rows that each repeat tests, in order. */
  testedRows: Int32Array;
}

/** How a learner did on rows that it had not seen. With repeats, each row counts once a repeat. */
export class CrossValidation extends Assessment {
  /** Over the folds; `sd` divides by n − 1. */
  readonly accuracy: Readonly<{ mean: number; sd: number }>;
  /** A row for each fold. */
  readonly folds: Table<Turn & Measures>;
  readonly #origins: Origins;

  constructor(heldOut: HeldOut, origins: Origins) {
    super(heldOut);
    const { turns, turnOfAnswer } = this.#origins = origins;
    const measures = measuresOf(heldOut, turnOfAnswer, turns.length);
    const accuracies = measures.map(({ accuracy }) => accuracy);
    this.accuracy = Object.freeze({
      mean: mean(accuracies),
      sd: sampleStandardDeviation(accuracies),
    });
    this.folds = Table.from(turns.map((turn, at) => ({ ...turn, ...measures[at] })));
  }

  /** Each tested `row` (from 0), with its `actual` and `predicted` label. */
  get predictions(): Table<Turn & { row: number; actual: Value; predicted: Value }> {
    const { turns, turnOfAnswer, testedRows } = this.#origins;
    return Table.from({
      repeat: turnOfAnswer.map((turn) => turns[turn].repeat),
      row: turnOfAnswer.map((_, at) => testedRows[at % testedRows.length]),
      fold: turnOfAnswer.map((turn) => turns[turn].fold),
      ...this.labelColumns(),
    });
  }

  protected relabelled(heldOut: HeldOut): this {
    return new CrossValidation(heldOut, this.#origins) as this;
  }

  protected view(): View {
    const { mean, sd } = this.accuracy;
    return [
      `Accuracy ${mean.toFixed(4)}, with standard deviation ${sd.toFixed(4)} over ` +
      `${counted(this.folds.rowCount, "fold")}. Log loss ${this.logLoss.toFixed(4)}.`,
      ...viewOf(this.folds),
    ];
  }
}
