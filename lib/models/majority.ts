import { type Dataset, labelsOf } from "../data/dataset.ts";
import type { View } from "../display/view.ts";
import { Labels } from "../likelihoods/tally.ts";
import { Learner, type Training } from "./learner.ts";
import { naiveBayes } from "./naive_bayes.ts";
import { NaiveBayesModel } from "./naive_bayes_model.ts";

class Majority extends Learner {
  prepare(data: Dataset): Training<NaiveBayesModel> {
    const { classes } = data;
    const labels = new Labels(labelsOf(data), classes.length);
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
