import { fail, quote } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, isList, type Rule, rule } from "../checks/options.ts";
import { checkDataset, type Dataset, perRow } from "../data/dataset.ts";
import type { Cells } from "../data/features.ts";
import { Displayable } from "../display/displayable.ts";
import type { View } from "../display/view.ts";
import { total } from "../math/arrays.ts";
import type { Model } from "./model.ts";
import { savedFile } from "./saving/format.ts";
import { checkSize, sizeOf } from "./saving/size.ts";

export interface FitOptions {
  /** How many times each row counts: weight 2 equals the row twice. */
  weights?: ArrayLike<number>;
}

/** A dataset made ready for one learner, which can then fit it under any weights, unchecked. */
export interface Training<Fitted> {
  /** The training rows as the fitted models read them. */
  cells: Cells[];
  fit(weights: Float64Array): Fitted;
}

/** Does once what every round of boosting would repeat. `weights` are those that the user gave. */
export type Prepare<Fitted> = (data: Dataset, weights: Float64Array) => Training<Fitted>;

/** A recipe for a model. It holds no data and never changes. */
export class Learner<Fitted extends Model = Model> extends Displayable {
  readonly [internal]: { prepare: Prepare<Fitted> };

  /** `name` is how it would be written in code. */
  constructor(readonly name: string, prepare: Prepare<Fitted>) {
    super();
    this[internal] = { prepare };
  }

  fit(data: Dataset, options: FitOptions = {}): Fitted {
    const weights = checkedWeights("fit", data, options);
    checkTwoClasses(data);
    const model = this[internal].prepare(data, weights).fit(weights);
    checkSize(sizeOf(savedFile(model)));
    return model;
  }

  protected view(): View {
    return [this.name];
  }
}

export const LEARNER: Rule = rule(
  "a learner, such as naiveBayes() with its brackets and before fit",
  (value) => value instanceof Learner,
);

export const WEIGHTS: Rule = rule("an array of numbers", isList);

export function checkTwoClasses({ target, classes }: Dataset): void {
  if (classes.length > 1) return;
  fail(
    `The target ${quote(target)} has a single class, ${quote(classes[0])}. ` +
      "A model needs rows of at least two classes.",
  );
}

export function checkedWeights(action: string, data: Dataset, options: FitOptions): Float64Array {
  checkDataset(action, data);
  const given = checkOptions(action, options, { weights: WEIGHTS });
  if (!given.weights) return new Float64Array(data.rowCount).fill(1);
  const weights = perRow(data, "weights", given.weights, {
    expected: `a finite number from 0 to ${LIMITS.weight.toExponential()}`,
    accepts: (weight) => typeof weight === "number" && weight >= 0 && weight <= LIMITS.weight,
  });
  if (total(weights) === 0) fail("All the weights are 0. Give at least one row a positive weight.");
  return weights;
}
