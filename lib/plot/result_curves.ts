// Curves of one class's probability on held-out rows, in the unit square.
import * as Plot from "@observablehq/plot";
import type { Value } from "../data/column.ts";
import type { Table } from "../data/table.ts";
import type { Assessment } from "../evaluate/assessment.ts";
import { positiveOf } from "../models/decisions.ts";
import { COLOURED } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { numbersIn } from "./inputs.ts";
import { plot } from "./plot.ts";
import { type Results, resultsIn } from "./result_figures.ts";
import { DASHED, seriesColours } from "./style.ts";

interface Curve {
  points: { x: number; y: number; rows?: number }[];
  /** What the legend says of it, after its name. */
  summary?: string;
  /** Where guessing would be at the square's two sides. Default: the diagonal. */
  guess?: [number, number];
}

/** About half a pixel. */
const GRAIN = 0.0015;

/** A long curve needs only the points at which it enters and leaves each grain of the square. */
function pointsOf(curve: Table<object>, x: string, y: string): Curve["points"] {
  const [xs, ys] = [numbersIn(curve, x), numbersIn(curve, y)];
  const points: Curve["points"] = [];
  for (let at = 0; at < xs.length; at++) {
    const last = points.at(-1);
    const isNear = (at: number): boolean =>
      Math.abs(xs[at] - last!.x) < GRAIN && Math.abs(ys[at] - last!.y) < GRAIN;
    if (!last || !isNear(at + 1)) points.push({ x: xs[at], y: ys[at] });
  }
  return points;
}

function squarePlot(
  action: string,
  [results, positive]: [Results, Value | undefined],
  text: { title: string; subtitle: string; x: string; y: string },
  curveOf: (result: Assessment, positive: Value) => Curve,
): Figure {
  const named = resultsIn(action, results);
  const { classes } = named[0][1];
  const label = classes[positiveOf(classes, positive)];
  const curves = named.map(([name, result]) => {
    const curve = curveOf(result, label);
    return { guess: [0, 1], ...curve, by: [name, curve.summary].filter(Boolean).join(", ") };
  });
  const points = curves.flatMap(({ by, points }) => points.map((point) => ({ ...point, by })));
  const guesses = new Map(curves.map(({ guess }) => [String(guess), guess]));
  const dots = points.filter(({ rows }) => rows);
  const unit = { domain: [0, 1], grid: true, inset: 8 };
  return plot({
    title: `${text.title} for ${label}`,
    subtitle: text.subtitle,
    width: 540,
    height: 440,
    color: { ...seriesColours(curves.map(({ by }) => by)), legend: curves[0].by !== "" },
    x: { ...unit, label: text.x },
    y: { ...unit, label: text.y },
    r: { range: [0, 10] },
    marks: [
      Plot.link([...guesses.values()], { x1: 0, y1: "0", x2: 1, y2: "1", ...DASHED }),
      Plot.line(points, { x: "x", y: "y", z: "by", stroke: COLOURED, strokeWidth: 2 }),
      Plot.dot(dots, { x: "x", y: "y", r: "rows", fill: COLOURED, fillOpacity: 0.8 }),
    ],
  });
}

/** The ROC curve of one class against the rest, with its area. */
export function rocPlot(results: Results, positive?: Value): Figure {
  return squarePlot("rocPlot", [results, positive], {
    title: "ROC curve",
    subtitle: "The dashed diagonal is guessing.",
    x: "false positive rate",
    y: "true positive rate",
  }, (result, label) => {
    const { curve, area } = result.roc(label);
    const points = pointsOf(curve, "falsePositiveRate", "truePositiveRate");
    return { points, summary: `area ${area.toFixed(3)}` };
  });
}

/** Precision against recall for one class, in steps whose area is the average precision. */
export function precisionRecallPlot(results: Results, positive?: Value): Figure {
  return squarePlot("precisionRecallPlot", [results, positive], {
    title: "Precision and recall",
    subtitle: "The dashed line is guessing: the class's share of the rows.",
    x: "recall: the share of the class that is found",
    y: "precision: the share of the finds that are right",
  }, (result, label) => {
    const { curve, area } = result.precisionRecall(label);
    const points = pointsOf(curve, "recall", "precision")
      .flatMap((point, at, all) => [{ x: all[at - 1]?.x ?? 0, y: point.y }, point]);
    // At the lowest threshold, every row is a find.
    const share = points.at(-1)!.y;
    return { points, summary: `average precision ${area.toFixed(3)}`, guess: [share, share] };
  });
}

/** How often a class turned out right, against the probability that it was given. */
export function calibrationPlot(results: Results, positive?: Value): Figure {
  return squarePlot("calibrationPlot", [results, positive], {
    title: "Calibration",
    subtitle: "Honest probabilities lie on the diagonal. A dot's area is its number of rows.",
    x: "predicted probability",
    y: "observed share",
  }, (result, label) => ({
    points: result.calibration(label).rows()
      .map(({ predicted, observed, rows }) => ({ x: predicted, y: observed, rows })),
  }));
}
