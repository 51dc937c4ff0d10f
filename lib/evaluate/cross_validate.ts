import { checkLimit, LIMITS } from "../checks/limits.ts";
import { checkValue } from "../checks/options.ts";
import { type Dataset, labelsOf } from "../data/dataset.ts";
import { InterruptibleProgress } from "../display/progress.ts";
import { pickWinners, softmax } from "../math/softmax.ts";
import { equalWeights, LEARNER, type Learner } from "../models/learner.ts";
import { CrossValidation } from "./cross_validation.ts";
import { type FoldOptions, FoldPlan, type Split } from "./folds.ts";
import type { HeldOut } from "./metrics.ts";

/** Fits on the split's training rows, and records the answers for its test rows. */
function answerSplit(learner: Learner, split: Split, data: Dataset, heldOut: HeldOut): void {
  const { train, test, testRows, repeat } = split;
  const offset = (repeat - 1) * data.rowCount;
  // A rare class may be absent from the training rows. It then gets probability 0.
  const places = train.classes.map((label) => data.classes.indexOf(label));
  if (places.length === 1) {
    for (const row of testRows) {
      heldOut.predicted[offset + row] = places[0];
      heldOut.probabilities[places[0]][offset + row] = 1;
    }
    return;
  }
  const model = learner.prepare(train).fit(equalWeights(train));
  model.blocksOf(test).forEach((cells, scores, start) => {
    const winners = new Int32Array(scores[0].length);
    model.score(cells, scores);
    pickWinners(scores, winners);
    softmax(scores);
    for (let index = 0; index < winners.length; index++) {
      const at = offset + testRows[start + index];
      heldOut.predicted[at] = places[winners[index]];
      for (let label = 0; label < places.length; label++) {
        heldOut.probabilities[places[label]][at] = scores[label][index];
      }
    }
  });
}

/** Runs each learner on the same splits. */
export async function runPlan(learners: Learner[], plan: FoldPlan): Promise<CrossValidation[]> {
  const { data, repeats } = plan;
  const size = data.rowCount * repeats;
  const remedy = "Use fewer repeats, or a sample of the rows.";
  const numbers = size * data.classes.length * learners.length;
  checkLimit("The cross-validation", numbers, "probabilities", LIMITS.cells, remedy);
  const actual = new Int32Array(size);
  const turnOfRow = new Int32Array(size);
  const answers = learners.map((): HeldOut => ({
    classes: data.classes,
    actual,
    predicted: new Int32Array(size),
    probabilities: data.classes.map(() => new Float64Array(size)),
  }));

  const progress = new InterruptibleProgress("Cross-validating");
  try {
    let turn = 0;
    for (const split of plan.splits()) {
      for (const row of split.testRows) {
        actual[(split.repeat - 1) * data.rowCount + row] = labelsOf(data)[row];
        turnOfRow[(split.repeat - 1) * data.rowCount + row] = turn;
      }
      for (const [index, learner] of learners.entries()) {
        answerSplit(learner, split, data, answers[index]);
        await progress.step((turn + (index + 1) / learners.length) / plan.splitCount);
      }
      turn++;
    }
    return answers.map((heldOut) => new CrossValidation(heldOut, turnOfRow, plan));
  } finally {
    progress.end();
  }
}

/** Tests a learner on rows that it has not seen, by stratified, shuffled cross-validation. */
export async function crossValidate(
  learner: Learner,
  data: Dataset,
  options: FoldOptions = {},
): Promise<CrossValidation> {
  checkValue("crossValidate", "the first argument", learner, LEARNER);
  const [result] = await runPlan([learner], new FoldPlan("crossValidate", data, options));
  return result;
}
