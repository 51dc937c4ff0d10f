import * as Plot from "@observablehq/plot";
import { sum } from "simple-statistics";
import type { Source } from "../data/table.ts";
import { amountText } from "./chart_options.ts";
import { amountsIn, type ChartOptions, COLOURED, distinct, type Look } from "./chart_options.ts";
import { namedRows, namesIn, openChart, specOf, ticksFor, verticalRules } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { asMeasure } from "./inputs.ts";
import { widestOf } from "./labels.ts";
import { plot } from "./plot.ts";

/** An amount for a name, with NaN for missing. `by` names its colour. */
export interface Amount {
  name: string;
  amount: number;
  by?: string;
}

/** A name's amounts are summed for each colour, and the colours are stacked. */
export function drawBars(given: Amount[], look: Look, textOf = amountText): Figure {
  const series = distinct(given.map(({ by = "" }) => by));
  const base = specOf("barPlot", look, series);
  const byName = Map.groupBy(given, ({ name }) => name);
  const rows = namedRows("barPlot", [...byName.keys()], 24);
  const stacks = [...byName.values()].map((own, row) => {
    const present = own.filter(({ amount }) => !Number.isNaN(amount));
    const parts = Map.groupBy(present, ({ by = "" }) => by);
    return series.filter((by) => parts.has(by))
      .map((by) => ({ row, by, amount: sum(parts.get(by)!.map(({ amount }) => amount)) }));
  });
  const bars = stacks.flat().filter(({ amount }) => amount !== 0);
  // Each side of a stack is labelled with its own total. A stack of nothing but zeros says 0.
  const [right, left] = [1, -1].map((side) =>
    stacks.flatMap((stack, y) => {
      const x = sum(stack.map(({ amount }) => amount * side > 0 ? amount : 0));
      const isZero = side > 0 && stack.length > 0 && stack.every(({ amount }) => amount === 0);
      return x !== 0 || isZero ? { x, y, text: textOf(x) } : [];
    })
  );
  const [rightRoom, leftRoom] = [right, left].map((ends) => widestOf(ends.map(({ text }) => text)));
  const isEmpty = bars.length === 0 && !Object.values(look.rules ?? {}).some(Boolean);
  const label = { x: "x", y: "y", text: "text" };
  return plot({
    ...base,
    ...rows,
    marginRight: Math.max(50, rightRoom + 10),
    x: {
      ...base.x,
      ...ticksFor(bars.map(({ amount }) => amount)),
      ...(isEmpty && { domain: [0, 1] }),
      grid: true,
      insetLeft: leftRoom && leftRoom + 10,
    },
    marks: [
      Plot.barX(bars, { x: "amount", y: "row", fill: COLOURED }),
      Plot.ruleX([0]),
      verticalRules(look),
      Plot.text(right, {
        ...label,
        textAnchor: "start",
        dx: 5,
        fill: "currentColor",
        stroke: "white",
      }),
      Plot.text(left, {
        ...label,
        textAnchor: "end",
        dx: -5,
        fill: "currentColor",
        stroke: "white",
      }),
    ],
  });
}

/** For each name in `y`, a bar as long as the sum of its `x`. The colours of `by` are stacked. */
export function barPlot(source: Source, options: ChartOptions): Figure {
  const [table, { x, y, by, ...look }] = openChart("barPlot", source, options);
  // Bars always lie flat, but names are often given as `x`, as for bars that stand.
  if (!asMeasure(table, x) && asMeasure(table, y)) {
    return barPlot(table, { ...look, x: y, y: x, by, xLabel: look.yLabel });
  }
  const [{ values }, names, series] = [amountsIn(table, x), namesIn(table, y), namesIn(table, by)];
  return drawBars(names.map((name, row) => ({ name, amount: values[row], by: series[row] })), look);
}
