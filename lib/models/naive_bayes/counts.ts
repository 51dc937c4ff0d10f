import type { Value } from "../../data/column.ts";
import type { Dataset } from "../../data/dataset.ts";
import type { Feature } from "../../data/features.ts";
import type { Likelihood } from "../../likelihoods/likelihood.ts";
import type { Training } from "../learner.ts";
import type { Priors } from "../priors.ts";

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

/** All that naive Bayes keeps of its training rows. The lists have an entry for each feature. */
export interface Counts {
  classes: readonly Value[];
  classWeights: Float64Array;
  features: readonly Feature[];
  likelihoods: readonly Likelihood[];
  tallies: readonly unknown[];
}

/** How a model was made, so that it can count more rows in the same way. */
export interface Recipe {
  options: NaiveBayesOptions;
  /** `settled` names the features that already have their likelihood. */
  counter(
    data: Dataset,
    weights: Float64Array,
    settled?: Map<string, Likelihood>,
  ): Training<Counts>;
}
