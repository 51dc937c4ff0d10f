// deno task suite FOLDER [LEARNER...]: error, log loss and time on a folder of CSV files, in which
// `class` is the target and `fold` is each row's fold.
import { join } from "node:path";
import { mean, sum } from "simple-statistics";
import * as bayes from "bayesboost";
import { shortest } from "./timing.ts";

export const LEARNERS: Record<string, bayes.Learner> = {
  gaussian: bayes.naiveBayes(),
  kernel: bayes.naiveBayes({ numeric: bayes.kernel() }),
  binned: bayes.naiveBayes({ numeric: bayes.binned() }),
  adaBoost: bayes.adaBoost(bayes.naiveBayes(), { rounds: 100 }),
  stumps: bayes.adaBoost(bayes.stump(), { rounds: 100 }),
  additive: bayes.logitBoost({ pairs: 0 }),
  logitBoost: bayes.logitBoost(),
};

type Result = { file: string; error: number; logLoss: number; fitting: number; scoring: number };

/** Error and log loss are pooled over each file's rows. Reading and splitting are not timed. */
export async function runSuite(folder: string, learner: bayes.Learner): Promise<Result[]> {
  const files = [...Deno.readDirSync(folder)].map(({ name }) => name);
  const results: Result[] = [];
  for (const file of files.filter((name) => name.endsWith(".csv")).sort()) {
    const table = await bayes.readTable(join(folder, file));
    const data = bayes.dataset(table, { target: "class", ignore: ["fold"] });
    const result = { file, error: 0, logLoss: 0, fitting: 0, scoring: 0 };
    for (const { train, test } of bayes.splits(data, { folds: table.column("fold") })) {
      const start = performance.now();
      const model = learner.fit(train);
      result.fitting += (performance.now() - start) / 1000;
      result.scoring += (await shortest(() => model.probabilities(test), 3)).seconds;
      const { accuracy, logLoss } = bayes.evaluate(model, test);
      result.error += (1 - accuracy.mean) * test.rowCount / data.rowCount;
      result.logLoss += logLoss * test.rowCount / data.rowCount;
    }
    results.push(result);
  }
  return results;
}

export function overall(results: Result[]): Result {
  return {
    file: "(mean; total seconds)",
    error: mean(results.map(({ error }) => error)),
    logLoss: mean(results.map(({ logLoss }) => logLoss)),
    fitting: sum(results.map(({ fitting }) => fitting)),
    scoring: sum(results.map(({ scoring }) => scoring)),
  };
}

if (import.meta.main) {
  const [folder, ...names] = Deno.args;
  if (!folder || names.some((name) => !Object.hasOwn(LEARNERS, name))) {
    console.error(`Usage: deno task suite FOLDER [${Object.keys(LEARNERS).join(" ")}]`);
    Deno.exit(2);
  }
  for (const name of names.length > 0 ? names : Object.keys(LEARNERS)) {
    const results = await runSuite(folder, LEARNERS[name]);
    console.log(`\n${LEARNERS[name]}\n${bayes.Table.from([...results, overall(results)])}`);
  }
}
