// Figures of data, before any model.
import * as Plot from "@observablehq/plot";
import { sum } from "simple-statistics";
import { withCommas } from "../checks/errors.ts";
import { checkDataset, type Dataset, kindOf, labelsOf } from "../data/dataset.ts";
import { asCategories } from "../data/dictionary.ts";
import { columnsOf, type Source, Table } from "../data/table.ts";
import type { ClassMatrix } from "../engine/class_matrix.ts";
import { Labels, tallyCodes } from "../engine/tallies.ts";
import { times } from "../math/arrays.ts";
import { Bins } from "../math/bins.ts";
import { barPlot } from "./charts.ts";
import type { Figure } from "./figure.ts";
import { numbersIn, quantilesOf, spanOf } from "./inputs.ts";
import { plot } from "./plot.ts";
import { classColours, labelOf } from "./style.ts";

const MOST_BARS = 30;

/** The rows with the largest `size`, in their own order, and a note if any were left out. */
export function largest<Item>(
  items: Item[],
  size: (item: Item) => number,
  most: number = MOST_BARS,
): { shown: Item[]; subtitle?: string } {
  if (items.length <= most) return { shown: items };
  const kept = new Set(items.toSorted((a, b) => size(b) - size(a)).slice(0, most));
  const subtitle = `The largest ${most} of ${withCommas(items.length)}`;
  return { shown: items.filter((item) => kept.has(item)), subtitle };
}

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

/** Each class's histogram of a number column. Whole numbers get bars of a whole width. */
export function histogram(data: Dataset, column: string): Bar[] {
  const values = numbersIn(data.table, column);
  const [low, high] = spanOf(values);
  const isWhole = quantilesOf(values, times(50, (step) => step / 49)).every(Number.isInteger);
  const wanted = Math.min(40, Math.ceil(2 * Math.sqrt(data.rowCount)));
  const width = isWhole ? Math.ceil((high - low) / wanted) : (high - low) * 1.000_002 / wanted;
  const start = isWhole ? Math.floor(low) - 0.5 : low - (high - low) / 1e6;
  const edges = times(Math.floor((high - start) / width) + 2, (index) => start + index * width);
  const tally = countByClass(data, new Bins(edges).codesOf(values), edges.length + 2);
  return tally.byClass((counts, label) => {
    const present = sum([...counts.subarray(1)]);
    return edges.slice(1).map((to, index) => {
      const count = counts[index + 2];
      const density = count / present / width;
      return { label: String(data.classes[label]), from: edges[index], to, count, density };
    });
  }).flat().filter(({ count }) => count > 0);
}

/** How many rows each class has. */
export function classPlot(data: Dataset): Figure {
  checkDataset("classPlot", data);
  const { shown, subtitle } = largest(data.classCounts().rows(), ({ rows }) => Number(rows));
  const title = `Rows in each class of the target, "${data.target}"`;
  const color = { ...classColours(data.classes), legend: false };
  return barPlot(shown, { x: "rows", y: "class", by: "class", title, subtitle, color });
}

/** How one column's values divide among the classes. */
export function columnPlot(data: Dataset, column: string): Figure {
  checkDataset("columnPlot", data);
  const title = `${column}, by ${data.target}`;
  const color = classColours(data.classes);
  if (kindOf(data, column) === "number") {
    const bars = { x1: "from", x2: "to", y: "count", fill: "label", insetLeft: 0.5 };
    return plot({
      title,
      color,
      height: 260,
      x: { label: labelOf(column, 80) },
      y: { label: "rows", grid: true },
      marks: [Plot.rectY(histogram(data, column), bars), Plot.ruleY([0])],
    });
  }
  const { codes, categories } = asCategories(columnsOf(data, [column])[0]);
  const tally = countByClass(data, codes, categories.length + 1);
  const pooled = tally.pooled();
  const { shown, subtitle } = largest(times(categories.length, (at) => at + 1), (c) => pooled[c]);
  const bars = tally.byClass((counts, label) =>
    shown.map((code) => ({
      value: categories[code - 1],
      rows: counts[code],
      by: data.classes[label],
    }))
  );
  return barPlot(bars.flat(), { x: "rows", y: "value", by: "by", title, subtitle, color });
}

/** The share of each column's values that are missing. */
export function missingPlot(source: Source): Figure {
  const table = Table.from(source);
  const shares = table.summary().rows().map(({ missing }, index) => (
    { column: table.columns[index], share: 100 * Number(missing) / table.rowCount }
  ));
  const incomplete = shares.filter(({ share }) => share > 0);
  const { shown, subtitle } = largest(incomplete, ({ share }) => share);
  const title = `${incomplete.length} of ${shares.length} columns have missing values`;
  if (shown.length === 0) return plot({ title, height: 1, margin: 0, marks: [] });
  return barPlot(shown, {
    x: "share",
    y: "column",
    xLabel: "missing (% of rows)",
    title,
    subtitle,
  });
}
