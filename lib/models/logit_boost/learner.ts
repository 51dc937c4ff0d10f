/**
 * LogitBoost keeps naive Bayes' form, and learns the tables by boosting on log loss:
 *
 *     score of a class = log prior + Σ table[column's cell] + Σ table[pair's cell]
 *
 * Each round tallies the rows by cell, weighted by how wrong the model still is about them, and
 * moves every cell a little the way that it is pulled. Held-out rows say when to stop.
 *
 * @module
 */
import { LIMITS } from "../../checks/limits.ts";
import { checkOptions, SEED, wholeNumber } from "../../checks/options.ts";
import { compareValues } from "../../data/column.ts";
import { type Dataset, groupsOf, labelsOf } from "../../data/dataset.ts";
import { learnFeature, withMissingCode } from "../../data/learn_feature.ts";
import { describeCall } from "../../display/describe_call.ts";
import { withProgress } from "../../display/progress.ts";
import { Labels } from "../../engine/tallies.ts";
import { Random } from "../../math/random.ts";
import { Learner, type Training } from "../learner.ts";
import { classPriors, logOfPrior } from "../priors.ts";
import { checkSchemaSize, checkSize } from "../saving/size.ts";
import { Binner } from "./binning.ts";
import { Booster } from "./booster.ts";
import { Copies } from "./copies.ts";
import { layoutOf } from "./layout.ts";
import { LogitBoostModel } from "./model.ts";
import { split } from "./splitting.ts";
import { tidy } from "./tidy.ts";

export interface LogitBoostOptions {
  /** The most pairs of columns to give a table. 0 is the purely additive model. */
  pairs?: number;
  /** The most rounds. By default boosting stops when held-out rows stop improving. */
  rounds?: number;
  /** Decides which rows are held out. */
  seed?: number;
}

function prepare(
  data: Dataset,
  given: Float64Array,
  { pairs = Infinity, rounds = Infinity, seed }: LogitBoostOptions,
): Training<LogitBoostModel> {
  const encoded = data.features.map((name) => withMissingCode(learnFeature(data, name), given));
  const cells = encoded.map(({ cells }) => cells);
  const schema = { classes: data.classes, features: encoded.map(({ feature }) => feature) };
  checkSchemaSize(schema);
  const labels = new Labels(labelsOf(data), data.classes.length);
  const groups = groupsOf(data);
  const copies = new Copies(groups ? [...cells, groups] : cells, labels);
  const binner = new Binner(copies.pooled(given), labels.ofRow, labels.classCount, cells.length);
  const axes = encoded.map((each) => binner.axisOf(each));
  checkSize(labels.classCount * axes.reduce((sum, axis) => sum + axis.groups.length, 0));
  // Columns take their turns by name, so that their order in the table does not matter.
  const singles = axes.map((axis, index) => layoutOf([index], [axis], axis.codesOf(cells[index])))
    .sort((a, b) => compareValues(a.axes[0].feature.name, b.axes[0].feature.name));

  return {
    cells,
    fit(weights: Float64Array): LogitBoostModel {
      const classWeights = labels.classWeights(weights);
      const logPriors = classPriors(undefined, data.classes, classWeights).map(logOfPrior);
      const observations = copies.observations(weights, binner.isExact ? singles : undefined);
      const whole = { labels: labels.ofRow, logPriors, singles };
      const plan = split(whole, observations, groups, new Random(seed));
      const { layouts, tables, history } = withProgress(
        "Boosting",
        (report) => new Booster(plan, rounds, report).run(pairs),
      );
      tidy(layouts, tables, plan.problem.weights);
      const placeOf = ({ features }: { features: number[] }): number =>
        features.length === 1 ? features[0] : axes.length;
      const terms = layouts.map(({ features }, index) => ({ features, table: tables[index] }))
        .sort((a, b) => placeOf(a) - placeOf(b));
      return new LogitBoostModel({ schema, classWeights, axes, terms, history });
    },
  };
}

/**
 * Naive Bayes' form, a prior plus tables of evidence, with the tables learned by boosting on log
 * loss. Overlapping columns stop counting twice, and pairs of columns get tables where that pays.
 */
export function logitBoost(options: LogitBoostOptions = {}): Learner<LogitBoostModel> {
  const checked = checkOptions("logitBoost", options, {
    pairs: wholeNumber(0, LIMITS.columns),
    rounds: wholeNumber(1, LIMITS.rounds),
    seed: SEED,
  });
  return new Learner(
    describeCall("logitBoost", checked),
    (data, given) => prepare(data, given, checked),
  );
}
