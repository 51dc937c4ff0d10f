import { labelsOf } from "../../data/dataset.ts";
import { Labels } from "../../engine/tallies.ts";
import { Learner } from "../learner.ts";
import { recipeFor } from "./learner.ts";
import { NaiveBayesModel } from "./model.ts";

/** The baseline: naive Bayes with no columns, which always answers with the largest class. */
export function majority(): Learner {
  return new Learner("majority()", (data) => {
    const labels = new Labels(labelsOf(data), data.classes.length);
    const noColumns = { classes: data.classes, features: [], likelihoods: [], tallies: [] };
    return {
      cells: [],
      fit: (weights) =>
        new NaiveBayesModel(recipeFor({}), {
          ...noColumns,
          classWeights: labels.classWeights(weights),
        }),
    };
  });
}
