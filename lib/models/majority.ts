import type { Dataset } from "../data/dataset.ts";
import type { View } from "../display/view.ts";
import { Labels } from "../likelihoods/tally.ts";
import { Learner, type Training } from "./learner.ts";
import { naiveBayes } from "./naive_bayes.ts";
import { NaiveBayesModel } from "./naive_bayes_model.ts";

class Majority extends Learner {
  prepare({ classes, labels: ofRow }: Dataset): Training<NaiveBayesModel> {
    const labels = new Labels(ofRow, classes.length);
    const schema = { classes, features: [] };
    return {
      cells: [],
      fit: (weights) => new NaiveBayesModel(naiveBayes(), schema, labels.classWeights(weights), []),
    };
  }

  protected view(): View {
    return ["majority()"];
  }
}

/** The baseline: naive Bayes with no columns, which always answers with the largest class. */
export function majority(): Learner {
  return new Majority();
}
