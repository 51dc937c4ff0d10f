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

export * from "./likelihoods/built_in.ts";
export { defineLikelihood, type LikelihoodDefinition } from "./likelihoods/define.ts";
export type { Likelihood } from "./likelihoods/likelihood.ts";

export { adaBoost, type AdaBoostOptions } from "./models/ada_boost/learner.ts";
export type { AdaBoostModel } from "./models/ada_boost/model.ts";
export type { Costs, Threshold } from "./models/decisions.ts";
export { defineLearner } from "./models/defined/learner.ts";
export type { DefinedModel, FeatureRow, LearnerDefinition } from "./models/defined/model.ts";
export type { Evidence, Explanation } from "./models/explanation.ts";
export type { FitOptions, Learner } from "./models/learner.ts";
export { logitBoost, type LogitBoostOptions } from "./models/logit_boost/learner.ts";
export type { LogitBoostModel } from "./models/logit_boost/model.ts";
export type { Model } from "./models/model.ts";
export type { NaiveBayesOptions } from "./models/naive_bayes/counts.ts";
export { naiveBayes } from "./models/naive_bayes/learner.ts";
export type { NaiveBayesModel } from "./models/naive_bayes/model.ts";
export { type AnyModel, loadModel, type LoadOptions } from "./models/saving/load_model.ts";
export { stump } from "./models/stump/learner.ts";
export type { StumpModel } from "./models/stump/model.ts";
export type { Classification } from "./models/workings.ts";

export { compare, type Comparison, type Difference } from "./evaluate/compare.ts";
export { crossValidate } from "./evaluate/cross_validate.ts";
export { evaluate, type Evaluation } from "./evaluate/evaluate.ts";
export type { CrossValidation } from "./evaluate/fold_results.ts";
export { type FoldOptions, type Split, splits } from "./evaluate/folds.ts";
