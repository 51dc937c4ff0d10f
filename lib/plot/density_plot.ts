import * as Plot from "@observablehq/plot";
import { DAY } from "../data/dates.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import { times } from "../math/arrays.ts";
import { NaiveBayesModel } from "../models/naive_bayes/model.ts";
import { distinct, sentences } from "./chart_options.ts";
import { histogram } from "./data_figures.ts";
import type { Figure } from "./figure.ts";
import { byName, measureIn, numbersIn, scaleOf, spanOf, withMargin } from "./inputs.ts";
import { labelOf } from "./labels.ts";
import { askable, checkModel, MODEL } from "./model_inputs.ts";
import { plot } from "./plot.ts";
import { classColours, GREY, INK, seriesColours } from "./style.ts";

const MOST_PANELS = 8;

/** For each class, a number column's histogram under the density that each model fitted. */
export function densityPlot(
  models: NaiveBayesModel | Readonly<Record<string, NaiveBayesModel>>,
  data: Dataset,
  column: string,
): Figure {
  const named = byName("densityPlot", models, MODEL.expected, MODEL.accepts);
  for (const [, model] of named) {
    const lacks = "densities, as a naiveBayes model does";
    checkModel("densityPlot", model, (model) => model instanceof NaiveBayesModel, lacks);
  }
  checkDataset("densityPlot", data);
  const measure = measureIn(data.table, column);
  const classes = data.classes.slice(0, MOST_PANELS).map(String);
  const { bars, note } = histogram(data, measure);
  const [low, high] = spanOf(measure);
  const curves = named.flatMap(([name, model]) =>
    withMargin(0.1, (margin) => {
      const even = times(241, (at) => low + (high - low) * ((1 + 2 * margin) * at / 240 - margin));
      const places = distinct(askable(model, column, even));
      const densities = model.densities(column, places);
      return classes.filter((label) => densities.columns.includes(label)).flatMap((label) =>
        Array.from(numbersIn(densities, label), (density, at) => (
          { name, label, x: places[at], density: density * (measure.isDate ? DAY : 1) }
        ))
      );
    })
  );
  const isOne = named.length === 1;
  const colour = { value: isOne ? "label" : "name", scale: "color" } as const;
  return plot({
    title: `${column}: the data and the fitted ${isOne ? "density" : "densities"}, by class`,
    subtitle: sentences(
      classes.length < data.classes.length && `The first ${classes.length} classes.`,
      note,
    ),
    height: Math.max(130 * classes.length, 280) + 50,
    marginTop: 30,
    color: isOne
      ? { ...classColours(data.classes), legend: false }
      : seriesColours(named.map(([name]) => name)),
    x: scaleOf(measure),
    y: { label: measure.isDate ? "density, a day" : "density", ticks: 4, grid: true },
    fy: { domain: classes, axis: null, padding: 0.18 },
    marks: [
      Plot.rectY(bars.filter(({ label }) => classes.includes(label)), {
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
