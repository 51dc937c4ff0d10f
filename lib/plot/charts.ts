// General charts of any table. The figures for data, models and results are built on them.
import * as Plot from "@observablehq/plot";
import { mean } from "simple-statistics";
import { fail } from "../checks/errors.ts";
import { checkLimit } from "../checks/limits.ts";
import { checkOptions, checkValue, oneOf, recordOf, rule, TEXT } from "../checks/options.ts";
import { valueAt } from "../data/column.ts";
import { asCategories } from "../data/dictionary.ts";
import { columnsOf, type Source, Table } from "../data/table.ts";
import { formatNumber } from "../display/view.ts";
import { gather, rowsWhere } from "../math/arrays.ts";
import type { Figure } from "./figure.ts";
import { spreadRows } from "./inputs.ts";
import { plot } from "./plot.ts";
import { GREY, INK, labelOf, rowsOf, seriesColours, widestOf, WIDTH } from "./style.ts";

export interface ChartOptions {
  /** The columns for the two axes. */
  x: string;
  y: string;
  /** The column for colour: a series' name or, in a heat map, a number. */
  by?: string;
  title?: string;
  subtitle?: string;
  /** Default: the columns' names. */
  xLabel?: string;
  yLabel?: string;
  /** Dashed reference lines at these values, by label. */
  rules?: Readonly<Record<string, number>>;
  logX?: boolean;
  /** A Plot colour scale, such as `classColours(model.classes)`. */
  color?: Plot.ScaleOptions;
}

interface Point {
  x: number | string;
  y: number | string;
  by: string;
}

const MOST_SERIES = 40;
const MOST_ROWS = 100;

/** The rows to draw, thinned to `most` for each colour, and the spec that all charts share. */
function prepare(
  action: string,
  source: Source,
  options: ChartOptions,
  most: number,
): { points: Point[]; base: Plot.PlotOptions; rules: [string, number][] } {
  const { x, y, by, title, subtitle, xLabel = x, yLabel = y, rules = {}, logX, color } =
    checkOptions(action, options, {
      x: TEXT,
      y: TEXT,
      by: TEXT,
      title: TEXT,
      subtitle: TEXT,
      xLabel: TEXT,
      yLabel: TEXT,
      rules: recordOf(rule("a number", Number.isFinite)),
      logX: oneOf(true, false),
      color: recordOf(rule("a setting", () => true)),
    });
  for (const axis of ["x", "y"] as const) checkValue(action, axis, options[axis], TEXT);
  const table = Table.from(source);
  const [xs, ys, colours] = columnsOf(table, [x, y, by ?? x]);
  const isSeries = by !== undefined && action !== "heatPlot";
  const series = isSeries ? asCategories(colours) : undefined;
  checkLimit(action, series?.categories.length ?? 1, "colours", MOST_SERIES, "Draw fewer.");
  const groups = series
    ? series.categories.map((_, at) => rowsWhere(table.rowCount, (r) => series.codes[r] === at + 1))
    : [rowsWhere(table.rowCount, () => true)];
  const kept = groups.flatMap((rows) => [...gather(rows, spreadRows(rows.length, most))]);
  const points = kept.sort((first, second) => first - second).map((row) => ({
    x: valueAt(xs, row) as number,
    y: valueAt(ys, row) as number,
    by: by === undefined ? "" : String(valueAt(colours, row)),
  }));
  const names = [...new Set(points.map((point) => point.by))];
  const base: Plot.PlotOptions = {
    title: title ?? `${yLabel} against ${xLabel}`,
    subtitle,
    x: { label: labelOf(xLabel, 80), ...(logX && { type: "log", tickFormat: "~g" }) },
    y: { label: labelOf(yLabel, 80) },
    color: { legend: by !== undefined, ...color ?? seriesColours(names) },
  };
  return { points, base, rules: Object.entries(rules) };
}

const COLOURED = { value: "by", scale: "color" } as const;
const DASHED = { stroke: GREY, strokeDasharray: "4,3" };
const HALO = { fill: "#555", stroke: "white" };

function verticalRules(rules: [string, number][]): Plot.Markish[] {
  return rules.map(([label, x]) => [
    Plot.ruleX([x], DASHED),
    Plot.text([label], { x, frameAnchor: "top", dy: -14, ...HALO }),
  ]);
}

/** The names along `y`, in their order of arrival, as the rows of a chart. */
function asRows(action: string, points: Point[], rowHeight: number): Plot.PlotOptions {
  for (const point of points) point.y = String(point.y);
  const names = [...new Set(points.map(({ y }) => y as string))];
  checkLimit(action, names.length, "rows to draw", MOST_ROWS, "Summarise or filter them first.");
  return rowsOf(names, rowHeight);
}

/** Lines of `y` against `x`. */
export function linePlot(source: Source, options: ChartOptions): Figure {
  const { points, base, rules } = prepare("linePlot", source, options, 1000);
  const series = new Set(points.map(({ by }) => by)).size;
  const isWhole = points.every(({ x }) => Number.isInteger(x));
  const wholeTicks = (tick: number): string => Number.isInteger(tick) ? formatNumber(tick) : "";
  return plot({
    ...base,
    height: 320,
    marginRight: 20 + widestOf(rules.map(([label]) => label)),
    x: { ...(isWhole && { tickFormat: wholeTicks }), ...base.x },
    y: { ...base.y, grid: true, nice: true },
    marks: [
      rules.map(([, y]) => Plot.ruleY([y], DASHED)),
      Plot.line(points, { x: "x", y: "y", z: "by", stroke: COLOURED, strokeWidth: 2 }),
      points.length <= 20 * series ? Plot.dot(points, { x: "x", y: "y", fill: COLOURED }) : null,
      rules.map(([label, y]) =>
        Plot.text([label], { y, frameAnchor: "right", textAnchor: "start", dx: 6, ...HALO })
      ),
    ],
  });
}

/** A bar of length `x` for each name in `y`. Bars with the same name are stacked. */
export function barPlot(source: Source, options: ChartOptions): Figure {
  const { points, base, rules } = prepare("barPlot", source, options, 10 * MOST_ROWS);
  const rows = asRows("barPlot", points, 24);
  const isStacked = new Set(points.map(({ y }) => y)).size < points.length;
  const text = ({ x }: Point): string =>
    formatNumber(Number(Number(x).toPrecision(x === Math.round(+x) ? 15 : 3)));
  const sides = [points.filter(({ x }) => +x >= 0), points.filter(({ x }) => +x < 0)];
  const isCount = points.every(({ x }) => Number.isInteger(x));
  return plot({
    ...base,
    ...rows,
    marginRight: 50,
    x: {
      ...base.x,
      grid: true,
      insetLeft: sides[1].length > 0 ? 44 : 0,
      ...(isCount && { tickFormat: (tick: number) => Number.isInteger(tick) ? `${tick}` : "" }),
    },
    marks: [
      Plot.barX(points, { x: "x", y: "y", fill: COLOURED }),
      Plot.ruleX([0]),
      verticalRules(rules),
      isStacked ? null : [
        Plot.text(sides[0], { x: "x", y: "y", text, textAnchor: "start", dx: 5 }),
        Plot.text(sides[1], { x: "x", y: "y", text, textAnchor: "end", dx: -5 }),
      ],
    ],
  });
}

/** For each name in `y`, a dot at each `x` and a bar at their mean. */
export function dotPlot(source: Source, options: ChartOptions): Figure {
  const { points, base, rules } = prepare("dotPlot", source, options, 2000);
  const rows = asRows("dotPlot", points, 40);
  const means = [...Map.groupBy(points, ({ y }) => y)].map(([y, group]) => (
    { y, x: mean(group.map(({ x }) => +x)) }
  ));
  // Dots take turns in five lanes, so that equal values do not hide each other.
  const lanes = Map.groupBy(points, (_, index) => 5 * (index * 2 % 5) - 10);
  return plot({
    ...base,
    ...rows,
    marginTop: 22,
    x: { ...base.x, grid: true, nice: true, inset: 10 },
    marks: [
      verticalRules(rules),
      [...lanes].map(([dy, lane]) =>
        Plot.dot(lane, { x: "x", y: "y", dy, fill: COLOURED, fillOpacity: 0.7, r: 3.5 })
      ),
      Plot.tickX(means, { x: "x", y: "y", stroke: INK, strokeWidth: 2.5 }),
    ],
  });
}

/** A cell for each `x` and `y`, coloured and labelled by the number in `by`. */
export function heatPlot(source: Source, options: ChartOptions): Figure {
  const { points, base } = prepare("heatPlot", source, options, MOST_ROWS ** 2);
  if (options.by === undefined) fail("heatPlot: by must name the column of numbers to show.");
  const cells = points.map(({ x, y, by }) => ({ x: String(x), y: String(y), value: Number(by) }));
  const [columns, names] = (["x", "y"] as const).map((
    axis,
  ) => [...new Set(cells.map((c) => c[axis]))]);
  checkLimit("heatPlot", columns.length, "columns to draw", MOST_ROWS, "Summarise them first.");
  const rows = asRows("heatPlot", points, 0);
  const marginLeft = rows.marginLeft! + 22;
  const cellWidth = Math.max(24, Math.min(150, (WIDTH - marginLeft - 20) / columns.length));
  const isTilted = widestOf(columns) > cellWidth - 6;
  const marginBottom = isTilted ? 0.72 * widestOf(columns) + 44 : 46;
  const color = { type: "linear" as const, label: options.by, ...options.color ?? PLAIN_RAMP };
  const centred = {
    labelAnchor: "center",
    tickSize: 0,
    tickFormat: (n: string) => labelOf(n),
  } as const;
  const text = ({ value }: { value: number }): string =>
    Number.isInteger(value) ? String(value) : value.toFixed(2);
  const fits = (cell: { value: number }): boolean =>
    widestOf([text(cell)]) < cellWidth && (cell.value !== 0 || columns.length <= 10);
  return plot({
    ...base,
    color,
    width: Math.max(WIDTH, marginLeft + 20 + cellWidth * columns.length),
    height: names.length * (names.length > 12 ? 22 : 34) + marginBottom + 10,
    marginTop: 10,
    marginLeft,
    marginRight: Math.max(20, WIDTH - marginLeft - cellWidth * columns.length),
    marginBottom,
    x: {
      ...base.x,
      ...centred,
      type: "band",
      domain: columns,
      tickRotate: isTilted ? -45 : 0,
      padding: 0.04,
    },
    y: { ...base.y, ...centred, type: "band", domain: names, padding: 0.06 },
    marks: [
      Plot.cell(cells, { x: "x", y: "y", fill: "value" }),
      Plot.text(cells.filter(fits), { x: "x", y: "y", text, fill: "black" }),
    ],
  });
}

/** Light enough all along for black text. */
const PLAIN_RAMP: Plot.ScaleOptions = { range: ["#f7f9fb", "#56a5d6"], zero: true };
