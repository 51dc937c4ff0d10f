/**
 * Training naive Bayes is counting. The prior is each class's share of the rows, and each column is
 * tallied by its own likelihood, with no regard to the others. That is the naive assumption:
 *
 *     P(row | class) = P(first value | class) × P(second value | class) × …
 *
 * ```ts
 * import { naiveBayes } from "bayesboost";
 * import { tennis } from "bayesboost/datasets";
 *
 * naiveBayes().fit(tennis()).counts("Outlook");
 * ```
 *
 * @module
 */
import { positionOf } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { checkOptions, IMAGINED_ROWS, recordOf } from "../../checks/options.ts";
import { type Dataset, kindOf, labelsOf } from "../../data/dataset.ts";
import { learnFeature, plainKindOf } from "../../data/learn_feature.ts";
import { describeCall } from "../../display/describe_call.ts";
import { Labels } from "../../engine/tallies.ts";
import { categorical } from "../../likelihoods/categorical.ts";
import { gaussian } from "../../likelihoods/gaussian.ts";
import { LIKELIHOOD, type Likelihood } from "../../likelihoods/likelihood.ts";
import { words } from "../../likelihoods/words.ts";
import { checkedWeights, type FitOptions, Learner, type Training } from "../learner.ts";
import { PRIORS } from "../priors.ts";
import { checkSchemaSize } from "../saving/size.ts";
import type { Counts, NaiveBayesOptions, Recipe } from "./counts.ts";
import { NaiveBayesModel } from "./model.ts";

/** Encodes each column once, and returns what counts the rows under any weights. */
function counter(data: Dataset, given: Float64Array, likelihoods: Likelihood[]): Training<Counts> {
  const { classes } = data;
  const encoded = data.features.map((name, at) => {
    const { reads = plainKindOf(data, name), split } = likelihoods[at][internal];
    return learnFeature(data, name, reads, split);
  });
  const features = encoded.map(({ feature }) => feature);
  checkSchemaSize({ classes, features });

  const labels = new Labels(labelsOf(data), classes.length);
  const talliers = likelihoods.map((likelihood, at) =>
    likelihood[internal].tallier({ ...encoded[at], labels, weights: given })
  );
  return {
    cells: encoded.map(({ cells }) => cells),
    fit(weights) {
      const tallies = talliers.map((tally) => tally(weights));
      return {
        classes,
        classWeights: labels.classWeights(weights),
        features,
        likelihoods,
        tallies,
      };
    },
  };
}

/** Gives each column the likelihood named for it, or else the one for its kind. */
export function recipeFor(options: NaiveBayesOptions): Recipe {
  const { m, numeric = gaussian(), columns = {} } = options;
  const byName = new Map(Object.entries(columns));
  const byKind = { number: numeric, category: categorical({ m }), text: words() };
  return {
    options,
    counter(data, weights, settled) {
      for (const name of byName.keys()) positionOf(name, data.features, "feature");
      const likelihoods = data.features.map((name) =>
        settled?.get(name) ?? byName.get(name) ?? byKind[kindOf(data, name)]
      );
      return counter(data, weights, likelihoods);
    },
  };
}

export class NaiveBayes extends Learner<NaiveBayesModel> {
  constructor(recipe: Recipe) {
    super(describeCall("naiveBayes", recipe.options), (data, given) => {
      const { cells, fit } = recipe.counter(data, given);
      return { cells, fit: (weights) => new NaiveBayesModel(recipe, fit(weights)) };
    });
  }

  /** Like `fit`, for the first piece of the data or one shard of it: one class is enough. */
  start(data: Dataset, options: FitOptions = {}): NaiveBayesModel {
    const weights = checkedWeights("start", data, options);
    return this[internal].prepare(data, weights).fit(weights);
  }
}

/** Naive Bayes, with a likelihood for each column. */
export function naiveBayes(options: NaiveBayesOptions = {}): NaiveBayes {
  const rules = {
    m: IMAGINED_ROWS,
    priors: PRIORS,
    numeric: LIKELIHOOD,
    columns: recordOf(LIKELIHOOD),
  };
  return new NaiveBayes(recipeFor(checkOptions("naiveBayes", options, rules)));
}
