import { mean, sampleStandardDeviation } from "simple-statistics";
import { counted, fail, positionOf, quoteList } from "../checks/errors.ts";
import { checkOptions, wholeNumber } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { numberTable, Table } from "../data/table.ts";
import { Displayable, viewOf } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import { times, total } from "../math/arrays.ts";
import { classTable } from "../models/class_table.ts";
import { cheapestClasses, costMatrix, type Costs } from "../models/costs.ts";
import type { FoldPlan } from "./folds.ts";
import * as metrics from "./metrics.ts";

/** How a learner did on rows that it had not seen. With repeats, each row counts once a repeat. */
export class CrossValidation extends Displayable {
  readonly classes: readonly Value[];
  /** Over the folds; `sd` divides by n − 1. */
  readonly accuracy: Readonly<{ mean: number; sd: number }>;
  /** Natural log, pooled over rows, with probabilities floored at 1e-15. */
  readonly logLoss: number;
  /** A row for each fold: `repeat`, `fold`, `rows`, `accuracy` and `logLoss`. */
  readonly folds: Table;
  /** @internal */
  readonly foldCount: number;
  readonly #heldOut: metrics.HeldOut;
  readonly #turnOfRow: Int32Array;

  /** @internal A turn is one fold of one repeat. */
  constructor(heldOut: metrics.HeldOut, turnOfRow: Int32Array, plan: FoldPlan) {
    super();
    this.classes = heldOut.classes;
    this.foldCount = plan.foldNumbers.length;
    this.#heldOut = heldOut;
    this.#turnOfRow = turnOfRow;
    const [rows, right, loss] = times(3, () => new Float64Array(plan.splitCount));
    turnOfRow.forEach((turn, row) => {
      rows[turn]++;
      right[turn] += +(heldOut.predicted[row] === heldOut.actual[row]);
      loss[turn] += metrics.logLossOf(heldOut, row);
    });
    const accuracy = Array.from(right, (count, turn) => count / rows[turn]);
    this.accuracy = Object.freeze({ mean: mean(accuracy), sd: sampleStandardDeviation(accuracy) });
    this.logLoss = total(loss) / turnOfRow.length;
    this.folds = Table.from({
      repeat: rows.map((_, turn) => Math.floor(turn / this.foldCount) + 1),
      fold: rows.map((_, turn) => plan.foldNumbers[turn % this.foldCount]),
      rows,
      accuracy,
      logLoss: loss.map((sum, turn) => sum / rows[turn]),
    });
  }

  /** Each row's `repeat`, `row` (from 0), `fold`, `actual` and `predicted` label. */
  get predictions(): Table {
    const { actual, predicted } = this.#heldOut;
    const rowCount = actual.length * this.foldCount / this.folds.rowCount;
    const [repeat, fold] = ["repeat", "fold"].map((name) => {
      const ofTurn = this.folds.column(name) as Float64Array;
      return this.#turnOfRow.map((turn) => ofTurn[turn]);
    });
    return Table.from({
      repeat,
      row: actual.map((_, index) => index % rowCount),
      fold,
      actual: Array.from(actual, (label) => this.classes[label]),
      predicted: Array.from(predicted, (label) => this.classes[label]),
    });
  }

  /** A column for each class, for the rows of `predictions`. */
  get probabilities(): Table {
    return numberTable(this.classes.map(String), this.#heldOut.probabilities);
  }

  /** A row for each actual class, and a column for each predicted one. */
  confusion(): Table {
    const counts = metrics.confusionCounts(this.#heldOut);
    return classTable([["actual", this.classes]], this.classes, counts);
  }

  /** `precision`, `recall`, `f1` and `rows` for each class. */
  byClass(): Table {
    return metrics.scoresByClass(this.#heldOut);
  }

  /** The ROC curve of one class against the rest, and the area under it. */
  roc(positive?: Value): { curve: Table; area: number } {
    return metrics.rocCurve(this.#heldOut, this.#positionOf(positive));
  }

  /** How often a class was the right one, against the probability that it was given. */
  calibration(positive?: Value, options: { bins?: number } = {}): Table {
    const { bins = 10 } = checkOptions("calibration", options, { bins: wholeNumber(1, 1000) });
    return metrics.calibrationCurve(this.#heldOut, this.#positionOf(positive), bins);
  }

  /** The mean cost a row: of the `predicted` labels, or of those that `decide` would choose. */
  cost(costs: Costs): { predicted: number; decided: number } {
    const { actual, predicted, probabilities } = this.#heldOut;
    const matrix = costMatrix(costs, this.classes);
    const decided = new Int32Array(actual.length);
    cheapestClasses(probabilities, matrix, decided);
    const meanCost = (answers: Int32Array): number =>
      answers.reduce((sum, answer, row) => sum + matrix[actual[row]][answer], 0) / answers.length;
    return { predicted: meanCost(predicted), decided: meanCost(decided) };
  }

  #positionOf(positive: Value | undefined): number {
    if (positive !== undefined) return positionOf(`${positive}`, this.classes.map(String), "class");
    if (this.classes.length === 2) return 1;
    fail(`Say which class is the positive one: ${quoteList(this.classes)}.`);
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
