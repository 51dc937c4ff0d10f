import { fail } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { checkValue } from "../checks/options.ts";
import { type Dataset, labelsOf } from "../data/dataset.ts";
import { InterruptibleProgress } from "../display/progress.ts";
import { gather, total } from "../math/arrays.ts";
import { LEARNER, type Learner } from "../models/learner.ts";
import { CrossValidation, type Origins } from "./fold_results.ts";
import { type FoldOptions, FoldPlan, type Split } from "./folds.ts";
import { type HeldOut, record, unanswered } from "./held_out.ts";

/** Fits on the split's training rows, and records the answers for its test rows at `places`. */
function answerSplit(
  learner: Learner,
  { train, test }: Split,
  weights: Float64Array,
  heldOut: HeldOut,
  places: Int32Array,
): void {
  // A rare class may be absent from the training rows. It then gets probability 0.
  const classPlaces = train.classes.map((label) => heldOut.classes.indexOf(label));
  if (classPlaces.length > 1) {
    const model = learner[internal].prepare(train, weights).fit(weights);
    return record(heldOut, model, classPlaces, test, places);
  }
  for (const place of places) {
    heldOut.predicted[place] = classPlaces[0];
    heldOut.probabilities[classPlaces[0]][place] = 1;
  }
}

/** Runs each learner on the same splits. `overlap` is the ratio of test rows to training rows. */
export async function runPlan(
  learners: Learner[],
  plan: FoldPlan,
): Promise<{ results: CrossValidation[]; overlap: number }> {
  const { data, repeats, testedRows } = plan;
  const size = testedRows.length * repeats;
  const remedy = "Use fewer repeats, or a sample of the rows.";
  const numbers = size * data.classes.length * learners.length;
  checkLimit("The cross-validation", numbers, "probabilities", LIMITS.cells, remedy);
  const [rowOfAnswer, placeOfRow] = [new Int32Array(size), new Int32Array(data.rowCount)];
  for (let start = 0; start < size; start += testedRows.length) rowOfAnswer.set(testedRows, start);
  for (let place = 0; place < testedRows.length; place++) placeOfRow[testedRows[place]] = place;
  const [actual, weights] = [
    gather(labelsOf(data), rowOfAnswer),
    gather(plan.weights, rowOfAnswer),
  ];
  const answers = learners.map(() => unanswered(data.classes, actual, weights));
  const origins: Origins = { turns: [], turnOfAnswer: new Int32Array(size), testedRows };

  let trainedOn = 0;
  const progress = new InterruptibleProgress("Cross-validating");
  try {
    for (const split of plan.splits()) {
      const { repeat, fold, trainRows, testRows } = split;
      const turn = origins.turns.push({ repeat, fold }) - 1;
      const places = gather(placeOfRow, testRows);
      for (let at = 0; at < places.length; at++) {
        origins.turnOfAnswer[places[at] += (repeat - 1) * testedRows.length] = turn;
      }
      const trainWeights = gather(plan.weights, trainRows);
      if (total(trainWeights) === 0 || total(gather(weights, places)) === 0) {
        fail(`Fold ${fold} has only rows of weight 0 to train or test on. Use fewer folds.`);
      }
      trainedOn += trainRows.length;
      for (const [index, learner] of learners.entries()) {
        answerSplit(learner, split, trainWeights, answers[index], places);
        await progress.step((turn + (index + 1) / learners.length) / plan.splitCount);
      }
    }
  } finally {
    progress.end();
  }
  const results = answers.map((heldOut) => new CrossValidation(heldOut, origins));
  return { results, overlap: size / trainedOn };
}

/** Tests a learner on rows that it has not seen: by default, in stratified and shuffled folds. */
export async function crossValidate(
  learner: Learner,
  data: Dataset,
  options: FoldOptions = {},
): Promise<CrossValidation> {
  checkValue("crossValidate", "the first argument", learner, LEARNER);
  const { results } = await runPlan([learner], new FoldPlan("crossValidate", data, options));
  return results[0];
}
