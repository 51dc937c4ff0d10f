// Figures of how models did on held-out rows. Their curves are in result_curves.ts.
import { fail, quote } from "../checks/errors.ts";
import { checkValue, rule, TEXT } from "../checks/options.ts";
import { Assessment } from "../evaluate/assessment.ts";
import { BASELINE, Comparison } from "../evaluate/compare.ts";
import { Evaluation } from "../evaluate/evaluate.ts";
import { CrossValidation } from "../evaluate/fold_results.ts";
import { drawBars } from "./bar_plot.ts";
import { largest, type Look, sentences } from "./chart_options.ts";
import { type Dot, drawDots } from "./dot_plot.ts";
import type { Figure } from "./figure.ts";
import { drawCells } from "./heat_plot.ts";
import { byName, numbersIn } from "./inputs.ts";

/** One evaluation or cross-validation, several by name, or a comparison's. */
export type Results = Assessment | Readonly<Record<string, Assessment>> | Comparison;

const RESULT = rule(
  "what evaluate(...) or await crossValidate(...) gives",
  (value) => value instanceof Assessment,
);

export function resultsIn(action: string, results: Results): [string, Assessment][] {
  if (!(results instanceof Comparison)) {
    return byName(action, results, RESULT.expected, RESULT.accepts);
  }
  return Object.entries(results.results).filter(([name]) => name !== BASELINE);
}

/** The classes of one result that there is room for. */
function classesIn(action: string, result: Assessment): { shown: number[]; subtitle?: string } {
  if (result instanceof Comparison) {
    const [name] = Object.keys(result.results);
    fail(
      `${action} draws one learner's result. Pass one, like comparison.results[${quote(name)}].`,
    );
  }
  checkValue(action, "the argument", result, RESULT);
  const rows = numbersIn(result.byClass(), "rows");
  return largest(result.classes.map((_, label) => label), (label) => rows[label]);
}

/** A row for each learner names it already, and a comparison's baseline is a dashed line. */
function lookOf(results: Results, measure: (result: Assessment) => number): Look {
  const baseline = results instanceof Comparison && results.results[BASELINE];
  return {
    rules: baseline ? { "majority class": measure(baseline) } : {},
    color: { legend: false },
  };
}

/** Each learner's accuracy: in every fold or, for an evaluation, with its interval. */
export function foldPlot(results: Results, title?: string): Figure {
  const named = resultsIn("foldPlot", results);
  checkValue("foldPlot", "the title", title ?? "", TEXT);
  const dots = named.flatMap(([by, result]): Dot[] => {
    if (result instanceof Evaluation) {
      const { mean, low, high } = result.accuracy;
      return [{ name: by || "held-out rows", by, amount: mean, interval: { low, high } }];
    }
    const accuracies = numbersIn((result as CrossValidation).folds, "accuracy");
    return Array.from(accuracies, (amount) => ({ name: by || "folds", by, amount }));
  });
  const hasFolds = named.some(([, result]) => result instanceof CrossValidation);
  const rows = [...new Set(dots.map(({ name }) => name))];
  const means = new Map(rows.map((name, at) => [name, named[at][1].accuracy.mean]));
  return drawDots(dots, means, {
    ...lookOf(results, ({ accuracy }) => accuracy.mean),
    title: title ?? (hasFolds ? "Accuracy in every fold" : "Accuracy on held-out rows"),
    subtitle: sentences(
      hasFolds && "A dot is one fold, and a bar is their mean.",
      dots.some(({ interval }) => interval) && "A band is the 95% interval around the accuracy.",
    ),
    xLabel: "accuracy",
  });
}

/** Log loss for each learner: lower is better. */
export function lossPlot(results: Results): Figure {
  const bars = resultsIn("lossPlot", results)
    .map(([by, { logLoss }]) => ({ name: by || "log loss", by, amount: logLoss }));
  return drawBars(bars, {
    ...lookOf(results, ({ logLoss }) => logLoss),
    title: "Log loss on held-out rows",
    xLabel: "log loss (lower is better)",
  });
}

/** Which classes are mistaken for which. */
export function confusionPlot(result: Assessment): Figure {
  const { shown, subtitle } = classesIn("confusionPlot", result);
  const [confusion, names] = [result.confusion(), result.classes.map(String)];
  const cells = shown.flatMap((predicted) => {
    const rows = numbersIn(confusion, names[predicted]);
    return shown.map((actual) => ({ x: names[predicted], y: names[actual], value: rows[actual] }));
  });
  const axis = shown.map((label) => names[label]);
  return drawCells(cells, axis, axis, {
    title: "Held-out rows, by actual and predicted class",
    subtitle,
    xLabel: "predicted",
    yLabel: "actual",
    color: { label: "rows" },
  });
}

/** Precision, recall and F1 for each class. */
export function classScorePlot(result: Assessment): Figure {
  const { shown, subtitle } = classesIn("classScorePlot", result);
  const [scores, names] = [result.byClass().rows(), result.classes.map(String)];
  const measures = ["precision", "recall", "f1"] as const;
  const cells = shown.flatMap((label) =>
    measures.map((measure) => ({ x: measure, y: names[label], value: scores[label][measure] }))
  );
  return drawCells(cells, [...measures], shown.map((label) => names[label]), {
    title: "Precision, recall and F1 on held-out rows",
    subtitle,
    xLabel: "measure",
    yLabel: "class",
    color: { label: "score", domain: [0, 1] },
  });
}
