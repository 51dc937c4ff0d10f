// Figures of cross-validations.
import * as Plot from "@observablehq/plot";
import { checkValue, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { BASELINE, Comparison } from "../evaluate/compare.ts";
import { CrossValidation } from "../evaluate/fold_results.ts";
import { barPlot, dotPlot, heatPlot } from "./charts.ts";
import { largest } from "./data_figures.ts";
import type { Figure } from "./figure.ts";
import { byName, classOf, numbersIn, sampleOf } from "./inputs.ts";
import { plot } from "./plot.ts";
import { GREY, labelOf, seriesColours } from "./style.ts";

/** One cross-validation, several by name, or a comparison's. */
export type Results = CrossValidation | Readonly<Record<string, CrossValidation>> | Comparison;

const RESULT = rule("what await crossValidate(...) gives", (v) => v instanceof CrossValidation);

function resultsIn(action: string, results: Results): [string, CrossValidation][] {
  if (!(results instanceof Comparison)) {
    return byName(action, results, RESULT.expected, RESULT.accepts);
  }
  return Object.entries(results.results).filter(([name]) => name !== BASELINE);
}

/** Every fold's accuracy for each learner, with a comparison's baseline as a dashed line. */
export function foldPlot(results: Results, title: string = "Accuracy in every fold"): Figure {
  const named = resultsIn("foldPlot", results);
  const dots = named.flatMap(([name, { folds }]) =>
    Array.from(numbersIn(folds, "accuracy"), (accuracy) => ({ accuracy, learner: name || "folds" }))
  );
  const baseline = results instanceof Comparison && results.results[BASELINE].accuracy.mean;
  return dotPlot(dots, {
    x: "accuracy",
    y: "learner",
    by: "learner",
    title,
    subtitle: "A dot is one fold, and a bar is their mean.",
    rules: baseline === false ? {} : { "majority class": baseline },
    color: { ...seriesColours(named.map(([name]) => name || "folds")), legend: false },
  });
}

/** Which classes are mistaken for which. */
export function confusionPlot(result: CrossValidation): Figure {
  checkValue("confusionPlot", "the argument", result, RESULT);
  const confusion = result.confusion();
  const rows = numbersIn(result.byClass(), "rows");
  const classes = result.classes.map((name, label) => ({ name: String(name), label }));
  const { shown, subtitle } = largest(classes, ({ label }) => rows[label]);
  const cells = shown.flatMap((actual) =>
    shown.map(({ name }) => (
      { actual: actual.name, predicted: name, rows: numbersIn(confusion, name)[actual.label] }
    ))
  );
  const title = "Held-out rows, by actual and predicted class";
  return heatPlot(cells, { x: "predicted", y: "actual", by: "rows", title, subtitle });
}

/** Precision, recall and F1 for each class. */
export function classScorePlot(result: CrossValidation): Figure {
  checkValue("classScorePlot", "the argument", result, RESULT);
  const { shown, subtitle } = largest(result.byClass().rows(), ({ rows }) => Number(rows));
  const cells = shown.flatMap((row) =>
    (["precision", "recall", "f1"] as const).map((measure) => ({
      measure,
      class: row.class,
      score: row[measure],
    }))
  );
  const title = "Precision, recall and F1 on held-out rows";
  return heatPlot(cells, { x: "measure", y: "class", by: "score", title, subtitle });
}

/** Log loss for each learner: lower is better. */
export function lossPlot(results: Results): Figure {
  const named = resultsIn("lossPlot", results);
  const bars = named.map(([name, { logLoss }]) => ({ learner: name || "log loss", logLoss }));
  return barPlot(bars, {
    x: "logLoss",
    y: "learner",
    by: "learner",
    xLabel: "log loss (lower is better)",
    title: "Log loss on held-out rows",
    rules: results instanceof Comparison
      ? { "majority class": results.results[BASELINE].logLoss }
      : {},
    color: { ...seriesColours(bars.map(({ learner }) => learner)), legend: false },
  });
}

/** Curves in the unit square, against its diagonal. */
function squarePlot(
  curves: { name: string; points: { x: number; y: number; rows?: number }[] }[],
  spec: Plot.PlotOptions,
): Figure {
  const points = curves.flatMap(({ name, points }) => points.map((point) => ({ ...point, name })));
  const colour = { value: "name", scale: "color" } as const;
  const names = curves.map(({ name }) => name);
  return plot({
    ...spec,
    width: 540,
    height: 440,
    color: { ...seriesColours(names), legend: names[0] !== "" },
    x: { ...spec.x, domain: [0, 1], grid: true, inset: 8 },
    y: { ...spec.y, domain: [0, 1], grid: true, inset: 8 },
    r: { range: [0, 10] },
    marks: [
      Plot.line([[0, 0], [1, 1]], { stroke: GREY, strokeDasharray: "4,3" }),
      Plot.line(points, { x: "x", y: "y", z: "name", stroke: colour, strokeWidth: 2 }),
      "rows" in points[0]
        ? Plot.dot(points, { x: "x", y: "y", r: "rows", fill: colour, fillOpacity: 0.8 })
        : null,
    ],
  });
}

/** The ROC curve of one class against the rest, with its area. */
export function rocPlot(results: Results, positive?: Value): Figure {
  const named = resultsIn("rocPlot", results);
  const { classes } = named[0][1];
  const label = classes[classOf(classes, positive)];
  const curves = named.map(([name, result]) => {
    const { curve, area } = result.roc(label);
    const points = sampleOf(curve, 400).rows().map((row) => (
      { x: Number(row.falsePositiveRate), y: Number(row.truePositiveRate) }
    ));
    return { name: `${labelOf(name, 24)}${name && ", "}area ${area.toFixed(3)}`, points };
  });
  return squarePlot(curves, {
    title: `ROC curve for ${labelOf(label)}`,
    subtitle: "The dashed diagonal is guessing.",
    x: { label: "false positive rate" },
    y: { label: "true positive rate" },
  });
}

/** How often a class turned out right, against the probability that it was given. */
export function calibrationPlot(results: Results, positive?: Value): Figure {
  const named = resultsIn("calibrationPlot", results);
  const { classes } = named[0][1];
  const label = classes[classOf(classes, positive)];
  const curves = named.map(([name, result]) => ({
    name,
    points: result.calibration(label).rows().map(({ predicted, observed, rows }) => (
      { x: Number(predicted), y: Number(observed), rows: Number(rows) }
    )),
  }));
  return squarePlot(curves, {
    title: `Calibration for ${labelOf(label)}`,
    subtitle: "Honest probabilities lie on the diagonal. A dot's area is its number of rows.",
    x: { label: "predicted probability" },
    y: { label: "observed share" },
  });
}
