// Figures of data, before any model.
import * as Plot from "@observablehq/plot";
import { counted } from "../checks/errors.ts";
import { DAY } from "../data/dates.ts";
import { checkDataset, type Dataset, kindOf, labelsOf } from "../data/dataset.ts";
import { asCategories } from "../data/dictionary.ts";
import { countCodes } from "../data/summary.ts";
import { columnsOf, type Source, Table } from "../data/table.ts";
import type { ClassMatrix } from "../engine/class_matrix.ts";
import { Labels, tallyCodes } from "../engine/tallies.ts";
import { times, total } from "../math/arrays.ts";
import { Bins } from "../math/bins.ts";
import { drawBars } from "./bar_plot.ts";
import { largest, sentences, ticksFor } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { type Measure, measureIn, MISSING, numbersIn, scaleOf, spanOf } from "./inputs.ts";
import { plot, titleOnly } from "./plot.ts";
import { classColours } from "./style.ts";

function countByClass(data: Dataset, codes: Int32Array, codeCount: number): ClassMatrix {
  const labels = new Labels(labelsOf(data), data.classes.length);
  return tallyCodes(codes, codeCount, labels, new Float64Array(data.rowCount).fill(1));
}

export interface Bar {
  label: string;
  from: number;
  to: number;
  count: number;
  density: number;
}

/**
 * Each class's histogram of a number column, and a note on the rows that it leaves out. Whole
 * numbers, or whole days, get bars of a whole width.
 */
export function histogram(data: Dataset, measure: Measure): { bars: Bar[]; note: string } {
  const { values } = measure;
  const [low, high] = spanOf(measure);
  const unit = measure.isDate ? DAY : 1;
  const isWhole = values.every((value) => !(value % unit));
  const wanted = Math.min(40, Math.ceil(2 * Math.sqrt(data.rowCount)));
  const even = (high - low) / wanted;
  const width = isWhole ? unit * Math.ceil(even / unit) : even * 1.000_002;
  const start = isWhole ? unit * (Math.floor(low / unit) - 0.5) : low - (high - low) / 1e6;
  const edges = times(Math.floor((high - start) / width) + 2, (index) => start + index * width);
  const tally = countByClass(data, new Bins(edges).codesOf(values), edges.length + 2);
  const bars = tally.byClass((counts, label) =>
    edges.slice(1).map((to, index) => {
      const count = counts[index + 2];
      const density = count / total(counts, 1) / width * unit;
      return { label: String(data.classes[label]), from: edges[index], to, count, density };
    })
  ).flat().filter(({ count }) => count > 0);
  const pooled = tally.pooled();
  const [missing, beyond] = [pooled[0], pooled[1] + pooled[edges.length + 1]];
  const note = sentences(
    missing > 0 && `It is missing in ${counted(missing, "row")}.`,
    beyond > 0 && `${counted(beyond, "value lies", "values lie")} far beyond the axis.`,
  );
  return { bars, note };
}

/** How many rows each class has. */
export function classPlot(data: Dataset): Figure {
  checkDataset("classPlot", data);
  const counts = countCodes(labelsOf(data), data.classes.length);
  const bars = data.classes.map(String).map((name, at) => ({ name, by: name, amount: counts[at] }));
  const { shown, subtitle } = largest(bars, ({ amount }) => amount);
  return drawBars(shown, {
    title: `Rows in each class of the target, "${data.target}"`,
    subtitle,
    xLabel: "rows",
    color: { ...classColours(data.classes), legend: false },
  });
}

/** How one column's values divide among the classes. */
export function columnPlot(data: Dataset, column: string): Figure {
  checkDataset("columnPlot", data);
  const title = `${column}, by ${data.target}`;
  const color = classColours(data.classes);
  if (kindOf(data, column) === "number") {
    const measure = measureIn(data.table, column);
    const { bars, note } = histogram(data, measure);
    const fill = { value: "label", scale: "color" } as const;
    return plot({
      title,
      subtitle: note,
      color,
      height: 260,
      x: scaleOf(measure),
      y: { label: "rows", grid: true, ...ticksFor([]) },
      marks: [
        Plot.rectY(bars, { x1: "from", x2: "to", y: "count", fill, insetLeft: 0.5 }),
        Plot.ruleY([0]),
      ],
    });
  }
  const { codes, categories } = asCategories(columnsOf(data, [column])[0]);
  const tally = countByClass(data, codes, categories.length + 1);
  const pooled = tally.pooled();
  const present = [...times(categories.length, (at) => at + 1), 0].filter((code) => pooled[code]);
  const { shown, subtitle } = largest(present, (code) => pooled[code]);
  const bars = tally.byClass((counts, label) =>
    shown.map((code) => ({
      name: String(categories[code - 1] ?? MISSING),
      amount: counts[code],
      by: String(data.classes[label]),
    }))
  );
  return drawBars(bars.flat(), { title, subtitle, xLabel: "rows", color });
}

/** The share of each column's values that are missing. */
export function missingPlot(source: Source): Figure {
  const table = Table.from(source);
  const missing = numbersIn(table.summary(), "missing");
  const incomplete = table.columns
    .map((name, at) => ({ name, amount: 100 * missing[at] / table.rowCount }))
    .filter(({ amount }) => amount > 0);
  const { shown, subtitle } = largest(incomplete, ({ amount }) => amount);
  const title = `${incomplete.length} of ${table.columns.length} columns have missing values`;
  if (shown.length === 0) return titleOnly(title);
  return drawBars(shown, { title, subtitle, xLabel: "missing (% of rows)" });
}
