// Plot leaves margins, crowded ticks and a short palette to its user. Each function here looks at a
// drawing, and gives the settings that would mend it, if it needs any.
import type * as Plot from "@observablehq/plot";
import { labelOf, LINE_HEIGHT, NAME_WIDTH, tallestOf, textWidth } from "./labels.ts";
import { widestOf, wrapped } from "./labels.ts";
import { seriesColours } from "./style.ts";

export type Drawing = ReturnType<typeof Plot.plot>;
type Mend = (drawing: Drawing, spec: Plot.PlotOptions) => Plot.PlotOptions | undefined;

const MOST_ROWS = 200;
/** The room for an axis's own label, beside its ticks. */
const LABEL_ROOM = 22;

/** One panel's tick labels on an axis: their texts, and where they stand along it. */
function ticksOf(drawing: Drawing, axis: string): { texts: string[]; places: number[] } {
  const all = [...drawing.querySelectorAll(`[aria-label="${axis}-axis tick label"] text`)];
  const own = axis.startsWith("f") ? all : all.filter((t) => t.parentNode === all[0].parentNode);
  const texts = own.map(({ childNodes }) => [...childNodes].map((n) => n.textContent).join("\n"));
  const places = own.map((tick) => parseFloat(tick.getAttribute("transform")!.slice(10)));
  return { texts, places };
}

function sizeOf(drawing: Drawing, side: "width" | "height"): number {
  return Number(drawing.getAttribute(side));
}

/** Every `stride`-th of a scale's values. */
function thinned(scale: Plot.Scale, stride: number): unknown[] {
  return [...scale.domain!].filter((_, at) => at % Math.ceil(stride) === 0);
}

/** Names down the side get a margin as wide as they are, and rows as tall. */
function side(axis: "y" | "fy"): Mend {
  return (drawing, spec) => {
    const [scale, { texts }] = [drawing.scale(axis), ticksOf(drawing, axis)];
    if (!scale || texts.length === 0) return;
    const isRight = (spec[axis]?.axis ?? (axis === "fy" && drawing.scale("y") && "right")) ===
      "right";
    const margin = isRight ? "marginRight" : "marginLeft";
    const isLong = widestOf(texts) > NAME_WIDTH && !spec[axis]?.tickFormat;
    const labels = isLong ? texts.map((text) => wrapped(text)) : texts;
    const hasLabel = scale.step && drawing.querySelector(`[aria-label="${axis}-axis label"]`);
    const needed = widestOf(labels) + 10 + (hasLabel ? LABEL_ROOM : 0);
    const crowding = scale.step ? tallestOf(labels) / scale.step : 0;
    if (needed <= (spec[margin] ?? 0) && crowding <= 1) return;
    const canGrow = axis === "y" && texts.length <= MOST_ROWS && !spec.height;
    return {
      [margin]: Math.max(needed, spec[margin] ?? 0),
      ...(crowding > 1 && canGrow && { height: sizeOf(drawing, "height") * crowding * 1.2 | 0 }),
      [axis]: {
        ...(isLong && { tickFormat: (value: unknown) => wrapped(value) }),
        ...(crowding > 1 && !canGrow && { ticks: thinned(scale, crowding) }),
      },
    };
  };
}

/** Panels side by side have their names above them, each within its panel's width. */
const panels: Mend = (drawing) => {
  const [scale, { texts }] = [drawing.scale("fx"), ticksOf(drawing, "fx")];
  if (!scale || texts.length === 0) return;
  const stride = Math.ceil(Math.min(widestOf(texts) + 6, 44) / scale.step!);
  const tickFormat = (value: unknown): string => wrapped(value, stride * scale.step! - 6);
  const isCrowded = widestOf(texts) + 6 > scale.step!;
  return {
    marginTop: 2 * LABEL_ROOM + tallestOf(isCrowded ? texts.map(tickFormat) : texts) - 8,
    fx: isCrowded ? { tickFormat, ticks: thinned(scale, stride) } : {},
  };
};

/** How many times too close the most crowded of the labels are. */
function crowdingOf({ texts, places }: ReturnType<typeof ticksOf>): number {
  const shown = texts.flatMap((text, at) => text ? { width: textWidth(text), x: places[at] } : []);
  return shown.slice(1).reduce((most, { width, x }, at) => {
    return Math.max(most, ((width + shown[at].width) / 2 + 6) / Math.abs(x - shown[at].x));
  }, 0);
}

/** Crowded numbers along the bottom are thinned. Crowded names are wrapped, or else tilted. */
const bottom: Mend = (drawing, spec) => {
  const [scale, ticks] = [drawing.scale("x"), ticksOf(drawing, "x")];
  const [{ texts, places }, crowding] = [ticks, crowdingOf(ticks)];
  if (!scale || texts.length === 0 || spec.x?.tickRotate) return;
  const withRoom = (room: number): Plot.PlotOptions => ({
    marginBottom: Math.ceil(30 + room),
    height: sizeOf(drawing, "height") + Math.ceil(30 + room) - spec.marginBottom!,
  });
  if (crowding <= 1) return tallestOf(texts) > LINE_HEIGHT ? withRoom(tallestOf(texts)) : undefined;
  if (!scale.step) return { x: { ticks: Math.max(1, texts.length / crowding / 1.5) } };
  if (!texts.some((text) => /\p{L}/u.test(text))) return { x: { ticks: thinned(scale, crowding) } };

  const inLines = (name: unknown): string => wrapped(name, scale.step! - 8, 4);
  if (scale.step > 70 && !texts.some((text) => inLines(text).includes("…"))) {
    return { ...withRoom(tallestOf(texts.map(inLines))), x: { tickFormat: inLines } };
  }
  const reaches = texts.map((text) => Math.SQRT1_2 * textWidth(labelOf(text)));
  const overhang = Math.max(0, ...reaches.map((reach, at) => reach - places[at]));
  return {
    ...withRoom(Math.max(...reaches) + LINE_HEIGHT),
    marginLeft: spec.marginLeft! + Math.ceil(1.2 * overhang),
    x: {
      tickRotate: -45,
      tickFormat: (name) => labelOf(name),
      ticks: thinned(scale, 1.3 * LINE_HEIGHT / scale.step),
    },
  };
};

/** The last number along the bottom is centred on the figure's edge. */
const corner: Mend = (drawing, spec) => {
  const { texts, places } = ticksOf(drawing, "x");
  const overhang = places.at(-1)! + textWidth(texts.at(-1) ?? "") / 2 - sizeOf(drawing, "width") -
    4;
  if (!(overhang > 0) || spec.x?.tickRotate) return;
  return { marginRight: (spec.marginRight ?? 20) + Math.ceil(overhang) };
};

/** On an axis whose values are all the same, Plot writes 1 as 1.000000. */
function loneTick(axis: "x" | "y"): Mend {
  return (drawing) => {
    const { type, domain = [] } = drawing.scale(axis) ?? {};
    const [low, high] = domain;
    if (type === "linear" && low === high) return { [axis]: { tickFormat: () => labelOf(low) } };
  };
}

/** Plot's own palette starts again after ten categories. */
const palette: Mend = (drawing, { color }) => {
  const scale = drawing.scale("color");
  if (scale?.type !== "ordinal" || color?.range || color?.scheme) return;
  const names = [...scale.domain!];
  if (new Set(names.map(scale.apply)).size < names.length) return { color: seriesColours(names) };
};

export const MENDS: readonly Mend[] = [
  loneTick("x"),
  loneTick("y"),
  side("y"),
  side("fy"),
  panels,
  bottom,
  corner,
  palette,
];
