import * as Plot from "@observablehq/plot";
import { mean } from "simple-statistics";
import type { Source } from "../data/table.ts";
import type { Amount } from "./bar_plot.ts";
import { amountsIn, type ChartOptions, COLOURED, type Look, namedRows } from "./chart_options.ts";
import { namesIn, openChart, specOf, verticalRules } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { spread } from "./inputs.ts";
import { plot } from "./plot.ts";
import { INK } from "./style.ts";

const MOST_DOTS = 2000;

/** An amount that has an interval is drawn as that, in place of a dot. */
export interface Dot extends Amount {
  interval?: { low: number; high: number };
}

export function drawDots(given: Dot[], look: Look, isDate: boolean = false): Figure {
  const base = specOf("dotPlot", look, given.map(({ by = "" }) => by));
  const byName = Map.groupBy(given, ({ name }) => name);
  const rows = namedRows("dotPlot", [...byName.keys()], 40);
  const groups = [...byName.values()].map((own, y) =>
    own.filter(({ amount }) => !Number.isNaN(amount))
      .map(({ amount, by = "", interval }) => ({ x: amount, y, by, ...interval }))
  ).filter((group) => group.length > 0);
  const means = groups.map((group) => ({ y: group[0].y, x: mean(group.map(({ x }) => x)) }));
  // Too many dots are thinned in order of size, which keeps their shape and both extremes.
  const most = Math.max(100, MOST_DOTS / groups.length | 0);
  const shown = groups.flatMap((group) =>
    group.length > most ? spread(group.sort((a, b) => a.x - b.x), most) : group
  );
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
  const [{ values, isDate }, series] = [amountsIn(table, x), namesIn(table, by)];
  const dots = namesIn(table, y).map((name, row) => ({
    name,
    amount: values[row],
    by: series[row],
  }));
  return drawDots(dots, look, isDate);
}
