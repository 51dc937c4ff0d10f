import * as Plot from "@observablehq/plot";
import type { Source } from "../data/table.ts";
import { times } from "../math/arrays.ts";
import {
  type ChartOptions,
  COLOURED,
  distinct,
  type Look,
  type Names,
  namesOf,
} from "./chart_options.ts";
import { openChart, specOf, ticksFor } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { asMeasure, measureIn, quantilesOf } from "./inputs.ts";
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

/**
 * The rows worth drawing, in order. A long line keeps its ends, and the lowest and the highest point
 * of each short stretch of the axis, and so its peaks. A stretch with no `y` keeps a gap.
 */
function thinned(xs: Float64Array, ys: Float64Array, { names, places }: Names): number[] {
  if (xs.length <= 2 * MOST_STRETCHES) return times(xs.length, (row) => row);
  const [left, right] = quantilesOf(xs, [0, 1]);
  const scale = (MOST_STRETCHES - 0.5) / (right - left) || 0;
  const [lowest, highest] = times(2, () => new Int32Array(names.length * MOST_STRETCHES).fill(-1));
  const [first, last] = times(2, () => new Int32Array(names.length).fill(-1));
  for (let row = 0; row < xs.length; row++) {
    const x = xs[row], y = ys[row], line = places[row];
    if (!Number.isFinite(x)) continue;
    if (first[line] < 0 || x < xs[first[line]]) first[line] = row;
    if (last[line] < 0 || x >= xs[last[line]]) last[line] = row;
    const at = line * MOST_STRETCHES + ((x - left) * scale | 0);
    if (lowest[at] < 0 || !Number.isFinite(ys[lowest[at]])) lowest[at] = highest[at] = row;
    else if (!Number.isFinite(y)) continue;
    else if (y < ys[lowest[at]]) lowest[at] = row;
    else if (y > ys[highest[at]]) highest[at] = row;
  }
  const kept = distinct([...first, ...last, ...lowest, ...highest]);
  return kept.filter((row) => row >= 0).sort((a, b) => a - b);
}

/** `scales` are for axes that are not plain numbers. On a scale of names, `x` is a position. */
export function drawLines(
  given: Point[],
  look: Look,
  scales: { x?: Plot.ScaleOptions; y?: Plot.ScaleOptions } = {},
): Figure {
  const placed = given.filter(({ x }) => Number.isFinite(x));
  const base = specOf("linePlot", look, placed.map(({ by }) => by));
  const lines = [...Map.groupBy(placed, ({ by }) => by).values()].map(inOrder);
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
  const [across, up, series] = [asMeasure(table, x), measureIn(table, y), namesOf(table, by)];
  const { names: steps, places } = namesOf(table, across ? undefined : x);
  const xs = across?.values ?? new Float64Array(places);
  const points = thinned(look.logX ? xs.map(Math.log) : xs, up.values, series).map((row) => (
    { x: xs[row], y: up.values[row], by: series.names[series.places[row]] }
  ));
  if (across) {
    const [x, y] = [across, up].map(({ isDate }) => isDate ? { type: "utc" as const } : undefined);
    return drawLines(points, look, { x, y });
  }
  return drawLines(points, look, { x: { type: "point", domain: steps } });
}
