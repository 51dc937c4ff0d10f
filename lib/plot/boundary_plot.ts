import * as Plot from "@observablehq/plot";
import { fail, positionOf, quote, withCommas } from "../checks/errors.ts";
import { checkOptions, checkValue, TEXT } from "../checks/options.ts";
import { compareValues, type Value } from "../data/column.ts";
import { checkDataset, type Dataset, labelsOf } from "../data/dataset.ts";
import { evenSample, gather, rowsWhere, times, total } from "../math/arrays.ts";
import { checkedWeights, WEIGHTS } from "../models/learner.ts";
import type { Model } from "../models/model.ts";
import { distinct, sentences } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { measureIn, scaleOf, spanOf, withMargin } from "./inputs.ts";
import { answersFrom, askable, MODEL } from "./model_inputs.ts";
import { plot } from "./plot.ts";
import { classColours } from "./style.ts";

const GRID = [200, 120];
const MOST_DOTS = 500;
/** The radius of a row of average weight, and the most that any row's may be. */
const [RADIUS, MOST_RADIUS] = [3.5, 24];

/** Some cells of the grid, from one edge to another in each direction. */
interface Block {
  label: string;
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** Joins neighbouring cells with the same answer: along each row, and then like runs upwards. */
function blocksOf(answers: Value[]): Block[] {
  const blocks: Block[] = [];
  const latest = new Map<string, Block>();
  for (let row = 0; row < GRID[1]; row++) {
    const own = answers.slice(row * GRID[0], (row + 1) * GRID[0]);
    for (let left = 0, right = 1; right <= own.length; right++) {
      if (own[right] === own[left]) continue;
      const [label, key] = [String(own[left]), `${left} ${right} ${own[left]}`];
      if (latest.get(key)?.top !== row) {
        blocks.push({ label, left, right, bottom: row, top: row });
        latest.set(key, blocks.at(-1)!);
      }
      latest.get(key)!.top++;
      left = right;
    }
  }
  return blocks;
}

/**
 * The model's answer over the plane of two number columns, without its other columns. Given
 * `weights`, one for each row, a dot's area is its row's weight.
 */
export function boundaryPlot(
  model: Model,
  data: Dataset,
  x: string,
  y: string,
  options: { weights?: ArrayLike<number>; title?: string } = {},
): Figure {
  checkValue("boundaryPlot", "the model", model, MODEL);
  checkDataset("boundaryPlot", data);
  const { title = `The predicted ${data.target}, by ${x} and ${y}`, ...given } = checkOptions(
    "boundaryPlot",
    options,
    { weights: WEIGHTS, title: TEXT },
  );
  const weights = checkedWeights("boundaryPlot", data, given);
  for (const name of [x, y]) positionOf(name, model.features, "feature");
  if (x === y) fail(`boundaryPlot: both axes are ${quote(x)}. Name two different columns.`);
  const measures = [x, y].map((name) => measureIn(data.table, name));

  const { edges: [xs, ys], answers } = withMargin(0.05, (margin) => {
    const edges = measures.map(spanOf).map(([low, high], axis) =>
      times(
        GRID[axis] + 1,
        (at) => low + (high - low) * ((1 + 2 * margin) * at / GRID[axis] - margin),
      )
    );
    const [across, up] = edges.map((own, axis) =>
      askable(model, measures[axis].name, own.slice(1).map((edge, at) => (own[at] + edge) / 2))
    );
    const cells = new Float64Array(GRID[0] * GRID[1]);
    const answers = answersFrom(model, cells.length, {
      [x]: cells.map((_, cell) => across[cell % GRID[0]]),
      [y]: cells.map((_, cell) => up[Math.floor(cell / GRID[0])]),
    });
    return { edges, answers };
  });
  // A class's blocks are one shape, so that no seam shows between them.
  const regions = [...Map.groupBy(blocksOf(answers), ({ label }) => label)].map(([label, own]) => ({
    label,
    type: "MultiPolygon",
    coordinates: own.map(({ left, right, bottom, top }) => [
      [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
        .map(([column, row]) => [xs[column], ys[row]]),
    ]),
  }));

  const [across, up] = measures.map(({ values }) => values);
  const isWithin = (value: number, edges: number[]): boolean =>
    value >= edges[0] && value <= edges.at(-1)! + (edges[1] - edges[0]) / 2;
  const inView = rowsWhere(data.rowCount, (r) => isWithin(across[r], xs) && isWithin(up[r], ys));
  const dots = Array.from(gather(inView, evenSample(inView.length, MOST_DOTS)), (row) => (
    { x: across[row], y: up[row], r: weights[row], label: `${data.classes[labelsOf(data)[row]]}` }
  ));
  const heaviest = Math.max(...dots.map(({ r }) => r)) * (RADIUS / MOST_RADIUS) ** 2;
  const classes = distinct([...model.classes, ...data.classes]).sort(compareValues);
  const fill = { value: "label", scale: "color" } as const;
  return plot({
    title,
    subtitle: sentences(
      `Shading is the model's answer${
        model.features.length > 2 ? " without its other columns" : ""
      }.`,
      "Dots are rows, in the colour of their true class.",
      given.weights && "A dot's area is its weight.",
      dots.length < data.rowCount && `${dots.length} of ${withCommas(data.rowCount)} are drawn.`,
    ),
    height: 420,
    color: classColours(distinct(classes.map(String))),
    x: { ...scaleOf(measures[0]), domain: [xs[0], xs.at(-1)] },
    y: { ...scaleOf(measures[1]), domain: [ys[0], ys.at(-1)] },
    r: { domain: [0, Math.max(total(weights) / data.rowCount, heaviest)], range: [0, RADIUS] },
    marks: [
      Plot.geo(regions, {
        fill: { ...fill, value: ({ label }) => label },
        fillOpacity: 0.2,
        shapeRendering: "crispEdges",
      }),
      Plot.dot(dots, { x: "x", y: "y", r: "r", fill, stroke: "white", strokeWidth: 0.6 }),
    ],
  });
}
