/**
 * A boosted model is a vote. Each member gives its α to the class that it predicts, and one fitted
 * number turns the votes into log-scores:
 *
 *     score = scale × Σ α of the members that predict the class
 *
 * ```ts
 * import { adaBoost, stump } from "bayesboost";
 * import { iris } from "bayesboost/datasets";
 *
 * adaBoost(stump()).fit(iris()).accuracyByRound(iris());
 * ```
 *
 * @module
 */
import { internal } from "../../checks/internal.ts";
import type { Cells } from "../../data/features.ts";
import { newScores } from "../../engine/blocks.ts";
import { pickWinners, type Scores } from "../../math/softmax.ts";
import type { Scoring } from "../workings.ts";

export interface Member<Base> {
  model: Base;
  round: number;
  /** ε: the weighted share of the training rows that it got wrong. */
  error: number;
  /** α: the weight of its vote. */
  alpha: number;
}

export type Stop = "rounds" | "chance" | "perfect" | "collapse";

export interface Vote<Base> {
  members: readonly Member<Base>[];
  scale: number;
}

/** A vote, and how its boosting ended. */
export interface Voted<Base> extends Vote<Base> {
  stop: Stop;
  roundsFitted: number;
}

/** Writes each class's score for some rows. `afterMember` sees each member's answers in turn. */
export function countVotes(
  { members, scale }: Vote<Scoring>,
  cells: readonly Cells[],
  scores: Scores,
  afterMember?: (member: number, answers: Int32Array) => void,
): void {
  const answers = new Int32Array(scores[0].length);
  const memberScores = newScores(scores.length, answers.length);
  for (const own of scores) own.fill(0);
  members.forEach(({ model, alpha }, member) => {
    model[internal].score(cells, memberScores);
    pickWinners(memberScores, answers);
    const vote = scale * alpha;
    for (let row = 0; row < answers.length; row++) scores[answers[row]][row] += vote;
    afterMember?.(member, answers);
  });
}
