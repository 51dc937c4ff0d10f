import { mean } from "simple-statistics";
import { fail } from "../checks/errors.ts";
import { checkOptions, numberFrom, wholeNumber } from "../checks/options.ts";
import { classTable } from "../data/class_table.ts";
import type { Value } from "../data/column.ts";
import { numberTable, Table } from "../data/table.ts";
import { Displayable } from "../display/displayable.ts";
import { formatPercent } from "../display/view.ts";
import { total } from "../math/arrays.ts";
import { byCost, byThreshold, type Chooser, costMatrix, type Costs } from "../models/decisions.ts";
import { positiveOf, type Threshold } from "../models/decisions.ts";
import { calibrationCurve, type CalibrationPoint, precisionCurve } from "./curves.ts";
import { type PrecisionPoint, rocCurve, type RocPoint } from "./curves.ts";
import type { HeldOut } from "./held_out.ts";
import { type ClassMeasures, confusionCounts, measuresByClass, measuresOf } from "./metrics.ts";

/** One class against the rest. */
export interface Curve<Point extends object> {
  positive: Value;
  curve: Table<Point>;
  area: number;
}

/** How answers for unseen rows turned out: what an evaluation and a cross-validation share. */
export abstract class Assessment extends Displayable {
  readonly classes: readonly Value[];
  /** Natural log, pooled over rows, with probabilities floored at 1e-15. */
  readonly logLoss: number;
  /** The mean recall of the classes that have rows. */
  readonly balancedAccuracy: number;
  abstract readonly accuracy: Readonly<{ mean: number }>;
  readonly #heldOut: HeldOut;
  #counts: Float64Array[] | undefined;
  #auc: number | undefined;

  constructor(heldOut: HeldOut) {
    super();
    this.classes = Object.freeze(heldOut.classes);
    this.#heldOut = heldOut;
    [{ logLoss: this.logLoss, balancedAccuracy: this.balancedAccuracy }] = measuresOf(heldOut);
  }

  /** The same rows and probabilities, with other predicted labels. */
  protected abstract relabelled(heldOut: HeldOut): this;

  get #confusion(): Float64Array[] {
    return this.#counts ??= confusionCounts(this.#heldOut);
  }

  /** The area under the ROC curve; with more classes, the mean over those that have rows. */
  get auc(): number {
    const present = measuresByClass(this.classes, this.#confusion).flatMap(({ rows }, label) =>
      rows > 0 ? label : []
    );
    const labels = this.classes.length === 2 ? [1] : present;
    return this.#auc ??= mean(labels.map((label) => rocCurve(this.#heldOut, label).area));
  }

  /** A column for each class, for the rows of `predictions`. */
  get probabilities(): Table<Record<string, number>> {
    return numberTable(this.classes.map(String), this.#heldOut.probabilities);
  }

  /** A row for each actual class, and a column for each predicted one. */
  confusion(): Table {
    return classTable([["actual", this.classes]], this.classes, this.#confusion);
  }

  byClass(): Table<ClassMeasures> {
    return Table.from(measuresByClass(this.classes, this.#confusion));
  }

  /** The ROC curve, with a point for each different probability, and the area under it. */
  roc(positive?: Value): Curve<RocPoint> {
    const label = positiveOf(this.classes, positive);
    const { points, area } = rocCurve(this.#heldOut, label);
    return { positive: this.classes[label], curve: Table.from(points), area };
  }

  /** Precision and recall at each different probability. The area is average precision. */
  precisionRecall(positive?: Value): Curve<PrecisionPoint> {
    const label = positiveOf(this.classes, positive);
    const { points, area } = precisionCurve(this.#heldOut, label);
    return { positive: this.classes[label], curve: Table.from(points), area };
  }

  /** The threshold that reaches the wanted precision or recall with the most of the other. */
  thresholdFor(wanted: { precision?: number; recall?: number }, positive?: Value): PrecisionPoint {
    const share = numberFrom(0, 1);
    const given = checkOptions("thresholdFor", wanted, { precision: share, recall: share });
    if (Object.keys(given).length !== 1) {
      fail("thresholdFor: give one of precision and recall, like { recall: 0.9 }.");
    }
    const [fixed, other] = "recall" in given
      ? ["recall", "precision"] as const
      : ["precision", "recall"] as const;
    const { points } = precisionCurve(this.#heldOut, positiveOf(this.classes, positive));
    let best = -1;
    points[fixed].forEach((reached, at) => {
      if (reached >= given[fixed]! && !(points[other][at] <= points[other][best])) best = at;
    });
    if (best < 0) {
      const most = points.precision.reduce((a, b) => Math.max(a, b));
      fail(
        `thresholdFor: no threshold has a precision above ${formatPercent(most)}. Ask for less.`,
      );
    }
    const { threshold, precision, recall } = points;
    return { threshold: threshold[best], precision: precision[best], recall: recall[best] };
  }

  /** The result if the labels had been predicted at this threshold. */
  at(options: Threshold): this {
    const predicted = this.#choices(byThreshold("at", options, this.classes));
    return this.relabelled({ ...this.#heldOut, predicted });
  }

  /** How often a class was the right one, against the probability that it was given. */
  calibration(positive?: Value, options: { bins?: number } = {}): Table<CalibrationPoint> {
    const { bins = 10 } = checkOptions("calibration", options, { bins: wholeNumber(1, 1000) });
    return Table.from(calibrationCurve(this.#heldOut, positiveOf(this.classes, positive), bins));
  }

  /** The mean cost a row: of the `predicted` labels, or of those that `decide` would choose. */
  cost(costs: Costs): { predicted: number; decided: number } {
    const { actual, predicted, weights } = this.#heldOut;
    const matrix = costMatrix(costs, this.classes);
    const meanCost = (answers: Int32Array): number =>
      total(weights.map((weight, row) => weight * matrix[actual[row]][answers[row]])) /
      total(weights);
    const decided = this.#choices(byCost(costs, this.classes));
    return { predicted: meanCost(predicted), decided: meanCost(decided) };
  }

  #choices(choose: Chooser): Int32Array {
    const choices = new Int32Array(this.#heldOut.actual.length);
    choose(this.#heldOut.probabilities, choices);
    return choices;
  }

  protected labelColumns(): { actual: Value[]; predicted: Value[] } {
    const named = (labels: Int32Array): Value[] => Array.from(labels, (at) => this.classes[at]);
    return { actual: named(this.#heldOut.actual), predicted: named(this.#heldOut.predicted) };
  }
}
