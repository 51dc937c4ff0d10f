import * as Plot from "@observablehq/plot";
import { sum } from "simple-statistics";
import { fail, quote } from "../checks/errors.ts";
import { checkLimit } from "../checks/limits.ts";
import { checkOptions, checkValue, TEXT } from "../checks/options.ts";
import { type Source, Table } from "../data/table.ts";
import { formatNumber } from "../display/view.ts";
import { amountsIn, distinct, namesIn } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { labelOf, LINE_HEIGHT, pushApart, textWidth, widestOf } from "./labels.ts";
import { plot } from "./plot.ts";
import { areaColours, GREY, WIDTH } from "./style.ts";

const MOST_VALUES = 40;
const [LEFT, RIGHT, HEIGHT] = [56, 20, 280];
const ACROSS = WIDTH - LEFT - RIGHT;

/** A joint distribution as areas: a strip for each `x`, divided among the values of `y`. */
export function areaPlot(
  source: Source,
  options: { x: string; y: string; size: string; title?: string },
): Figure {
  const rules = { x: TEXT, y: TEXT, size: TEXT, title: TEXT };
  const { x, y, size, title = `${x} and ${y}` } = checkOptions("areaPlot", options, rules);
  for (const name of ["x", "y", "size"] as const) checkValue("areaPlot", name, options[name], TEXT);
  const table = Table.from(source);
  const [xs, ys, sizes] = [namesIn(table, x), namesIn(table, y), amountsIn(table, size).values];
  if (sizes.some((size) => size < 0) || !sizes.some((size) => size > 0)) {
    fail(
      `areaPlot: ${quote(size)} gives the areas, so none may be below 0, and some must be above.`,
    );
  }
  const values = distinct(ys);
  const most = Math.max(distinct(xs).length, values.length);
  checkLimit("areaPlot", most, "values in a column", MOST_VALUES, "Group them first.");
  const rows = xs.map((_, row) => row).filter((row) => sizes[row] > 0);
  const sizeOf = (some: number[]): number => sum(some.map((row) => sizes[row]));
  const whole = sizeOf(rows);

  let left = 0;
  const strips = [...Map.groupBy(rows, (row) => xs[row])].map(([name, own]) => {
    const [stripSize, parts] = [sizeOf(own), Map.groupBy(own, (row) => ys[row])];
    const [x1, x2] = [left, left += stripSize / whole];
    let bottom = 0;
    const areas = values.filter((value) => parts.has(value)).map((value) => {
      const size = sizeOf(parts.get(value)!);
      return {
        x1,
        x2,
        y1: bottom,
        y2: bottom += size / stripSize,
        value,
        text: formatNumber(size),
      };
    });
    return { name: labelOf(name, 160), middle: (x1 + x2) / 2, areas };
  });
  const areas = strips.flatMap(({ areas }) => areas);
  const roomy = areas.filter(({ x1, x2, y1, y2, text }) =>
    (x2 - x1) * ACROSS > textWidth(text) && (y2 - y1) * HEIGHT > LINE_HEIGHT
  );

  // The strips' names stand on end if they must, and a line joins each to its strip.
  const [names, middles] = [strips.map(({ name }) => name), strips.map(({ middle }) => middle)];
  const widths = names.map((name) => (1.1 * textWidth(name) + 10) / ACROSS);
  const isOnEnd = sum(widths) > 1;
  const places = pushApart(middles, isOnEnd ? widths.fill(LINE_HEIGHT / ACROSS) : widths, [0, 1]);
  const marginTop = 44 + (isOnEnd ? Math.ceil(1.1 * widestOf(names)) : 8);
  const above = 1 + 8 / HEIGHT;
  return plot({
    title,
    height: HEIGHT + marginTop + 44,
    marginTop,
    marginLeft: LEFT,
    marginRight: RIGHT,
    color: { ...areaColours(values), label: y },
    x: { label: `share of all cases, by ${labelOf(x, 400)}`, domain: [0, 1] },
    y: { label: "share within the strip", domain: [0, 1] },
    marks: [
      Plot.rect(areas, {
        ...{ x1: "x1", x2: "x2", y1: "y1", y2: "y2" },
        fill: { value: "value", scale: "color" },
        stroke: "white",
      }),
      Plot.text(roomy, { x: (a) => (a.x1 + a.x2) / 2, y: (a) => (a.y1 + a.y2) / 2, text: "text" }),
      Plot.link(names, { x1: middles, y1: 1, x2: places, y2: above, stroke: GREY }),
      Plot.text(names, {
        x: places,
        y: above,
        fontWeight: "bold",
        ...(isOnEnd ? { rotate: -90, textAnchor: "start", dy: -3 } : { dy: -9 }),
      }),
    ],
  });
}
