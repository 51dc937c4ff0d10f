import { guarded, quoteResult } from "../../checks/definitions.ts";
import { fail, quote, quoteList, shorten } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { isRecord } from "../../checks/options.ts";
import type { Value } from "../../data/column.ts";
import { type Cells, plainValues } from "../../data/features.ts";
import type { View } from "../../display/view.ts";
import { IMPOSSIBLE, logOf } from "../../engine/scorer.ts";
import { times } from "../../math/arrays.ts";
import type { Scores } from "../../math/softmax.ts";
import { describeSchema } from "../describe.ts";
import { Learner, type Prepare } from "../learner.ts";
import { Model } from "../model.ts";
import { breakdownByScoring, type Schema, type Workings } from "../workings.ts";

/** The features' values by name, with null for missing. Only the reader knows their types. */
// deno-lint-ignore no-explicit-any
export type FeatureRow = Readonly<Record<string, any>>;

export interface LearnerDefinition<Fitted> {
  /** What messages and saved models call it. */
  name: string;
  /** From the training rows, their labels and their weights, all above 0. Returns plain JSON. */
  fit(rows: FeatureRow[], labels: Value[], weights: number[]): Fitted;
  /** A label, or probabilities by label. */
  predict(
    row: FeatureRow,
    parameters: Fitted,
  ): Value | Readonly<Record<string, number | undefined>>;
}

/** It keeps its definition, which `loadModel` needs. */
export class DefinedLearner<Fitted> extends Learner<DefinedModel<Fitted>> {
  readonly #definition: LearnerDefinition<Fitted>;

  constructor(definition: LearnerDefinition<Fitted>, prepare: Prepare<DefinedModel<Fitted>>) {
    super(definition.name, prepare);
    this.#definition = definition;
  }

  static definitionOf<Fitted>(learner: DefinedLearner<Fitted>): LearnerDefinition<Fitted> {
    return learner.#definition;
  }
}

/** A boosted model's members are all asked about the same cells, which are decoded once. */
const decoded = new WeakMap<readonly Cells[], FeatureRow[]>();

export function rowsOf({ features }: Schema, cells: readonly Cells[]): FeatureRow[] {
  if (!decoded.has(cells)) {
    const columns = features.map((feature, at) => plainValues(feature, cells[at]));
    const rowAt = (row: number): FeatureRow =>
      Object.freeze(Object.fromEntries(features.map(({ name }, at) => [name, columns[at][row]])));
    decoded.set(cells, times(columns[0].length, rowAt));
  }
  return decoded.get(cells)!;
}

/** What a reader's own learner fitted. */
export class DefinedModel<Fitted = unknown> extends Model {
  readonly type = "defined";
  readonly [internal]: Workings;
  readonly name: string;

  constructor(
    { name, predict }: LearnerDefinition<Fitted>,
    schema: Schema,
    /** What the definition's `fit` returned. */
    readonly parameters: Fitted,
  ) {
    super();
    this.name = name;
    const who = `${name}: predict`;
    const places = new Map(schema.classes.map((label, place) => [String(label), place]));
    const score = (cells: readonly Cells[], scores: Scores): void => {
      for (const own of scores) own.fill(IMPOSSIBLE);
      rowsOf(schema, cells).forEach((row, at) => {
        const answer = guarded(who, () => predict(row, parameters));
        const problem = writeAnswer(answer, places, scores, at);
        if (problem) {
          fail(`${who} gave ${problem}. The row was ${shorten(JSON.stringify(row), 200)}.`);
        }
      });
    };
    this[internal] = {
      schema,
      score,
      breakdown: (cells) => breakdownByScoring(score, schema, cells),
      saved: () => ({ name, parameters }),
    };
  }

  protected view(): View {
    return [
      `${this.name}: ${describeSchema(this)}.`,
      shorten(JSON.stringify(this.parameters), 500),
    ];
  }
}

/** Writes one row's log-scores, or returns what is wrong with the answer. */
function writeAnswer(
  answer: unknown,
  places: Map<string, number>,
  scores: Scores,
  row: number,
): string | undefined {
  const isLabel = ["string", "number", "boolean"].includes(typeof answer);
  let sum = 0;
  for (const [label, probability] of isRecord(answer) ? Object.entries(answer) : [[answer, 1]]) {
    const place = isLabel || isRecord(answer) ? places.get(String(label)) : undefined;
    // A class may be absent from one fold's training rows.
    if (place === undefined && probability === 0) continue;
    if (place === undefined) {
      return `${quoteResult(label)}, which is no label. Give one of ${
        quoteList([...places.keys()])
      }, ` +
        "or an object of their probabilities";
    }
    if (!(typeof probability === "number" && probability >= 0)) {
      return `${quote(probability)} as the probability of ${
        quote(label)
      }. Give a number from 0 to 1`;
    }
    scores[place][row] = logOf(probability);
    sum += probability;
  }
  if (Math.abs(sum - 1) > 1e-6) return `probabilities that add up to ${sum}. Make them add up to 1`;
}
