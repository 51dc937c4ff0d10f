/**
 * Naive Bayes and boosting. Figures are in `bayesboost/plot`, and data in `bayesboost/datasets`.
 *
 * @module
 */
export { BayesBoostError } from "./checks/errors.ts";
export { LIMITS } from "./checks/limits.ts";

export type { Value } from "./data/column.ts";
export { type Dataset, dataset, type DatasetOptions } from "./data/dataset.ts";
export type { ReadOptions } from "./files/options.ts";
export { readChunks, readTable } from "./files/read_table.ts";
export { show } from "./data/show.ts";
export type { Row } from "./data/source.ts";
export { type Splitter, splitWords } from "./data/split_words.ts";
export { type Source, Table } from "./data/table.ts";

export { binned, type BinnedOptions } from "./likelihoods/binned.ts";
export { categorical, type CategoricalOptions } from "./likelihoods/categorical.ts";
export { gaussian, type GaussianOptions } from "./likelihoods/gaussian.ts";
export { kernel, type KernelOptions } from "./likelihoods/kernel.ts";
export type { Likelihood } from "./likelihoods/likelihood.ts";
export { poisson, type PoissonOptions } from "./likelihoods/poisson.ts";
export { words, type WordsOptions } from "./likelihoods/words.ts";

export { adaBoost, type AdaBoostOptions } from "./models/ada_boost.ts";
export type { AdaBoostModel } from "./models/ada_boost_model.ts";
export type { Costs } from "./models/costs.ts";
export type { Evidence, Explanation } from "./models/explanation.ts";
export type { FitOptions, Learner } from "./models/learner.ts";
export { type AnyModel, loadModel, type LoadOptions } from "./models/load_model.ts";
export { logitBoost, type LogitBoostOptions } from "./models/logit_boost/learner.ts";
export type { LogitBoostModel } from "./models/logit_boost/model.ts";
export type { Classification, Model } from "./models/model.ts";
export { naiveBayes, type NaiveBayesOptions } from "./models/naive_bayes.ts";
export type { NaiveBayesModel } from "./models/naive_bayes_model.ts";

export { compare, type Comparison, type Difference } from "./evaluate/compare.ts";
export { crossValidate } from "./evaluate/cross_validate.ts";
export type { CrossValidation } from "./evaluate/cross_validation.ts";
export { type FoldOptions, type Split, splits } from "./evaluate/folds.ts";
