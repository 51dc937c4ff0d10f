// Figures of the tables of evidence in naive Bayes and logitBoost models.

import { internal } from "../checks/internal.ts";
import { fail, positionOf, quote } from "../checks/errors.ts";
import { checkValue, type Rule, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import type { Table } from "../data/table.ts";
import type { WordSum } from "../engine/scorer.ts";
import { times } from "../math/arrays.ts";
import { scorersOf } from "../models/additive.ts";
import { AdditiveModel } from "../models/additive_model.ts";
import { LogitBoostModel } from "../models/logit_boost/model.ts";
import { barPlot, heatPlot, linePlot } from "./charts.ts";
import type { Figure } from "./figure.ts";
import { byName, classOf, numbersIn, spanOf } from "./inputs.ts";
import { classColours, evidenceColours, labelOf } from "./style.ts";

export const ADDITIVE: Rule = rule(
  "a naive Bayes or logitBoost model (a vote of models has no tables)",
  (model) => model instanceof AdditiveModel,
);

/** One class's scores less the mean of the other classes': for two classes, the log-odds. */
export function contrast(byClass: readonly Float64Array[], label: number): Float64Array {
  return byClass[label].map((own, row) => {
    const all = byClass.reduce((sum, scores) => sum + scores[row], 0);
    return own - (all - own) / (byClass.length - 1);
  });
}

export function logOddsIn(table: Table, classes: readonly Value[], label: number): Float64Array {
  return contrast(classes.map((name) => numbersIn(table, String(name))), label);
}

export function contrastName(classes: readonly Value[], label: number): string {
  const rival = classes.length === 2 ? labelOf(classes[1 - label], 24) : "the others' mean";
  return `log-odds of ${labelOf(classes[label], 24)} against ${rival}`;
}

/** A text column's words that speak most for a class and most against it, strongest first. */
export function tellingWords(
  model: AdditiveModel,
  term: number,
  label: number,
  each: number,
): { word: string; logOdds: number }[] {
  const [features, scorers] = [model[internal].featuresOf(term), scorersOf(model[internal], term)];
  const logOdds = contrast(scorers.map((scorer) => (scorer as WordSum).logs), label);
  const words = model[internal].schema.features[features[0]].categories
    .map((word, index) => ({ word: String(word), logOdds: logOdds[index + 1] }))
    .sort((first, second) => second.logOdds - first.logOdds);
  return words.filter((_, rank) => rank < each || rank >= words.length - each);
}

/** The words of a text column that say most for and against a class. */
export function wordPlot(model: AdditiveModel, column: string, positive?: Value): Figure {
  checkValue("wordPlot", "the model", model, ADDITIVE);
  const term = positionOf(column, model.tables, "feature");
  if (scorersOf(model[internal], term)[0].shape !== "words") {
    fail(`wordPlot: ${quote(column)} is not text. List it under text when you make the dataset.`);
  }
  const { classes } = model;
  const label = classOf(classes, positive);
  const rival = classes.length === 2 ? classes[1 - label] : "the others";
  const bars = tellingWords(model, term, label, 10).map((word) => (
    { ...word, favours: word.logOdds > 0 ? classes[label] : rival }
  ));
  return barPlot(bars, {
    x: "logOdds",
    y: "word",
    by: "favours",
    xLabel: contrastName(classes, label),
    title: `The most telling words in ${column}`,
    color: classColours(classes.length === 2 ? classes : [...classes, rival]),
  });
}

/** The evidence that a number column gives, along its range, in one model or several. */
export function curvePlot(
  models: AdditiveModel | Readonly<Record<string, AdditiveModel>>,
  data: Dataset,
  column: string,
  positive?: Value,
): Figure {
  const named = byName("curvePlot", models, ADDITIVE.expected, ADDITIVE.accepts);
  checkDataset("curvePlot", data);
  const [low, high] = spanOf(numbersIn(data.table, column));
  const places = times(301, (step) => low + (high - low) * step / 300);
  const { classes } = named[0][1];
  const label = classOf(classes, positive);
  const points = named.flatMap(([by, model]) => {
    const isCount = model[internal].schema.features.some((f) =>
      f.name === column && f.kind === "count"
    );
    const xs = isCount ? places.map(Math.round) : places;
    const logOdds = logOddsIn(model.evidence(column, { [column]: xs }), classes, label);
    return xs.map((x, index) => ({ x, y: logOdds[index], by }));
  });
  return linePlot(points, {
    x: "x",
    y: "y",
    by: named.length > 1 ? "by" : undefined,
    title: `The evidence from ${column}`,
    xLabel: column,
    yLabel: contrastName(classes, label),
    rules: { "no evidence": 0 },
  });
}

/** A logitBoost pair's table as a heat map. `pair` is one of `model.pairs`. */
export function pairPlot(model: LogitBoostModel, pair: string, positive?: Value): Figure {
  const demand = rule("a logitBoost model", (value) => value instanceof LogitBoostModel);
  checkValue("pairPlot", "the model", model, demand);
  positionOf(pair, model.pairs, "pair");
  const { classes } = model;
  const label = classOf(classes, positive);
  const table = model.parameters(pair);
  const [yLabel, xLabel] = table.columns;
  const logOdds = logOddsIn(table, classes, label);
  const reach = Math.max(...logOdds.map(Math.abs));
  const [x, y] = [xLabel, yLabel].map((name) => table.column(name) as Value[]);
  // Low values go at the bottom, as on any other axis.
  const cells = [...Map.groupBy(times(table.rowCount, (row) => row), (row) => y[row]).values()]
    .reverse().flat().map((row) => ({ x: x[row], y: y[row], logOdds: logOdds[row] }));

  return heatPlot(cells, {
    x: "x",
    y: "y",
    by: "logOdds",
    xLabel,
    yLabel,
    title: `What ${pair} adds to the two columns' own evidence`,
    color: {
      label: contrastName(classes, label),
      domain: [-reach, 0, reach],
      ...evidenceColours(classes.length, label),
    },
  });
}
