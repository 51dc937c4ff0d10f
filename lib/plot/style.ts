import type * as Plot from "@observablehq/plot";
import { shorten } from "../checks/errors.ts";
import type { Value } from "../data/column.ts";
import { formatNumber } from "../display/view.ts";
import { classOf } from "./inputs.ts";

export const FONT_SIZE = 12;
export const WIDTH = 680;
export const INK = "#222222";
export const GREY = "#8a8a8a";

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

function colourAt(palette: string[], index: number): string {
  return palette[index] ?? `hsl(${Math.round(index * 137.5) % 360},55%,${35 + 15 * (index % 3)}%)`;
}

/** A class's colour follows its place in `classes`, so it is the same in every figure. */
export function classColour(index: number): string {
  return colourAt(CLASS_COLOURS, index);
}

/** A colour scale for `plot` that gives the classes their usual colours. */
export function classColours(classes: readonly unknown[]): Plot.ScaleOptions {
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
  return { ...evidenceColours(classes.length, classOf(classes, positive)), domain: [0, 0.5, 1] };
}

export function seriesColours(names: readonly string[]): Plot.ScaleOptions {
  const range = names.map((_, index) => colourAt(SERIES_COLOURS, index));
  return { type: "categorical", domain: names, range };
}

/** An estimate, since there is no browser to measure with. East Asian characters are wide. */
export function textWidth(text: string, fontSize: number = FONT_SIZE): number {
  const wide = text.match(/[\u1100-\uffff]/g)?.length ?? 0;
  const capitals = text.match(/[A-Zmw%]/g)?.length ?? 0;
  return fontSize * (0.54 * text.length + 0.46 * wide + 0.2 * capitals);
}

/** A value as a short label. A long text loses its middle, since names often differ at the end. */
export function labelOf(value: unknown, length: number = 38): string {
  const text = typeof value === "number" ? formatNumber(value) : String(value).replace(/\s+/g, " ");
  if (text.length <= length) return text;
  const pair = text.split(" × ");
  if (pair.length === 2) return pair.map((name) => labelOf(name, length / 2 + 3 | 0)).join(" × ");
  const tail = Math.floor(length / 3);
  return shorten(text, length - tail) + text.slice(-tail);
}

export function widestOf(labels: readonly unknown[]): number {
  return labels.reduce<number>((most, label) => Math.max(most, textWidth(labelOf(label))), 0);
}

/** The part of a spec that lists `names` down the side, each in a row of its own. */
export function rowsOf(names: readonly string[], rowHeight: number = 24): Plot.PlotOptions {
  return {
    height: names.length * rowHeight + 60,
    marginLeft: Math.ceil(widestOf(names)) + 24,
    marginTop: 16,
    y: { type: "band", domain: names, label: null, tickSize: 0, tickFormat: (n) => labelOf(n) },
  };
}
