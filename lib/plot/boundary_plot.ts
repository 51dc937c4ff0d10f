import * as Plot from "@observablehq/plot";
import { positionOf } from "../checks/errors.ts";
import { checkValue, rule } from "../checks/options.ts";
import { checkDataset, type Dataset, labelsOf } from "../data/dataset.ts";
import { Model } from "../models/model.ts";
import type { Figure } from "./figure.ts";
import { numbersIn, spanOf, spreadRows } from "./inputs.ts";
import { plot } from "./plot.ts";
import { classColours, labelOf } from "./style.ts";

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
    { x: xs[row], y: ys[row], label: String(data.classes[labelsOf(data)[row]]) }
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
