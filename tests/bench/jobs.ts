// Our side of every job, through the public names and all in one process.
import { join } from "node:path";
import { sum } from "simple-statistics";
import * as bayes from "bayesboost";
import { breast, german } from "bayesboost/datasets";
import * as data from "./data.ts";
import { best, type Timing } from "./timing.ts";

/** How many times the fastest peer's speed each job should reach. */
export const TARGETS: Record<string, number> = {
  "fit, numeric": 5,
  "fit, categorical": 2,
  "dataset and fit": 2,
  "probabilities, numeric": 8,
  "probabilities, categorical": 8,
  "classify, numeric": 2,
  "classify, categorical": 2,
  "AdaBoost round, german, re-weighting": 12,
  "AdaBoost round, german, re-sampling": 12,
  "AdaBoost round, breast, re-weighting": 12,
  "AdaBoost round, breast, re-sampling": 12,
  "AdaBoost round, 200,000 rows": 6,
  "kernel, fit": 2,
  "kernel, probabilities": 2,
  "binned, fit": 2,
  "binned, probabilities": 2,
  "text": 2,
  "boosted stumps, german": 10,
  "boosted stumps, 200,000 rows": 10,
  "logitBoost fit, 200,000 rows": 1,
  "logitBoost fit, suite": 2,
  "logitBoost fit, field": 1,
  "logitBoost scoring, 200,000 rows": 2,
  "logitBoost scoring, suite": 2,
  "logitBoost scoring, field": 2,
  "CSV to model": 0.8,
};

const target = "class";
const learner = bayes.naiveBayes();

function answerOf(model: bayes.Model, rows: bayes.Source): number[] {
  return Array.from(model.probabilities(rows).head(5).column(String(model.classes[0])), Number);
}

function numericSet({ numbers, labels }: data.Sample): bayes.Dataset {
  return bayes.dataset(data.asColumns(numbers, labels), { target });
}

async function* fitAndScore(kind: string, set: bayes.Dataset): AsyncGenerator<Timing> {
  const { seconds, result: model } = await best(() => learner.fit(set));
  yield { job: `fit, ${kind}`, seconds };
  const scoring = await best(() => model.probabilities(set.table));
  const answer = answerOf(model, set.table.head());
  yield { job: `probabilities, ${kind}`, seconds: scoring.seconds, answer };
  const rows = set.table.head(10_000).rows();
  const classifying = await best(() => rows.map((row) => model.classify(row)), 20);
  yield { job: `classify, ${kind}`, seconds: classifying.seconds / rows.length };
}

async function boostedStumps(
  name: string,
  set: bayes.Dataset,
  rounds: number,
  runs: number,
): Promise<Timing> {
  const { seconds, result } = await best(
    () => bayes.adaBoost(bayes.stump(), { rounds }).fit(set),
    runs,
  );
  return { job: `boosted stumps, ${name}`, seconds, answer: [...result.history.column("error")] };
}

export async function* smallBoostingJobs(): AsyncGenerator<Timing> {
  yield await boostedStumps("german", german(), 50, 10);
  for (const [name, set] of Object.entries({ german: german(), breast: breast() })) {
    for (const [mode, resample] of [["re-weighting", undefined], ["re-sampling", 0.9]] as const) {
      const boosting = bayes.adaBoost(learner, { rounds: 100, resample });
      const rounds = sum(
        [...bayes.splits(set)].map(({ train }) => boosting.fit(train).roundsFitted),
      );
      const { seconds } = await best(() => bayes.crossValidate(boosting, set), 10);
      yield { job: `AdaBoost round, ${name}, ${mode}`, seconds: seconds / rounds };
    }
  }
}

export async function* largeJobs(sample: data.Sample, folder: string): AsyncGenerator<Timing> {
  yield* fitAndScore("numeric", numericSet(sample));
  const words = data.asColumns(sample.numbers.map(data.wordsOf), sample.labels);
  yield* fitAndScore("categorical", bayes.dataset(words, { target }));
  const mixed = data.mixedColumns(sample);
  const encoding = await best(() => learner.fit(bayes.dataset(mixed, { target })));
  yield { job: "dataset and fit", seconds: encoding.seconds };

  const medium = numericSet(data.sliceOf(sample, 0, data.BOOSTING_ROWS));
  const boosting = await best(() => bayes.adaBoost(learner, { rounds: 10 }).fit(medium));
  const perRound = boosting.seconds / boosting.result.roundsFitted;
  yield { job: "AdaBoost round, 200,000 rows", seconds: perRound };
  yield await boostedStumps("200,000 rows", medium, 10, 3);

  const small = numericSet(data.sliceOf(sample, 0, data.DENSITY_ROWS));
  for (const numeric of [bayes.kernel(), bayes.binned()]) {
    const { seconds, result } = await best(() => bayes.naiveBayes({ numeric }).fit(small));
    yield { job: `${numeric.name}, fit`, seconds };
    const scoring = await best(() => result.probabilities(small.table));
    yield { job: `${numeric.name}, probabilities`, seconds: scoring.seconds };
  }

  const body = Deno.readTextFileSync(join(folder, "texts.txt")).split("\n");
  const texts = { body, ...data.asColumns([], sample.labels.subarray(0, body.length)) };
  const text = await best(() => learner.fit(bayes.dataset(texts, { target, text: ["body"] })));
  const answer = answerOf(text.result, { body: body.slice(0, 5) });
  yield { job: "text", seconds: text.seconds, answer };

  const unseen = data.sliceOf(sample, data.ROWS - data.TEST_ROWS, data.ROWS);
  const logit = await best(() => bayes.logitBoost().fit(medium), 2);
  const { logLoss } = bayes.evaluate(logit.result, numericSet(unseen));
  yield { job: "logitBoost fit, 200,000 rows", seconds: logit.seconds, logLoss };
  const scoring = await best(() => logit.result.probabilities(medium.table), 2);
  yield { job: "logitBoost scoring, 200,000 rows", seconds: scoring.seconds };

  const file = await best(async () => {
    const table = await bayes.readTable(join(folder, "large.csv"));
    return learner.fit(bayes.dataset(table, { target }));
  }, 3);
  const firstRows = data.mixedColumns(data.sliceOf(sample, 0, 5));
  yield { job: "CSV to model", seconds: file.seconds, answer: answerOf(file.result, firstRows) };
}
