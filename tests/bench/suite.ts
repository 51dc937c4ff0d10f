// deno task suite FOLDER [LEARNER...]: error, log loss and time on a folder of CSV files, in which
// `class` is the target and `fold` is each row's fold.
import { join } from "node:path";
import { mean, sum } from "simple-statistics";
import * as bayes from "bayesboost";

export const LEARNERS: Record<string, bayes.Learner> = {
  gaussian: bayes.naiveBayes(),
  kernel: bayes.naiveBayes({ numeric: bayes.kernel() }),
  binned: bayes.naiveBayes({ numeric: bayes.binned() }),
  adaBoost: bayes.adaBoost(bayes.naiveBayes(), { rounds: 100 }),
  additive: bayes.logitBoost({ pairs: 0 }),
  logitBoost: bayes.logitBoost(),
};

export interface SuiteResult {
  file: string;
  error: number;
  logLoss: number;
  seconds: number;
}

/** Error and log loss are pooled over each file's rows. Reading the files is not timed. */
export async function runSuite(folder: string, learner: bayes.Learner): Promise<SuiteResult[]> {
  const files = [...Deno.readDirSync(folder)].map(({ name }) => name);
  const results: SuiteResult[] = [];
  for (const file of files.filter((name) => name.endsWith(".csv")).sort()) {
    const table = await bayes.readTable(join(folder, file));
    const start = performance.now();
    const data = bayes.dataset(table, { target: "class", ignore: ["fold"] });
    const result = await bayes.crossValidate(learner, data, { folds: table.column("fold") });
    const seconds = (performance.now() - start) / 1000;
    const wrong = result.predictions.rows().map((row) => Number(row.actual !== row.predicted));
    results.push({ file, error: mean(wrong), logLoss: result.logLoss, seconds });
  }
  return results;
}

export function overall(results: SuiteResult[]): SuiteResult {
  return {
    file: "(mean; total time)",
    error: mean(results.map(({ error }) => error)),
    logLoss: mean(results.map(({ logLoss }) => logLoss)),
    seconds: sum(results.map(({ seconds }) => seconds)),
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
