import { internal } from "../checks/internal.ts";
import type { Value } from "../data/column.ts";
import type { Dataset } from "../data/dataset.ts";
import { pickWinners, softmax } from "../math/softmax.ts";
import type { Model } from "../models/model.ts";
import { blocksOf } from "../models/workings.ts";

/** Answers for rows that the model had not seen. Classes are positions in `classes`. */
export interface HeldOut {
  classes: readonly Value[];
  actual: Int32Array;
  weights: Float64Array;
  predicted: Int32Array;
  /** One array for each class. */
  probabilities: Float64Array[];
}

export function unanswered(
  classes: readonly Value[],
  actual: Int32Array,
  weights: Float64Array,
): HeldOut {
  const probabilities = classes.map(() => new Float64Array(actual.length));
  return { classes, actual, weights, predicted: new Int32Array(actual.length), probabilities };
}

/**
 * Writes a model's answers for `test` at `places`, or else in order. `classPlaces` says where the
 * model's classes are among all of them. The others keep probability 0.
 */
export function record(
  { predicted, probabilities }: HeldOut,
  model: Model,
  classPlaces: number[],
  test: Dataset,
  places?: Int32Array,
): void {
  const { schema, score } = model[internal];
  blocksOf(schema, test, places !== undefined).forEach((cells, scores, start) => {
    const winners = new Int32Array(scores[0].length);
    score(cells, scores);
    pickWinners(scores, winners);
    softmax(scores);
    for (let index = 0; index < winners.length; index++) {
      const at = places ? places[start + index] : start + index;
      predicted[at] = classPlaces[winners[index]];
      for (let label = 0; label < classPlaces.length; label++) {
        probabilities[classPlaces[label]][at] = scores[label][index];
      }
    }
  });
}
