// Makes a learner of a reader's two functions.
import { checkDefinition, guarded, plainJson } from "../../checks/definitions.ts";
import { labelsOf } from "../../data/dataset.ts";
import { learnFeature, plainKindOf } from "../../data/learn_feature.ts";
import { times } from "../../math/arrays.ts";
import type { Learner } from "../learner.ts";
import { DefinedLearner, DefinedModel, type LearnerDefinition, rowsOf } from "./model.ts";

/**
 * A learner of your own, for wherever a built-in one goes.
 *
 * ```ts
 * import { compare, defineLearner } from "bayesboost";
 * import { tennis } from "bayesboost/datasets";
 *
 * const lastSeen = defineLearner({
 *   name: "lastSeen",
 *   fit: (rows, labels) => Object.fromEntries(rows.map((row, at) => [row.Outlook, labels[at]])),
 *   predict: (row, labelFor) => labelFor[row.Outlook] ?? { Yes: 0.5, No: 0.5 },
 * });
 * await compare({ lastSeen }, tennis(), { folds: 7 });
 * ```
 */
export function defineLearner<Fitted>(
  definition: LearnerDefinition<Fitted>,
): Learner<DefinedModel<Fitted>> {
  const own = checkDefinition("defineLearner", definition, ["fit", "predict"]);
  const who = `${own.name}: fit`;
  return new DefinedLearner(own, (data) => {
    const encoded = data.features.map((name) => learnFeature(data, name, plainKindOf(data, name)));
    const schema = { classes: data.classes, features: encoded.map(({ feature }) => feature) };
    const cells = encoded.map(({ cells }) => cells);
    const [rows, labels] = [rowsOf(schema, cells), labelsOf(data)];
    return {
      cells,
      fit(weights) {
        const kept = times(rows.length, (row) => row).filter((row) => weights[row] > 0);
        const fitted = guarded(who, () =>
          own.fit(
            kept.map((row) => rows[row]),
            kept.map((row) => data.classes[labels[row]]),
            kept.map((row) => weights[row]),
          ));
        return new DefinedModel(own, schema, plainJson(who, fitted));
      },
    };
  });
}
