// Figures of the tables of evidence in naive Bayes and logitBoost models.
import { fail, positionOf, quote } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import type { Value } from "../data/column.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import type { WordSum } from "../engine/scorer.ts";
import { times } from "../math/arrays.ts";
import { clamp } from "../math/bins.ts";
import { scorersOf } from "../models/additive.ts";
import type { AdditiveModel } from "../models/additive_model.ts";
import { positiveOf } from "../models/decisions.ts";
import { isDecisive } from "../models/explanation.ts";
import { LogitBoostModel } from "../models/logit_boost/model.ts";
import { drawBars } from "./bar_plot.ts";
import { distinct, namesIn, sentences } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { drawCells } from "./heat_plot.ts";
import { byName, measureIn, numbersIn, quantilesOf, spanOf } from "./inputs.ts";
import { drawLines } from "./line_plot.ts";
import { askable, checkAdditive, checkModel, contrast, contrastName } from "./model_inputs.ts";
import { logOddsOf, MODEL } from "./model_inputs.ts";
import { titleOnly } from "./plot.ts";
import { classColour, classColours, evidenceColours, GREY, signed } from "./style.ts";

/** Evidence that would be written as 0.00. */
const FAINT = 0.005;

/** A text column's words that speak most for a class, and then those most against it. */
export function tellingWords(
  model: AdditiveModel,
  table: number,
  label: number,
  each: number,
): { word: string; logOdds: number }[] {
  const { featuresOf, schema } = model[internal];
  const scorers = scorersOf(model[internal], table) as WordSum[];
  const logOdds = contrast(scorers.map(({ logs }) => logs), label);
  const words = schema.features[featuresOf(table)[0]].categories
    .map((word, index) => ({ word: String(word), logOdds: logOdds[index + 1] }))
    .sort((first, second) => second.logOdds - first.logOdds);
  return words.filter(({ logOdds }, rank) =>
    logOdds > FAINT ? rank < each : logOdds < -FAINT && rank >= words.length - each
  );
}

/** The words of a text column that say most for and against a class. */
export function wordPlot(model: AdditiveModel, column: string, positive?: Value): Figure {
  checkAdditive("wordPlot", model);
  const table = positionOf(column, model.tables, "feature");
  if (scorersOf(model[internal], table)[0].shape !== "words") {
    fail(`wordPlot: ${quote(column)} is not text. List it under text when you make the dataset.`);
  }
  const { classes } = model;
  const label = positiveOf(classes, positive);
  const rival = classes.length === 2 ? classes[1 - label] : "(the others)";
  const words = tellingWords(model, table, label, 10);
  if (words.length === 0) return titleOnly(`No word in ${column} gives any evidence`);
  // A word that rules a class out is drawn a little longer than all the others.
  const edge = 1 +
    Math.max(...words.map(({ logOdds }) => isDecisive(logOdds) ? 0 : Math.abs(logOdds)));
  const bars = words.map(({ word, logOdds }) => (
    {
      name: word,
      amount: clamp(logOdds, -edge, edge),
      by: `${logOdds > 0 ? classes[label] : rival}`,
    }
  ));
  return drawBars(bars, {
    title: `The most telling words in ${column}`,
    xLabel: contrastName(classes, label),
    color: classes.length === 2 ? classColours(classes) : {
      domain: [classes[label], rival],
      range: [classColour(label), GREY],
    },
  }, (amount) => signed(Math.abs(amount) < edge ? amount : amount * Infinity));
}

/** The evidence that a number column gives, along its range, in one model or several. */
export function curvePlot(
  models: AdditiveModel | Readonly<Record<string, AdditiveModel>>,
  data: Dataset,
  column: string,
  positive?: Value,
): Figure {
  const named = byName("curvePlot", models, MODEL.expected, MODEL.accepts);
  for (const [, model] of named) checkAdditive("curvePlot", model);
  checkDataset("curvePlot", data);
  const measure = measureIn(data.table, column);
  const [low, high] = spanOf(measure);
  // Bins are narrow where the rows are crowded, so the curve is also taken at their quantiles.
  const places = [
    ...times(301, (step) => low + (high - low) * step / 300),
    ...quantilesOf(measure.values, times(301, (step) => step / 300)),
  ].filter((place) => place >= low && place <= high);
  const { classes } = named[0][1];
  const label = positiveOf(classes, positive);
  const points = named.flatMap(([name, model]) => {
    const xs = distinct(askable(model, column, places));
    const ys = logOddsOf(
      model,
      column,
      { [column]: xs },
      positiveOf(model.classes, classes[label]),
    );
    return xs.map((x, at) => ({ x, y: isDecisive(ys[at]) ? NaN : ys[at], by: name }));
  });
  return drawLines(points, {
    title: `The evidence from ${column}`,
    subtitle: sentences(points.some(({ y }) => isNaN(y)) && "In a gap, a class is ruled out."),
    xLabel: measure.label,
    yLabel: contrastName(classes, label),
    rules: { "no evidence": 0 },
  }, measure.isDate ? { x: { type: "utc" } } : {});
}

/** A logitBoost pair's table as a heat map. `pair` is one of `model.pairs`. */
export function pairPlot(model: LogitBoostModel, pair: string, positive?: Value): Figure {
  const lacks = "pairs, as a logitBoost model can";
  checkModel("pairPlot", model, (model) => model instanceof LogitBoostModel, lacks);
  positionOf(pair, model.pairs, "pair");
  const { classes } = model;
  const label = positiveOf(classes, positive);
  const table = model.parameters(pair);
  const [yLabel, xLabel, ...byClass] = table.columns;
  const logOdds = contrast(byClass.map((name) => numbersIn(table, name)), label);
  const reach = logOdds.reduce((most, own) => Math.max(most, Math.abs(own)), 0) || 1;
  const [xs, ys] = [xLabel, yLabel].map((name) => namesIn(table, name));
  const cells = xs.map((x, row) => ({ x, y: ys[row], value: logOdds[row] }));
  // Low values go at the bottom, as on any other axis.
  return drawCells(cells, distinct(xs), distinct(ys).reverse(), {
    title: `What ${pair} adds to the two columns' own evidence`,
    xLabel,
    yLabel,
    color: {
      label: contrastName(classes, label),
      domain: [-reach, 0, reach],
      ...evidenceColours(classes.length, label),
    },
  });
}
