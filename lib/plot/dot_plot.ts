import * as Plot from "@observablehq/plot";
import type { Source } from "../data/table.ts";
import type { Amount } from "./bar_plot.ts";
import { amountsIn, type ChartOptions, COLOURED, type Look, namedRows } from "./chart_options.ts";
import { namesOf, openChart, specOf, verticalRules } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { plot } from "./plot.ts";
import { INK } from "./style.ts";

const MOST_DOTS = 2000;

/** An amount that has an interval is drawn as that, in place of a dot. */
export interface Dot extends Amount {
  interval?: { low: number; high: number };
}

/** `meanOf` has the chart's rows, in order. */
export function drawDots(
  given: Dot[],
  meanOf: Map<string, number>,
  look: Look,
  isDate: boolean = false,
): Figure {
  const base = specOf("dotPlot", look, given.map(({ by = "" }) => by));
  const names = [...meanOf.keys()];
  const rows = namedRows("dotPlot", names, 40);
  const means = [...meanOf.values()].map((x, y) => ({ x, y })).filter(({ x }) => !Number.isNaN(x));
  const shown = given.map(({ name, amount, by = "", interval }) => (
    { x: amount, y: names.indexOf(name), by, ...interval }
  )).sort((a, b) => a.y - b.y);
  const [dots, intervals] = [false, true].map((has) => shown.filter((dot) => "low" in dot === has));
  // Dots take turns in five lanes, so that equal values do not hide each other.
  const lanes = Map.groupBy(dots, (_, index) => 5 * (index * 2 % 5) - 10);
  return plot({
    ...base,
    ...rows,
    x: { ...base.x, ...(isDate && { type: "utc" }), grid: true, nice: true, inset: 10 },
    marks: [
      verticalRules(look),
      [...lanes].map(([dy, lane]) =>
        Plot.dot(lane, { x: "x", y: "y", dy, fill: COLOURED, fillOpacity: 0.7, r: 3.5 })
      ),
      Plot.ruleY(intervals, { x1: "low", x2: "high", y: "y", stroke: COLOURED, strokeWidth: 5 }),
      Plot.tickX(means, { x: "x", y: "y", stroke: INK, strokeWidth: 2.5 }),
    ],
  });
}

/** For each name in `y`, a dot at each `x` and a bar at their mean. */
export function dotPlot(source: Source, options: ChartOptions): Figure {
  const [table, { x, y, by, ...look }] = openChart("dotPlot", source, options);
  const [{ values, isDate }, series] = [amountsIn(table, x), namesOf(table, by)];
  const { names, places } = namesOf(table, y);
  const groups = names.map(() => ({ count: 0, sum: 0, least: -1, greatest: -1 }));
  for (let row = 0; row < values.length; row++) {
    const group = groups[places[row]];
    if (Number.isNaN(values[row])) continue;
    if (group.count++ === 0) group.least = group.greatest = row;
    else if (values[row] < values[group.least]) group.least = row;
    else if (values[row] > values[group.greatest]) group.greatest = row;
    group.sum += values[row];
  }
  // Of too many dots, a name keeps an even sample and both extremes. Its mean is of them all.
  const most = Math.max(100, MOST_DOTS / names.length);
  const dots: Dot[] = [];
  const owed = groups.map(() => 1);
  for (let row = 0; row < values.length; row++) {
    const place = places[row];
    const { count, least, greatest } = groups[place];
    if (Number.isNaN(values[row])) continue;
    const isDue = owed[place] >= 1;
    owed[place] += Math.min(1, most / count) - +isDue;
    if (!isDue && row !== least && row !== greatest) continue;
    dots.push({ name: names[place], amount: values[row], by: series.names[series.places[row]] });
  }
  const means = new Map(groups.map(({ sum, count }, at) => [names[at], sum / count]));
  return drawDots(dots, means, look, isDate);
}
