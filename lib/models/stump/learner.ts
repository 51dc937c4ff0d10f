// A stump asks one question of one column: the one that leaves the least Gini impurity, 1 − Σ p²,
// averaged over its branches by weight.
import { checkOptions } from "../../checks/options.ts";
import { fail } from "../../checks/errors.ts";
import { compareValues } from "../../data/column.ts";
import { kindOf, labelsOf } from "../../data/dataset.ts";
import { learnFeature, withMissingCode } from "../../data/learn_feature.ts";
import { categoryFinder, CLEARLY, cutFinder } from "../../engine/gini.ts";
import { Labels, tallyCodes } from "../../engine/tallies.ts";
import { Learner } from "../learner.ts";
import { checkSchemaSize } from "../saving/size.ts";
import { StumpModel } from "./model.ts";
import { BRANCH_COUNT, branchesOf } from "./split.ts";

/** A decision tree with one split: AdaBoost's classic base. It passes over text columns. */
export function stump(options: Record<string, never> = {}): Learner<StumpModel> {
  checkOptions("stump", options, {});
  return new Learner("stump()", (data, given) => {
    const names = data.features.filter((name) => kindOf(data, name) !== "text");
    if (names.length === 0) {
      fail("A stump cannot split text, and there is no other column. Use naiveBayes().");
    }
    const plain = names.map((name) => learnFeature(data, name));
    const encoded = plain.map((column) => withMissingCode(column, given));
    const schema = { classes: data.classes, features: encoded.map(({ feature }) => feature) };
    checkSchemaSize(schema);
    const labels = new Labels(labelsOf(data), data.classes.length);
    // Columns take their turns by name, so that their order in the table decides no tie.
    const finders = plain.map(({ feature: { name, categories }, cells }, feature) => ({
      name,
      feature,
      find: cells instanceof Float64Array
        ? cutFinder(cells, labels)
        : categoryFinder(cells as Int32Array, categories.length + 1, labels),
    })).sort((a, b) => compareValues(a.name, b.name));
    const room = new Int32Array(data.rowCount);

    return {
      cells: encoded.map(({ cells }) => cells),
      fit(weights) {
        const classWeights = labels.classWeights(weights);
        const { feature, at } = finders
          .map(({ feature, find }) => ({ feature, ...find(weights, classWeights) }))
          .reduce((best, next) => next.purity > best.purity * CLEARLY ? next : best);
        const branches = branchesOf(encoded[feature].cells, schema.features[feature], at, room);
        const counts = tallyCodes(branches, BRANCH_COUNT, labels, weights);
        return new StumpModel(schema, { feature, at, counts });
      },
    };
  });
}
