import { columnsOf } from "../data/table.ts";
import { positionOf } from "../checks/errors.ts";
import { checkOptions, recordOf } from "../checks/options.ts";
import { type Dataset, kindOf, labelsOf } from "../data/dataset.ts";
import type { View } from "../display/view.ts";
import { categorical, IMAGINED_ROWS } from "../likelihoods/categorical.ts";
import { gaussian } from "../likelihoods/gaussian.ts";
import { describeCall, LIKELIHOOD, type Likelihood } from "../likelihoods/likelihood.ts";
import { Labels } from "../likelihoods/tally.ts";
import { words } from "../likelihoods/words.ts";
import { checkedWeights, type FitOptions, Learner, type Training } from "./learner.ts";
import { checkModelSize } from "./model.ts";
import { NaiveBayesModel } from "./naive_bayes_model.ts";
import { copyPriors, PRIORS, type Priors } from "./priors.ts";

export interface NaiveBayesOptions {
  /** The m-estimate's imagined rows, for category columns. Default: Laplace's rule. */
  m?: number;
  /** The classes' probabilities before any evidence. Default: their weighted frequencies. */
  priors?: Priors;
  /** The likelihood for number columns. Default: `gaussian()`. */
  numeric?: Likelihood;
  /** Likelihoods for particular columns, by name. */
  columns?: Readonly<Record<string, Likelihood>>;
}

export class NaiveBayes extends Learner<NaiveBayesModel> {
  /** @internal */
  constructor(readonly options: Readonly<NaiveBayesOptions>) {
    super();
  }

  /** Like `fit`, for the first piece of the data or one shard of it: one class is enough. */
  start(data: Dataset, options: FitOptions = {}): NaiveBayesModel {
    const weights = checkedWeights("start", data, options);
    return this.prepare(data).fit(weights);
  }

  /** @internal `settled` names features that already have their likelihood. */
  prepare(data: Dataset, settled?: Map<string, Likelihood>): Training<NaiveBayesModel> {
    const { m, numeric = gaussian(), columns = {} } = this.options;
    for (const name of Object.keys(columns)) positionOf(name, data.features, "feature");
    const byKind = { number: numeric, category: categorical({ m }), text: words() };
    const likelihoods = data.features.map((name) =>
      settled?.get(name) ??
        (Object.hasOwn(columns, name) ? columns[name] : byKind[kindOf(data, name)])
    );
    const encoded = columnsOf(data, data.features).map((column, index) =>
      likelihoods[index].encode(data.features[index], column)
    );
    const schema = { classes: data.classes, features: encoded.map(({ feature }) => feature) };
    checkModelSize(schema);

    const labels = new Labels(labelsOf(data), data.classes.length);
    const talliers = encoded.map(({ feature, cells }, index) =>
      likelihoods[index].tallier(feature, cells, labels)
    );
    return {
      cells: encoded.map(({ cells }) => cells),
      fit: (weights) => {
        const columns = talliers.map((tally, index) => ({
          likelihood: likelihoods[index],
          tally: tally(weights),
        }));
        return new NaiveBayesModel(this, schema, labels.classWeights(weights), columns);
      },
    };
  }

  protected view(): View {
    return [describeCall("naiveBayes", this.options)];
  }
}

/**
 * Naive Bayes, with a likelihood for each column.
 *
 * ```ts
 * import { naiveBayes } from "bayesboost";
 * import { tennis } from "bayesboost/datasets";
 *
 * const model = naiveBayes().fit(tennis());
 * model.classify({ Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" });
 * ```
 */
export function naiveBayes(options: NaiveBayesOptions = {}): NaiveBayes {
  const checked = checkOptions("naiveBayes", options, {
    m: IMAGINED_ROWS,
    priors: PRIORS,
    numeric: LIKELIHOOD,
    columns: recordOf(LIKELIHOOD),
  });
  if (checked.priors) checked.priors = copyPriors(checked.priors);
  if (checked.columns) checked.columns = Object.freeze({ ...checked.columns });
  return new NaiveBayes(Object.freeze(checked));
}
