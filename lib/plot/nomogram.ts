import * as Plot from "@observablehq/plot";
import { extent, median } from "simple-statistics";
import { positionOf } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import type { Value } from "../data/column.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import { clamp } from "../math/bins.ts";
import type { AdditiveModel } from "../models/additive_model.ts";
import { positiveOf } from "../models/decisions.ts";
import { isDecisive } from "../models/explanation.ts";
import { sentences } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { tallestOf, textWidth, widestOf, wrapped } from "./labels.ts";
import { checkAdditive, contrast, contrastName } from "./model_inputs.ts";
import { type Tick, ticksOf } from "./nomogram_ticks.ts";
import { plot } from "./plot.ts";
import { classColour, GREY, INK, signed } from "./style.ts";

const MOST_TABLES = 60;
/** The room for the axis, and that beyond each of its ends. */
const [ACROSS, INSET] = [520, 50];
const [LABEL_SIZE, LANE_HEIGHT] = [11, 13];

/** A few extreme values would squeeze all the others together, so they wait at this edge. */
function edgeOf(lines: Tick[][]): number {
  const sizes = lines.map((ticks) =>
    ticks.filter(({ logOdds, isOutlying }) => !isOutlying && !isDecisive(logOdds))
      .map(({ logOdds }) => Math.abs(logOdds)).concat(0.1)
  );
  const reaches = sizes.map((own) => Math.max(...own));
  // However strong the most important table is, half of its values stay in view.
  const wanted = Math.max(3, 2 * median(reaches), median(sizes[0]));
  return 1.1 * Math.min(Math.max(...reaches), wanted);
}

function heldWithin(edge: number, { text, logOdds }: Tick): Tick {
  const held = clamp(logOdds, -edge, edge);
  if (held === logOdds) return { text, logOdds };
  const full = `${text} (${signed(logOdds)})`;
  return { text: held < 0 ? `← ${full}` : `${full} →`, logOdds: held };
}

/**
 * Gives every label the nearest free lane above or below its line: `dy` pixels away, and centred
 * `centre` pixels along the axis, which is over its dot unless it would stick out.
 */
function inLanes(
  ticks: Tick[],
  pixelOf: (logOdds: number) => number,
): (Tick & { centre: number; dy: number })[] {
  const lanes: { centre: number; reach: number }[][] = [];
  return ticks.map((tick) => {
    const reach = textWidth(tick.text, LABEL_SIZE) / 2 + 4;
    const centre = clamp(pixelOf(tick.logOdds), reach - INSET, ACROSS + INSET - reach);
    let lane = 0;
    while (lanes[lane]?.some((other) => Math.abs(other.centre - centre) < other.reach + reach)) {
      lane++;
    }
    (lanes[lane] ??= []).push({ centre, reach });
    return { ...tick, centre, dy: (lane % 2 ? 1 : -1) * (11 + LANE_HEIGHT * (lane >> 1)) };
  });
}

/**
 * The whole model on one log-odds axis: a line for each table, with its values marked where their
 * evidence falls. The tables come in the order of `model.importance(data)`.
 */
export function nomogram(model: AdditiveModel, data: Dataset, positive?: Value): Figure {
  checkAdditive("nomogram", model);
  checkDataset("nomogram", data);
  const { classes, tables } = model;
  const label = positiveOf(classes, positive);
  const ranked = model.importance(data).rows().slice(0, MOST_TABLES).map(({ table }) => {
    const at = positionOf(String(table), tables, "table");
    return { table, ...ticksOf(model, at, data.table, label) };
  });
  const edge = edgeOf(ranked.map(({ ticks }) => ticks));
  const held = ranked.map(({ ticks }) => ticks.map((tick) => heldWithin(edge, tick)));
  const [low, high] = extent([-0.1, 0.1, ...held.flat().map(({ logOdds }) => logOdds)]);
  const perPixel = (high - low) / ACROSS;

  // Down the side, the unit is the pixel: each line takes the room that its labels need.
  let depth = 0;
  const lines = ranked.map(({ table, note }, at) => {
    const name = wrapped(table) + (note ? `\n(${note})` : "");
    const labels = inLanes(held[at], (logOdds) => (logOdds - low) / perPixel);
    const [above, below] = [-1, 1].map((side) =>
      Math.max(tallestOf([name]) / 2, ...labels.map(({ dy }) => side * dy + 6)) + 7
    );
    const y = depth + above;
    depth = y + below;
    return { name, y, labels, bottom: depth };
  });
  const marks = lines.flatMap(({ y, labels }) =>
    labels.map(({ text, logOdds, centre, dy }) => (
      { text, x: logOdds, y, textX: low + centre * perPixel, textY: y + dy }
    ))
  );

  const [prior] = contrast(model[internal].sums.map(({ start }) => Float64Array.of(start)), label);
  const names = new Map(lines.map(({ y, name }) => [y, name]));
  const marginLeft = widestOf([...names.values()]) + 24;
  const colour = classColour(label);
  return plot({
    title: `The evidence for ${classes[label]}, most important first`,
    subtitle: sentences(
      `Find a row's value on each line, and add their evidence to the prior, ${signed(prior)}.`,
      classes.length > 2 &&
        `The order is by importance for all ${classes.length} classes, but the lines are for ` +
          `${classes[label]} alone: name another class to see its own.`,
      tables.length > lines.length && `The first ${lines.length} of ${tables.length} tables.`,
    ),
    width: marginLeft + ACROSS + 2 * INSET + 10,
    height: depth + 88,
    marginLeft,
    marginRight: 10,
    marginTop: 44,
    x: {
      label: contrastName(classes, label),
      axis: "both",
      grid: true,
      domain: [low, high],
      inset: INSET,
    },
    y: {
      domain: [depth, 0],
      ticks: [...names.keys()],
      tickFormat: (y: number) => names.get(y),
      tickSize: 0,
      label: null,
    },
    marks: [
      Plot.ruleY(lines.slice(0, -1), { y: "bottom", stroke: "#e4e4e4" }),
      Plot.ruleX([0], { stroke: GREY }),
      Plot.ruleX(marks, { x: "x", y1: "y", y2: "textY", stroke: colour, strokeOpacity: 0.45 }),
      Plot.line(marks, { x: "x", y: "y", z: "y", stroke: colour, strokeWidth: 2 }),
      Plot.dot(marks, { x: "x", y: "y", fill: colour, r: 3 }),
      Plot.text(marks, {
        x: "textX",
        y: "textY",
        text: "text",
        fontSize: LABEL_SIZE,
        fill: INK,
        stroke: "white",
      }),
    ],
  });
}
