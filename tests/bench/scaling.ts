// Time and memory as the data grows. Each measurement runs in a process of its own.
import { join } from "node:path";
import { median } from "simple-statistics";
import * as bayes from "bayesboost";
import { COLUMNS, makeSample, writeCsv } from "./data.ts";
import { best, collectGarbage } from "./timing.ts";

const target = "class";
const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
/** Linux's record of this process's largest resident size. `maxRSS` would include the parent's. */
const peakBytes = (): number =>
  1024 * Number(Deno.readTextFileSync("/proc/self/status").match(/VmHWM:\s*(\d+)/)![1]);

/** Every column is made from the same array, so that the source adds little to the peak. */
function numericSet(rows: number): bayes.Dataset {
  const { numbers: [values], labels } = makeSample(rows, 2, 1);
  const columns = Array.from({ length: COLUMNS }, (_, index) => [`x${index}`, values]);
  return bayes.dataset({ ...Object.fromEntries(columns), class: labels }, { target });
}

const PROBES: Record<string, (argument: string) => Promise<object>> = {
  async rows(count: string): Promise<object> {
    const before = Deno.memoryUsage().rss;
    const data = numericSet(+count);
    bayes.naiveBayes().fit(data);
    const peak = (peakBytes() - before) / (8 * COLUMNS * +count);
    // Five runs of a small table would end before the code is compiled.
    const runs = Math.max(5, 1e7 / +count);
    const fit = await best(() => bayes.naiveBayes().fit(data), runs);
    const scoring = await best(() => fit.result.probabilities(data.table), runs);
    return {
      rows: +count,
      "fit, ns a row": fit.seconds * 1e9 / +count,
      "probabilities, ns a row": scoring.seconds * 1e9 / +count,
      "peak over encoded data": peak,
    };
  },
  async rounds(count: string): Promise<object> {
    const data = numericSet(200_000);
    collectGarbage();
    const learner = bayes.adaBoost(bayes.naiveBayes(), { rounds: +count, resample: 0.9 });
    const { result } = await best(() => learner.fit(data), 1);
    return { "AdaBoost rounds": result.roundsFitted, "peak MB": megabytes(peakBytes()) };
  },
  async chunks(path: string): Promise<object> {
    let model: bayes.NaiveBayesModel | undefined;
    for await (const table of bayes.readChunks(path)) {
      const piece = bayes.dataset(table, { target });
      model = model ? model.update(piece) : bayes.naiveBayes().start(piece);
    }
    return {
      "readChunks, file MB": megabytes(Deno.statSync(path).size),
      "peak MB": megabytes(peakBytes()),
    };
  },
  async whole(path: string): Promise<object> {
    const { rowCount } = await bayes.readTable(path);
    const encoded = rowCount * (COLUMNS / 2 * (8 + 4) + 4);
    return { "readTable, encoded MB": megabytes(encoded), "peak MB": megabytes(peakBytes()) };
  },
};

async function inNewProcess(...args: string[]): Promise<string> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  return new TextDecoder().decode(stdout);
}

async function report(probe: string, values: unknown[]): Promise<void> {
  const rows: object[] = [];
  for (const value of values) {
    const script = ["run", "-A", "--v8-flags=--expose-gc", import.meta.filename!];
    rows.push(JSON.parse(await inNewProcess(...script, probe, String(value))));
  }
  console.log(`\n${bayes.Table.from(rows)}`);
}

export async function measureScaling(): Promise<void> {
  await report("rows", [1e5, 1e6, 1e7]);
  await report("rounds", [20, 200]);
  const folder = Deno.makeTempDirSync();
  try {
    const sample = makeSample(100_000, 2);
    const paths = [80e6, 800e6].map((bytes) => {
      writeCsv(join(folder, `${bytes}.csv`), sample, bytes);
      return join(folder, `${bytes}.csv`);
    });
    await report("chunks", paths);
    await report("whole", paths);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
  // The name is put together at run time, so that Deno cannot load it before the clock starts.
  const code = 'const t = performance.now(); await import(["bayes", "boost"].join("")); ' +
    "console.log(String(performance.now() - t))";
  const runs: number[] = [];
  for (let run = 0; run < 7; run++) runs.push(Number(await inNewProcess("eval", code)));
  console.log(`\nimport "bayesboost": ${median(runs).toFixed(0)} ms`);
}

if (import.meta.main) console.log(JSON.stringify(await PROBES[Deno.args[0]](Deno.args[1])));
