// What a logitBoost model is made of, and how that scores rows.
import type { Cells } from "../../data/features.ts";
import { roomForCodes } from "../../engine/blocks.ts";
import type { ClassMatrix } from "../../engine/class_matrix.ts";
import { addUp, type Score } from "../../engine/class_scores.ts";
import type { Sum } from "../../engine/scorer.ts";
import { classPriors, logOfPrior } from "../priors.ts";
import type { Schema } from "../workings.ts";
import { type Axis, pairCodes } from "./axis.ts";

export interface Parts {
  schema: Schema;
  classWeights: Float64Array;
  /** One for each feature. */
  axes: Axis[];
  /** A table for each feature, in order, and then the pairs'. */
  terms: { features: number[]; table: ClassMatrix }[];
  history: { tables: number; heldOutLoss: number }[];
}

export function sumsOf({ schema, classWeights, axes, terms }: Parts): Sum[] {
  return classPriors(undefined, schema.classes, classWeights).map((prior, label) => ({
    start: logOfPrior(prior),
    plus: terms.map(({ features, table }) => axes[features[0]].scorerOf(table.of(label))),
  }));
}

export function scoreOf(parts: Parts): Score {
  const { axes, terms } = parts;
  const addTables = addUp(sumsOf(parts));
  return (cells, scores) => {
    // Each feature is binned once, however many pairs it is in.
    const inputs: Cells[] = [];
    const groups: Int32Array[] = [];
    let roomsTaken = 0;
    const room = (): Int32Array => roomForCodes(roomsTaken++, scores[0].length);
    const groupsOf = (at: number): Int32Array =>
      groups[at] ??= axes[at].groupsOf(inputs[at], room());
    for (const { features: [a, b] } of terms) {
      if (b === undefined) inputs.push(axes[a].codesOf(cells[a], room()));
      else inputs.push(pairCodes([axes[a], axes[b]], [groupsOf(a), groupsOf(b)], room()));
    }
    addTables(inputs, scores);
  };
}
