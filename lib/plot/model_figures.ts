// Figures of what a model has learned, and of one of its answers.
import * as Plot from "@observablehq/plot";
import { positionOf } from "../checks/errors.ts";
import { checkValue, rule } from "../checks/options.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import type { Table } from "../data/table.ts";
import { formatPercent } from "../display/view.ts";
import { times } from "../math/arrays.ts";
import { Explanation, isDecisive } from "../models/explanation.ts";
import { Model } from "../models/model.ts";
import { NaiveBayesModel } from "../models/naive_bayes_model.ts";
import { linePlot } from "./charts.ts";
import { histogram } from "./data_figures.ts";
import type { Figure } from "./figure.ts";
import { byName, numbersIn, spanOf, spreadRows } from "./inputs.ts";
import { plot } from "./plot.ts";
import {
  classColour,
  classColours,
  GREY,
  INK,
  labelOf,
  rowsOf,
  seriesColours,
  textWidth,
} from "./style.ts";

function signed(logOdds: number): string {
  return (logOdds < 0 ? "−" : "+") + (isDecisive(logOdds) ? "∞" : Math.abs(logOdds).toFixed(2));
}

/** One answer's log-odds as a walk: from the prior, a step for each piece of evidence. */
export function evidencePlot(explanation: Explanation): Figure {
  const demand = rule("what model.explain(row) returns", (value) => value instanceof Explanation);
  checkValue("evidencePlot", "the argument", explanation, demand);
  const { classes, label, against, prior, probability } = explanation;
  const pieces = [{ column: "prior", value: null, logOdds: prior }, ...explanation.strongest(15)];
  // A zero probability is an endless step. It is drawn a little longer than all the others.
  const longest = pieces.reduce(
    (sum, { logOdds }) => sum + (isDecisive(logOdds) ? 0 : Math.abs(logOdds)),
    1,
  );
  let position = 0;
  const steps = pieces.map(({ column, value, logOdds }, index) => {
    const length = isDecisive(logOdds) ? Math.sign(logOdds) * longest : logOdds;

    return {
      index,
      name: value === null ? labelOf(column) : `${labelOf(column, 34)} = ${labelOf(value, 22)}`,
      from: position,
      to: position += length,
      favours: String(logOdds >= 0 ? label : against),
      text: signed(logOdds),
    };
  });
  const isToScale = !pieces.some(({ logOdds }) => isDecisive(logOdds));
  const span = Math.max(...steps.map(({ to }) => Math.abs(to)));
  const pair = [label, against];
  const rows = rowsOf(steps.map(({ name }) => name));
  return plot({
    ...rows,
    title: `Why ${labelOf(label)}, with probability ${formatPercent(probability)}`,
    marginLeft: Math.max(...steps.map(({ name }) => textWidth(name))) + 24,
    marginRight: 56,
    color: {
      label: "favours",
      domain: pair.map(String),
      range: pair.map((name) => classColour(classes.indexOf(name))),
    },
    x: {
      label: `log-odds of ${labelOf(label, 24)} against ${labelOf(against, 24)}`,
      grid: true,
      nice: true,
      ...(!isToScale && { ticks: [0] }),
    },
    y: { ...rows.y, domain: steps.map(({ index }) => index), tickFormat: (at) => steps[at].name },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleX([position], { stroke: GREY, strokeDasharray: "4,3" }),
      Plot.text([`total ${signed(explanation.logOdds)}`], {
        x: position,
        frameAnchor: "top",
        dy: -13,
        fill: "#555",
      }),
      Plot.barX(steps, {
        x1: "from",
        x2: "to",
        y: "index",
        fill: { value: "favours", scale: "color" },
      }),
      Plot.dot(steps.filter(({ from, to }) => Math.abs(to - from) > span / 20), {
        x: ({ from, to }) => (from + to) / 2,
        y: "index",
        rotate: ({ from, to }) => to > from ? 90 : -90,
        symbol: "triangle",
        fill: "white",
        r: 3,
      }),
      Plot.text(steps, {
        x: ({ from, to }) => Math.max(from, to),
        y: "index",
        text: "text",
        textAnchor: "start",
        dx: 5,
        fill: INK,
        stroke: "white",
      }),
    ],
  });
}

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
    const isCount = model.schema.features.some((f) => f.name === column && f.kind === "count");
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

const GRID_COLUMNS = 150;
const GRID_ROWS = 100;

/** The model's answer over the plane of two number columns, with its other columns missing. */
export function boundaryPlot(model: Model, data: Dataset, x: string, y: string): Figure {
  checkValue("boundaryPlot", "the model", model, rule("a fitted model", (m) => m instanceof Model));
  checkDataset("boundaryPlot", data);
  for (const name of [x, y]) positionOf(name, model.features, "feature");
  const [xs, ys] = [x, y].map((name) => numbersIn(data.table, name));
  const [xAt, yAt] = [xs, ys].map((values, axis) => {
    const [low, high] = spanOf(values);
    const steps = axis === 0 ? GRID_COLUMNS : GRID_ROWS;
    return (step: number): number => low + (high - low) * (1.1 * step / steps - 0.05);
  });
  const size = GRID_COLUMNS * GRID_ROWS;
  const unknown = new Float64Array(size).fill(NaN);
  const answers = model.predict({
    ...Object.fromEntries(model.features.map((name) => [name, unknown])),
    [x]: unknown.map((_, cell) => xAt(cell % GRID_COLUMNS + 0.5)),
    [y]: unknown.map((_, cell) => yAt(Math.floor(cell / GRID_COLUMNS) + 0.5)),
  });
  // Neighbouring cells with the same answer become one rectangle.
  const regions: { x1: number; x2: number; y1: number; y2: number; label: string }[] = [];
  answers.forEach((answer, cell) => {
    const [row, column] = [Math.floor(cell / GRID_COLUMNS), cell % GRID_COLUMNS];
    if (column > 0 && answer === answers[cell - 1]) regions.at(-1)!.x2 = xAt(column + 1);
    else {regions.push({
        x1: xAt(column),
        x2: xAt(column + 1),
        y1: yAt(row),
        y2: yAt(row + 1),
        label: String(answer),
      });}
  });
  const dots = Array.from(spreadRows(data.rowCount, 500), (row) => (
    { x: xs[row], y: ys[row], label: String(data.classes[data.labels[row]]) }
  ));
  return plot({
    title: `The predicted ${data.target}, by ${x} and ${y}`,
    subtitle: "Shading is the model's answer. Dots are rows, in the colour of their true class.",
    height: 420,
    color: classColours(data.classes),
    x: { label: labelOf(x, 80), domain: [xAt(0), xAt(GRID_COLUMNS)] },
    y: { label: labelOf(y, 80), domain: [yAt(0), yAt(GRID_ROWS)] },
    marks: [
      Plot.rect(regions, {
        x1: "x1",
        x2: "x2",
        y1: "y1",
        y2: "y2",
        fill: "label",
        stroke: "label",
        opacity: 0.2,
      }),
      Plot.dot(dots, {
        x: "x",
        y: "y",
        fill: "label",
        r: 3.5,
        stroke: "white",
        strokeWidth: 0.6,
        clip: true,
      }),
    ],
  });
}

/** A boosted model's `history`: AdaBoost's errors and votes, or logitBoost's held-out loss. */
export function historyPlot(model: Model & { history: Table }): Figure {
  const demand = rule("a boosted model", (value) => value instanceof Model && "history" in value);
  checkValue("historyPlot", "the argument", model, demand);
  const rounds = model.history.rows();
  if (!model.history.columns.includes("alpha")) {
    const title = "Log loss on the rows held out, round by round";
    return linePlot(rounds, { x: "round", y: "heldOutLoss", yLabel: "log loss", title });
  }
  const lines = rounds.flatMap(({ round, error, alpha }) => [
    { round, value: error, by: "error ε" },
    { round, value: alpha, by: "vote α" },
  ]);
  const rules = { chance: 1 - 1 / model.classes.length };
  const title = "Each round's weighted error and vote";
  return linePlot(lines, { x: "round", y: "value", by: "by", yLabel: "ε and α", rules, title });
}
