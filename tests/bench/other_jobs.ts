// Jobs with no peer. They are timed to find outliers: compare the time for each cell.
import danfo from "danfojs";
import * as bayes from "bayesboost";
import * as figures from "bayesboost/plot";
import { times } from "../../lib/math/arrays.ts";
import { asColumns, COLUMNS, makeSample, mixedColumns, ROWS, sliceOf } from "./data.ts";
import { best, formatSeconds } from "./timing.ts";

const target = "class";

export async function measureOtherJobs(): Promise<void> {
  const results: object[] = [];
  async function time(job: string, work: () => unknown, cells?: number): Promise<void> {
    const { seconds } = await best(work, 3);
    const perCell = cells && Number((seconds * 1e9 / cells).toFixed(1));
    results.push({ job, time: formatSeconds(seconds), "ns a cell": perCell });
  }
  async function timeSource(
    name: string,
    source: bayes.Source,
    cells: number,
  ): Promise<bayes.Model> {
    const fit = (): bayes.Model => bayes.naiveBayes().fit(bayes.dataset(source, { target }));
    const model = fit();
    await time(`${name}: dataset and fit`, fit, cells);
    await time(`${name}: predict`, () => model.predict(source), cells);
    return model;
  }

  const sample = makeSample(ROWS, 2);
  const columns = mixedColumns(sliceOf(sample, 0, 200_000));
  const rows = bayes.Table.from(columns).rows();
  const model = await timeSource("200,000 × 24 arrays", columns, rows.length * COLUMNS);
  await timeSource("the same as row objects", rows, rows.length * COLUMNS);
  await timeSource("the same as a DataFrame", new danfo.DataFrame(columns), rows.length * COLUMNS);
  const wide = await timeSource("2,400 × 2,000", mixedColumns(makeSample(2400, 2, 2000)), 4.8e6);
  const names = times(100_000, (index) => `id${index}`);
  const ids = asColumns([times(ROWS, (row) => names[row * 7919 % names.length])], sample.labels);
  const varied = await timeSource("100,000 categories", ids, 2 * ROWS);
  await time("1,000 × explain", () => rows.slice(0, 1000).map((row) => model.explain(row)), 24_000);
  for (
    const [name, each] of Object.entries({ "2,000 columns": wide, "100,000 categories": varied })
  ) {
    await time(`save and load, ${name}`, () => bayes.loadModel(JSON.stringify(each)));
  }

  const data = bayes.dataset(mixedColumns(sample), { target });
  const bells = bayes.naiveBayes().fit(data);
  const tables = bayes.logitBoost().fit(data.subset(times(20_000, (row) => row)));
  const result = await bayes.crossValidate(bayes.naiveBayes(), data, { folds: 2 });
  const onAMillionRows = {
    "naive Bayes probabilities": () => bells.probabilities(data.table),
    [`logitBoost probabilities, ${tables.pairs.length} pairs`]: () =>
      tables.probabilities(data.table),
    "10-fold crossValidate": () => bayes.crossValidate(bayes.naiveBayes(), data),
    "displaying the table": () => data.table.toHtml(),
    "displaying the dataset": () => data.toHtml(),
    "classPlot": () => figures.classPlot(data),
    "columnPlot": () => figures.columnPlot(data, "x0"),
    "missingPlot": () => figures.missingPlot(data.table),
    "linePlot": () => figures.linePlot(data.table, { x: "x0", y: "x1", by: target }),
    "dotPlot": () => figures.dotPlot(data.table, { x: "x0", y: target }),
    "densityPlot": () => figures.densityPlot(bells, data, "x0"),
    "boundaryPlot": () => figures.boundaryPlot(bells, data, "x0", "x1"),
    "curvePlot": () => figures.curvePlot(tables, data, "x0"),
    "nomogram": () => figures.nomogram(tables, data),
    "confusionPlot": () => figures.confusionPlot(result),
    "classScorePlot": () => figures.classScorePlot(result),
    "rocPlot": () => figures.rocPlot(result),
    "calibrationPlot": () => figures.calibrationPlot(result),
  };
  for (const [job, work] of Object.entries(onAMillionRows)) {
    await time(`1,000,000 rows: ${job}`, work);
  }
  console.log(`\nOther jobs\n${bayes.Table.from(results)}`);
}
