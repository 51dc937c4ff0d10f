import { fail, quote } from "../../checks/errors.ts";
import { LIMITS } from "../../checks/limits.ts";
import { checkOptions, SEED, wholeNumber } from "../../checks/options.ts";
import { compareValues } from "../../data/column.ts";
import { type Dataset, kindOf, labelsOf } from "../../data/dataset.ts";
import { learnFeature } from "../../data/learn_feature.ts";
import { describeCall } from "../../display/describe_call.ts";
import { Labels } from "../../engine/tallies.ts";
import { Random } from "../../math/random.ts";
import { Learner, type Training } from "../learner.ts";
import { checkSchemaSize } from "../saving/size.ts";
import { classPriors, logOfPrior } from "../priors.ts";
import { categoryAxis, numberAxis } from "./axis.ts";
import { Booster } from "./booster.ts";
import { LogitBoostModel } from "./model.ts";

export interface LogitBoostOptions {
  /** The most pairs of columns to give a table. 0 is the purely additive model. */
  pairs?: number;
  /** The most rounds. By default boosting stops when held-out rows stop improving. */
  rounds?: number;
  /** Decides which rows are held out. */
  seed?: number;
}

function prepare(data: Dataset, options: LogitBoostOptions): Training<LogitBoostModel> {
  const encoded = data.features.map((name) => {
    if (kindOf(data, name) !== "text") return learnFeature(data, name);
    fail(`logitBoost cannot use the text column ${quote(name)}. Ignore it, or use naiveBayes().`);
  });
  const schema = { classes: data.classes, features: encoded.map(({ feature }) => feature) };
  checkSchemaSize(schema);
  const axes = encoded.map(({ feature, cells }) =>
    cells instanceof Float64Array
      ? numberAxis(cells)
      : categoryAxis(cells as Int32Array, feature.categories.length)
  );
  // Columns take their turns by name, so that their order in the table does not matter.
  const singles = axes.map((axis, index) => (
    { features: [index], axes: [axis], codes: axis.codesOf(encoded[index].cells) }
  )).sort((a, b) => compareValues(data.features[a.features[0]], data.features[b.features[0]]));
  const labels = new Labels(labelsOf(data), data.classes.length);
  const { pairs = Infinity, rounds = Infinity, seed } = options;

  return {
    cells: encoded.map(({ cells }) => cells),
    fit(weights: Float64Array): LogitBoostModel {
      const classWeights = labels.classWeights(weights);
      const logPriors = classPriors(undefined, data.classes, classWeights).map(logOfPrior);
      const booster = new Booster(
        { labels, weights, logPriors, singles },
        new Random(seed),
        rounds,
      );
      const { layouts, tables, history } = booster.run(pairs);
      const placeOf = ({ features }: { features: number[] }): number =>
        features.length === 1 ? features[0] : axes.length;
      const terms = layouts.map(({ features }, index) => ({ features, table: tables[index] }))
        .sort((a, b) => placeOf(a) - placeOf(b));
      return new LogitBoostModel(schema, classWeights, axes, terms, history);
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
  return new Learner(describeCall("logitBoost", checked), (data) => prepare(data, checked));
}
