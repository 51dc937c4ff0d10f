import { internal } from "../checks/internal.ts";
import * as Plot from "@observablehq/plot";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import { times } from "../math/arrays.ts";
import { NaiveBayesModel } from "../models/naive_bayes/model.ts";
import { histogram } from "./data_figures.ts";
import type { Figure } from "./figure.ts";
import { byName, numbersIn, spanOf } from "./inputs.ts";
import { plot } from "./plot.ts";
import { classColours, GREY, INK, labelOf, seriesColours } from "./style.ts";

const MOST_PANELS = 8;

/** For each class, a number column's histogram under the density that each model fitted. */
export function densityPlot(
  models: NaiveBayesModel | Readonly<Record<string, NaiveBayesModel>>,
  data: Dataset,
  column: string,
): Figure {
  const named = byName(
    "densityPlot",
    models,
    "a naive Bayes model",
    (m) => m instanceof NaiveBayesModel,
  );
  checkDataset("densityPlot", data);
  const classes = data.classes.slice(0, MOST_PANELS).map(String);
  const bars = histogram(data, column).filter(({ label }) => classes.includes(label));
  const [low, high] = spanOf(numbersIn(data.table, column));
  const even = times(241, (step) => low + (high - low) * (step / 200 - 0.1));
  const curves = named.flatMap(([name, model]) => {
    const isCount = model[internal].schema.features.some((f) =>
      f.name === column && f.kind === "count"
    );
    const places = isCount ? [...new Set(even.map((x) => Math.max(0, Math.round(x))))] : even;
    const densities = model.densities(column, places);
    return classes.filter((label) => densities.columns.includes(label)).flatMap((label) =>
      Array.from(
        numbersIn(densities, label),
        (density, at) => ({ name, label, x: places[at], density }),
      )
    );
  });
  const isOne = named.length === 1;
  const colour = { value: isOne ? "label" : "name", scale: "color" } as const;
  return plot({
    title: `${column}: the data and the fitted ${isOne ? "density" : "densities"}, by class`,
    subtitle: classes.length < data.classes.length
      ? `The first ${classes.length} classes`
      : undefined,
    height: Math.max(130 * classes.length, 280) + 50,
    marginTop: 30,
    marginLeft: 64,
    color: isOne
      ? { ...classColours(data.classes), legend: false }
      : seriesColours(named.map(([name]) => name)),
    x: { label: labelOf(column, 80) },
    y: { label: "density", ticks: 4, grid: true },
    fy: { domain: classes, axis: null, padding: 0.18 },
    marks: [
      Plot.rectY(bars, {
        x1: "from",
        x2: "to",
        y2: "density",
        fy: "label",
        fill: isOne ? colour : GREY,
        fillOpacity: 0.35,
        insetLeft: 0.5,
      }),
      Plot.line(curves, {
        x: "x",
        y: "density",
        fy: "label",
        z: "name",
        stroke: colour,
        strokeWidth: 2,
      }),
      Plot.ruleY([0]),
      Plot.text(classes, {
        fy: (label) => label,
        text: (label) => labelOf(label),
        frameAnchor: "top-right",
        fontWeight: "bold",
        fill: INK,
        stroke: "white",
      }),
    ],
  });
}
