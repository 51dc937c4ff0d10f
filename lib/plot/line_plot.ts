import * as Plot from "@observablehq/plot";
import type { Source } from "../data/table.ts";
import { type ChartOptions, COLOURED, distinct, type Look, namesIn } from "./chart_options.ts";
import { openChart, specOf, ticksFor } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { asMeasure, measureIn } from "./inputs.ts";
import { apart, widestOf, wrapped } from "./labels.ts";
import { plot } from "./plot.ts";
import { DASHED, HALO } from "./style.ts";

/** A `y` of NaN is a gap in the line. */
export interface Point {
  x: number;
  y: number;
  by: string;
}

const MOST_STRETCHES = 500;

/** From left to right. Points at one `x` keep their order, as in a line that was given backwards. */
function inOrder(line: Point[]): Point[] {
  const isBackwards = line.every(({ x }, at) => at === 0 || x <= line[at - 1].x);
  return isBackwards ? line.reverse() : line.sort((first, second) => first.x - second.x);
}

/** A long line keeps the lowest and the highest point of each short stretch, and so its peaks. */
function thinned(line: Point[]): Point[] {
  if (line.length <= 2 * MOST_STRETCHES) return line;
  const kept = new Set([line[0], line.at(-1)]);
  const stretches = Map.groupBy(line, (_, at) => Math.floor(at * MOST_STRETCHES / line.length));
  for (const stretch of stretches.values()) {
    const present = stretch.filter(({ y }) => Number.isFinite(y)).sort((a, b) => a.y - b.y);
    kept.add(present[0] ?? stretch[0]).add(present.at(-1));
  }
  return line.filter((point) => kept.has(point));
}

/** `scales` are for axes that are not plain numbers. On a scale of names, `x` is a position. */
export function drawLines(
  given: Point[],
  look: Look,
  scales: { x?: Plot.ScaleOptions; y?: Plot.ScaleOptions } = {},
): Figure {
  const placed = given.filter(({ x }) => Number.isFinite(x));
  const base = specOf("linePlot", look, placed.map(({ by }) => by));
  const lines = [...Map.groupBy(placed, ({ by }) => by).values()].map(inOrder).map(thinned);
  const points = lines.flat().map((point) => isFinite(point.y) ? point : { ...point, y: NaN });
  const steps = scales.x?.type === "point" && [...scales.x.domain!];
  const place = { x: ({ x }: Point): unknown => steps ? steps[x] : x, y: "y" };
  const labels = Object.keys(look.rules ?? {}).map((label) => wrapped(label, 160));
  const y = Object.values(look.rules ?? {});
  const beside = { frameAnchor: "right", textAnchor: "start", dx: 6 } as const;
  return plot({
    ...base,
    height: 320,
    ...(y.length > 0 && { marginRight: 20 + widestOf(labels) }),
    x: { ...(scales.x ?? ticksFor(points.map(({ x }) => x))), ...base.x },
    y: { ...scales.y, ...base.y, grid: true, nice: true },
    marks: [
      Plot.ruleY(y, DASHED),
      Plot.line(points, { ...place, z: "by", stroke: COLOURED, strokeWidth: 2 }),
      Plot.dot(points.length <= 20 * lines.length ? points : [], { ...place, fill: COLOURED }),
      Plot.text(labels, { y, ...beside, ...HALO, ...apart("y") }),
    ],
  });
}

/** Lines of `y` against `x`, which may be numbers, dates, or names in their order of arrival. */
export function linePlot(source: Source, options: ChartOptions): Figure {
  const [table, { x, y, by, ...look }] = openChart("linePlot", source, options);
  const [across, up, series] = [asMeasure(table, x), measureIn(table, y), namesIn(table, by)];
  const names = across ? [] : namesIn(table, x);
  const steps = distinct(names);
  const places = new Map(steps.map((name, at) => [name, at]));
  const points = series.map((by, row) => (
    { x: across ? across.values[row] : places.get(names[row])!, y: up.values[row], by }
  ));
  if (across) {
    const [x, y] = [across, up].map(({ isDate }) => isDate ? { type: "utc" as const } : undefined);
    return drawLines(points, look, { x, y });
  }
  return drawLines(points, look, { x: { type: "point", domain: steps } });
}
