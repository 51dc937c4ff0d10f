// Figures for the notebooks' sliders. The library's own fit their axes to the data; these keep them
// still, so that whatever moves from frame to frame is the data.
import type { Explanation, Value } from "bayesboost";
import { classColours, type Figure, Plot, plot } from "bayesboost/plot";

/** An axis: its label, and its two ends. */
export type Axis = [label: string, low: number, high: number];

const NEUTRAL = "#332288";
const DASHED = { stroke: "#8a8a8a", strokeDasharray: "4,3" };
const HALO = { fill: "#222222", stroke: "white" };

function scaleOf([label, ...domain]: Axis): Plot.ScaleOptions {
  return { label, domain };
}

/** Never rounds the merely unlikely to 0%, or the merely likely to 100%. */
export function percent(share: number): string {
  const doubt = Math.min(share, 1 - share);
  if (doubt > 0 && doubt < 0.000_05) return share < 0.5 ? "< 0.01%" : "> 99.99%";
  return `${(100 * share).toFixed(doubt > 0 && doubt < 0.01 ? 2 : 1)}%`;
}

/** A bar for each probability, from 0 to 100%. Given `classes`, the names are classes. */
export function sharesPlot(
  title: string,
  shares: Readonly<Record<string, unknown>>,
  classes?: readonly Value[],
): Figure {
  const bars = Object.entries(shares).map(([name, share]) => ({ name, share: Number(share) }));
  const place = { x: "share", y: "name" };
  return plot({
    title,
    height: 24 * bars.length + 44,
    marginTop: 4,
    marginBottom: 38,
    marginLeft: 130,
    marginRight: 64,
    color: classes && { ...classColours(classes), legend: false },
    x: { ...scaleOf(["probability", 0, 1]), tickFormat: "%", grid: true },
    y: { domain: Object.keys(shares), label: null, tickSize: 0 },
    marks: [
      Plot.barX(bars, { ...place, fill: classes ? "name" : NEUTRAL }),
      Plot.ruleX([0]),
      Plot.text(bars, { ...place, text: (b) => percent(b.share), textAnchor: "start", dx: 5 }),
    ],
  });
}

/** A two-class answer's evidence, always for the second class and in the order of the columns. */
export function logOddsPlot(explanation: Explanation, reach: number): Figure {
  const { classes, label, probability, prior, evidence, logOdds } = explanation;
  const [against, positive] = classes.map(String);
  const sign = String(label) === positive ? 1 : -1;
  const bars = [
    { name: "prior", logOdds: prior },
    ...evidence.map(({ column, value, logOdds }) => ({ name: `${column} = ${value}`, logOdds })),
    { name: "total", logOdds },
  ].map(({ name, logOdds }) => {
    const value = sign * logOdds;
    // The library stands in a million for the endless evidence of a zero.
    const size = Math.abs(value) > 1e5 ? "∞" : Math.abs(value).toFixed(2);
    const [side, text] = value < 0 ? [against, `−${size}`] : [positive, `+${size}`];
    return {
      name,
      side,
      text: size === "0.00" ? size : text,
      end: Math.max(-reach, Math.min(reach, value)),
    };
  });
  const labels = (side: string, textAnchor: "start" | "end", dx: number): Plot.Markish =>
    Plot.text(bars.filter((bar) => bar.side === side), {
      x: "end",
      y: "name",
      text: "text",
      textAnchor,
      dx,
      ...HALO,
    });
  return plot({
    title: `${label}, with probability ${percent(probability)}`,
    height: 26 * bars.length + 50,
    marginTop: 6,
    marginLeft: 130,
    marginRight: 64,
    color: { ...classColours(classes), label: "favours" },
    x: { ...scaleOf([`log-odds of ${positive} against ${against}`, -reach, reach]), grid: true },
    y: { domain: bars.map(({ name }) => name), label: null, tickSize: 0, padding: 0.2 },
    marks: [
      Plot.barX(bars, { x: "end", y: "name", fill: "side" }),
      Plot.ruleX([0]),
      Plot.tickY(["total"], { y: (name) => name, dy: -13, ...DASHED }),
      labels(against, "end", -5),
      labels(positive, "start", 5),
    ],
  });
}

/** An upright bar for each row of a small table, dark where the row is wrong. */
export function rowsPlot(
  title: string,
  y: Axis,
  values: readonly number[],
  isWrong: readonly boolean[],
): Figure {
  const bars = values.map((value, row) => (
    { row: row + 1, value, outcome: isWrong[row] ? "wrong" : "right" }
  ));
  return plot({
    title,
    height: 190,
    color: { domain: ["right", "wrong"], range: ["#88ccee", "#882255"] },
    x: { type: "band", label: "row" },
    y: { ...scaleOf(y), grid: true, ticks: 5 },
    marks: [Plot.barY(bars, { x: "row", y: "value", fill: "outcome" }), Plot.ruleY([0])],
  });
}

export interface CurvesOptions {
  title: string;
  x: Axis;
  y: Axis;
  /** The curves are these classes', and take their colours. */
  classes?: readonly Value[];
  /** An upright line, with a dot where each curve crosses it. */
  pointer?: { x: number; label: string };
  /** Dashed level lines, by label. */
  rules?: Readonly<Record<string, number>>;
  /** How many stretches a curve is drawn in. */
  steps?: number;
  height?: number;
}

/** Functions of x, by name. The first is drawn on top. */
export function curvesPlot(
  curves: Readonly<Record<string, (x: number) => number>>,
  { title, x, y, classes, pointer, rules = {}, steps = 200, height = 240 }: CurvesOptions,
): Figure {
  const names = Object.keys(curves);
  const pointsAt = (places: number[]): { name: string; x: number; y: number }[] =>
    names.toReversed().flatMap((name) => places.map((x) => ({ name, x, y: curves[name](x) })));
  const [, low, high] = x;
  const places = Array.from({ length: steps + 1 }, (_, step) => low + (high - low) * step / steps);
  const colours = classes
    ? classColours(classes)
    : { domain: names, range: [NEUTRAL, "#44aa99", "#cc6677"] };
  const levels = Object.entries(rules);
  const place = { x: "x", y: "y" };
  return plot({
    title,
    height,
    marginLeft: 64,
    marginRight: 104,
    color: { ...colours, legend: names.length > 1 },
    x: scaleOf(x),
    y: { ...scaleOf(y), grid: true, ticks: 5 },
    marks: [
      Plot.ruleY(levels, { y: "1", ...DASHED }),
      Plot.text(levels, { y: "1", text: "0", frameAnchor: "right", textAnchor: "start", dx: 6 }),
      Plot.line(pointsAt(places), { ...place, stroke: "name", strokeWidth: 2, clip: true }),
      pointer && [
        Plot.ruleX([pointer.x]),
        Plot.text([pointer.label], {
          x: pointer.x,
          frameAnchor: "top",
          textAnchor: "start",
          dx: 5,
          dy: 2,
          ...HALO,
        }),
        Plot.dot(pointsAt([pointer.x]), {
          ...place,
          fill: "name",
          r: 5,
          stroke: "white",
          sort: "y",
        }),
      ],
    ],
  });
}
