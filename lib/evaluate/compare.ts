import { mean, sampleVariance } from "simple-statistics";
import { fail, positionOf, quote } from "../checks/errors.ts";
import { checkValue, recordOf } from "../checks/options.ts";
import type { Dataset } from "../data/dataset.ts";
import { Table } from "../data/table.ts";
import { Displayable } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import { criticalT } from "../math/student_t.ts";
import { classTable } from "../models/class_table.ts";
import { LEARNER, type Learner } from "../models/learner.ts";
import { majority } from "../models/majority.ts";
import { runPlan } from "./cross_validate.ts";
import type { CrossValidation } from "./cross_validation.ts";
import { type FoldOptions, FoldPlan } from "./folds.ts";

export const BASELINE = "Majority class";

/** A difference in accuracy, with its 95% interval. */
export interface Difference {
  mean: number;
  low: number;
  high: number;
  /** "within noise" when the interval holds zero. */
  verdict: "better" | "worse" | "within noise";
}

/** Several learners, and the majority baseline, on the same folds. */
export class Comparison extends Displayable {
  /** @internal */
  constructor(readonly results: Readonly<Record<string, CrossValidation>>) {
    super();
  }

  /** A row for each learner: `learner`, `accuracy`, `sd` and `logLoss`. */
  get table(): Table {
    return Table.from(
      Object.entries(this.results).map(([learner, { accuracy, logLoss }]) => (
        { learner, accuracy: accuracy.mean, sd: accuracy.sd, logLoss }
      )),
    );
  }

  /** Every fold's accuracy: a row for each fold, and a column for each learner. */
  get folds(): Table {
    const names = Object.keys(this.results);
    const { folds } = this.results[BASELINE];
    const leading = ["repeat", "fold"].map((name): [string, Float64Array] => [
      name,
      folds.column(name) as Float64Array,
    ]);
    return classTable(leading, names, names.map((name) => this.#accuracies(name)));
  }

  /** How much more accurate `first` is than `second`, paired fold by fold. */
  difference(first: string, second: string): Difference {
    const others = this.#accuracies(second);
    const gaps = Array.from(this.#accuracies(first), (accuracy, turn) => accuracy - others[turn]);
    // Training sets overlap, so folds are not independent trials. Nadeau and Bengio's correction
    // adds the ratio of test rows to training rows to the usual 1/n.
    const overlap = 1 / (this.results[first].foldCount - 1);
    const standardError = Math.sqrt(sampleVariance(gaps) * (1 / gaps.length + overlap));
    const reach = criticalT(gaps.length - 1) * standardError;
    const [low, high] = [mean(gaps) - reach, mean(gaps) + reach];
    const verdict = low > 0 ? "better" : high < 0 ? "worse" : "within noise";
    return { mean: mean(gaps), low, high, verdict };
  }

  #accuracies(name: string): Float64Array {
    positionOf(name, Object.keys(this.results), "learner");
    return this.results[name].folds.column("accuracy") as Float64Array;
  }

  protected view(): View {
    const rivals = Object.keys(this.results).filter((name) => name !== BASELINE);
    const references = rivals.length > 1 ? [BASELINE, rivals[0]] : [BASELINE];
    const points = (share: number): string =>
      `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
    const versus = (name: string, reference: string): string => {
      if (name === reference || name === BASELINE) return "";
      const { mean, high, verdict } = this.difference(name, reference);
      return `${points(mean)} ± ${points(high - mean).slice(1)}, ${verdict}`;
    };
    const header = [
      "learner",
      "accuracy",
      "sd",
      "log loss",
      ...references.map((r) => `against ${r}`),
    ];
    const rows = this.table.rows().map((row) => [
      ...Object.values(row),
      ...references.map((reference) => versus(String(row.learner), reference)),
    ]);
    return [
      { header, rows },
      `Over ${this.results[BASELINE].folds.rowCount} folds. Differences are in points of ` +
      "accuracy, with 95% intervals corrected for overlapping folds.",
    ];
  }
}

/** Cross-validates learners, given by name, on the same folds and beside the majority baseline. */
export async function compare(
  learners: Readonly<Record<string, Learner>>,
  data: Dataset,
  options: FoldOptions = {},
): Promise<Comparison> {
  checkValue("compare", "the first argument", learners, recordOf(LEARNER));
  if (learners instanceof Displayable || Object.keys(learners).length === 0) {
    fail('compare: name at least one learner, like { "Naive Bayes": naiveBayes() }.');
  }
  if (Object.hasOwn(learners, BASELINE)) {
    fail(`compare: ${quote(BASELINE)} is the baseline's name. Give your learner another.`);
  }
  const all = { ...learners, [BASELINE]: majority() };
  const results = await runPlan(Object.values(all), new FoldPlan("compare", data, options));
  const byName = Object.keys(all).map((name, index) => [name, results[index]]);
  return new Comparison(Object.freeze(Object.fromEntries(byName)));
}
