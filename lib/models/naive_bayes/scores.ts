/**
 * Bayes' rule in logarithms. A class's score is its log prior plus the sum of its log-likelihoods:
 *
 *     score = log P(class) + Σ log P(value | class)
 *
 * ```ts
 * import { naiveBayes } from "bayesboost";
 * import { tennis } from "bayesboost/datasets";
 *
 * const model = naiveBayes({ m: 0 }).fit(tennis());
 * model.explain({ Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" });
 * ```
 *
 * @module
 */
import { internal } from "../../checks/internal.ts";
import type { Sum } from "../../engine/scorer.ts";
import { classPriors, logOfPrior, type Priors } from "../priors.ts";
import type { Counts } from "./counts.ts";

/** Each class's score: the log prior plus the sum of the log-likelihoods. */
export function scoresOf(counts: Counts, givenPriors?: Priors): Sum[] {
  const { classes, classWeights, features, likelihoods, tallies } = counts;
  const logLikelihoods = likelihoods.map((likelihood, column) =>
    likelihood[internal].estimate(tallies[column], features[column])
  );
  return classPriors(givenPriors, classes, classWeights).map((prior, label) => ({
    start: logOfPrior(prior),
    plus: logLikelihoods.map((byClass) => byClass[label]),
  }));
}
