import { mean, sampleVariance } from "simple-statistics";
import { fail, positionOf, quote } from "../checks/errors.ts";
import { checkValue, oneOf, recordOf } from "../checks/options.ts";
import type { Dataset } from "../data/dataset.ts";
import { Table } from "../data/table.ts";
import { Displayable } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import { criticalT } from "../math/student_t.ts";
import { classTable } from "../data/class_table.ts";
import { LEARNER, type Learner } from "../models/learner.ts";
import { majority } from "../models/naive_bayes/majority.ts";
import { runPlan } from "./cross_validate.ts";
import type { CrossValidation } from "./fold_results.ts";
import { type FoldOptions, FoldPlan } from "./folds.ts";

export const BASELINE = "Majority class";

const MEASURES = ["accuracy", "balancedAccuracy", "logLoss"] as const;
type Measure = typeof MEASURES[number];

/** A difference in a measure, with its 95% interval. */
export interface Difference {
  mean: number;
  low: number;
  high: number;
  /** "within noise" when the interval holds zero. */
  verdict: "better" | "worse" | "within noise";
}

type Standing = { learner: string; sd: number; auc: number } & Record<Measure, number>;

/** Several learners, and the majority baseline, on the same folds. */
export class Comparison extends Displayable {
  readonly #overlap: number;

  constructor(readonly results: Readonly<Record<string, CrossValidation>>, overlap: number) {
    super();
    this.#overlap = overlap;
  }

  /** A row for each learner. */
  get table(): Table<Standing> {
    const canRank = this.results[BASELINE].byClass().column("rows").filter(Boolean).length > 1;
    return Table.from(
      Object.entries(this.results).map(([learner, result]) => {
        const { accuracy: { mean: accuracy, sd }, logLoss, balancedAccuracy } = result;
        // The baseline ranks no row above another. Pooled, it would rank them by their folds' priors.
        const auc = !canRank ? NaN : learner === BASELINE ? 0.5 : result.auc;
        return { learner, accuracy, sd, logLoss, balancedAccuracy, auc };
      }),
    );
  }

  /** Every fold's accuracy: a row for each fold, and a column for each learner. */
  get folds(): Table {
    const names = Object.keys(this.results);
    const { folds } = this.results[BASELINE];
    return classTable(
      [["repeat", folds.column("repeat")], ["fold", folds.column("fold")]],
      names,
      names.map((name) => this.#byFold(name, "accuracy")),
    );
  }

  /** `first`'s measure less `second`'s, paired fold by fold. */
  difference(first: string, second: string, measure: Measure = "accuracy"): Difference {
    checkValue("difference", "the measure", measure, oneOf(...MEASURES));
    const others = this.#byFold(second, measure);
    const gaps = Array.from(this.#byFold(first, measure), (own, turn) => own - others[turn]);
    // Training sets overlap, so folds are not independent trials. Nadeau and Bengio's correction
    // adds the ratio of test rows to training rows to the usual 1/n.
    const standardError = Math.sqrt(sampleVariance(gaps) * (1 / gaps.length + this.#overlap));
    const reach = criticalT(gaps.length - 1) * standardError;
    const [low, high] = [mean(gaps) - reach, mean(gaps) + reach];
    const isBetter = low > 0 !== (measure === "logLoss");
    const verdict = low <= 0 && high >= 0 ? "within noise" : isBetter ? "better" : "worse";
    return { mean: mean(gaps), low, high, verdict };
  }

  #byFold(name: string, measure: Measure): Float64Array {
    positionOf(name, Object.keys(this.results), "learner");
    return this.results[name].folds.column(measure);
  }

  /** Accuracy hardly notices a rare class, so a verdict says when balanced accuracy differs. */
  #versus(name: string, reference: string): string {
    if (name === reference || name === BASELINE) return "";
    const { mean, high, verdict } = this.difference(name, reference);
    const balanced = this.difference(name, reference, "balancedAccuracy").verdict;
    const points = (share: number): string => Math.abs(100 * share).toFixed(1);
    const but = balanced === verdict || balanced === "within noise"
      ? ""
      : `; ${balanced} if balanced`;
    return `${mean < 0 ? "−" : "+"}${points(mean)} ± ${points(high - mean)}, ${verdict}${but}`;
  }

  protected view(): View {
    const rivals = Object.keys(this.results).filter((name) => name !== BASELINE);
    const references = rivals.length > 1 ? [BASELINE, rivals[0]] : [BASELINE];
    const header = ["learner", "accuracy", "sd", "log loss", "balanced accuracy", "AUC"];
    const rows = this.table.rows().map((row) => [
      ...Object.values(row),
      ...references.map((reference) => this.#versus(row.learner, reference)),
    ]);
    return [
      { header: [...header, ...references.map((reference) => `against ${reference}`)], rows },
      `Over ${this.results[BASELINE].folds.rowCount} folds. Differences are in points of ` +
      "accuracy, with 95% intervals corrected for overlapping folds. Balanced accuracy counts " +
      "every class the same, however rare.",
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
  const { results, overlap } = await runPlan(
    Object.values(all),
    new FoldPlan("compare", data, options),
  );
  const byName = Object.keys(all).map((name, index) => [name, results[index]]);
  return new Comparison(Object.freeze(Object.fromEntries(byName)), overlap);
}
