import type * as Plot from "@observablehq/plot";
import { checkValue, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { isDecisive } from "../models/explanation.ts";
import { positiveOf } from "../models/decisions.ts";
import { tallestOf, widestOf } from "./labels.ts";

export const WIDTH = 680;
export const INK = "#222222";
export const GREY = "#8a8a8a";
export const DASHED = { stroke: GREY, strokeDasharray: "4,3" } as const;
/** For text that may lie over a line. */
export const HALO = { fill: "#555", stroke: "white" } as const;

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const CLASS_COLOURS = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];
/** Paul Tol's, for things that are not classes, so that the two are never confused. */
const SERIES_COLOURS = [
  "#332288",
  "#44aa99",
  "#cc6677",
  "#999933",
  "#882255",
  "#88ccee",
  "#777777",
];
/** Light enough for black text. */
const AREA_COLOURS = ["#ddcc77", "#c9d7e3", "#cc99bb", "#99ccbb", "#ee9977", "#9999dd", "#bbdd88"];

/** Past the palette's end, steps of the golden angle keep finding new hues. */
function colourAt(palette: string[], index: number, lightness: number = 35): string {
  const hue = (index * 137.508 % 360).toFixed(1);
  return palette[index] ?? `hsl(${hue},55%,${lightness + 12 * (index % 3)}%)`;
}

/** A class's colour follows its place in `classes`, so it is the same in every figure. */
export function classColour(index: number): string {
  return colourAt(CLASS_COLOURS, index);
}

const CLASSES = rule("an array of classes, such as model.classes", Array.isArray);

/** A colour scale for `plot` that gives the classes their usual colours. */
export function classColours(classes: readonly unknown[]): Plot.ScaleOptions {
  checkValue("classColours", "the argument", classes, CLASSES);
  const range = classes.map((_, index) => classColour(index));
  return { type: "categorical", domain: classes.map(String), range };
}

/** A colour made light enough for black text. */
function tint(hex: string): string {
  const channels = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return `rgb(${channels.map((channel) => Math.round(0.65 * channel + 0.35 * 255))})`;
}

/** From against a class, through white, to for it. Two classes keep their colours. */
export function evidenceColours(classCount: number, label: number): Plot.ScaleOptions {
  const ends = classCount === 2 ? [1 - label, label].map(classColour) : ["#762a83", "#1b7837"];
  return { range: [tint(ends[0]), "white", tint(ends[1])] };
}

/** A colour scale for the probability of `positive`, in the classes' usual colours. */
export function probabilityColours(classes: readonly Value[], positive?: Value): Plot.ScaleOptions {
  checkValue("probabilityColours", "the first argument", classes, CLASSES);
  return { ...evidenceColours(classes.length, positiveOf(classes, positive)), domain: [0, 0.5, 1] };
}

export function seriesColours(names: readonly unknown[]): Plot.ScaleOptions {
  const range = names.map((_, index) => colourAt(SERIES_COLOURS, index));
  return { type: "categorical", domain: names, range };
}

export function areaColours(names: readonly string[]): Plot.ScaleOptions {
  const range = names.map((_, index) => colourAt(AREA_COLOURS, index, 62));
  return { type: "categorical", domain: names, range };
}

/** "+1.25", or "−∞" for evidence that rules a class out. */
export function signed(logOdds: number): string {
  return (logOdds < -1e-9 ? "−" : "+") + (isDecisive(logOdds) ? "∞" : Math.abs(logOdds).toFixed(2));
}

/** The part of a spec that lists `labels` down the side. A mark's `y` is a position among them. */
export function rowsOf(labels: readonly string[], rowHeight: number = 24): Plot.PlotOptions {
  return {
    height: labels.length * Math.max(rowHeight, tallestOf(labels) + 8) + 66,
    marginLeft: widestOf(labels) + 24,
    marginTop: 22,
    y: {
      type: "band",
      domain: labels.map((_, row) => row),
      label: null,
      tickSize: 0,
      tickFormat: (row: number) => labels[row],
    },
  };
}
