import * as Plot from "@observablehq/plot";
import { mean } from "simple-statistics";
import { fail } from "../checks/errors.ts";
import { checkLimit } from "../checks/limits.ts";
import type { Source } from "../data/table.ts";
import { formatNumber } from "../display/view.ts";
import { clamp } from "../math/bins.ts";
import { type ChartOptions, distinct, type Look, MOST_ROWS, namesIn } from "./chart_options.ts";
import { openChart, sentences } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { asMeasure, numbersIn } from "./inputs.ts";
import { AXIS_WIDTH, labelOf, LINE_HEIGHT, tallestOf, textWidth } from "./labels.ts";
import { widestOf, wrapped } from "./labels.ts";
import { plot } from "./plot.ts";
import { WIDTH } from "./style.ts";

/** A `value` of NaN is left blank. */
export interface Cell {
  x: string;
  y: string;
  value: number;
}

/** Light enough all along for black text. */
const PLAIN_RAMP: Plot.ScaleOptions = { range: ["#f7f9fb", "#56a5d6"], zero: true };
/** More rows than this are squeezed, and only some of them are named. */
const MOST_NAMED = 40;

/** The columns run from the left and the rows from the top. */
export function drawCells(given: Cell[], columns: string[], rows: string[], look: Look): Figure {
  const { title, subtitle, xLabel = "", yLabel = "" } = look;
  const cells = given.filter(({ value }) => !Number.isNaN(value));
  const coloured = cells.filter(({ value }) => Number.isFinite(value));
  const greatest = coloured.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0);
  const names = rows.map((name) => wrapped(name));
  const marginLeft = widestOf(names) + 46;
  const room = WIDTH - marginLeft - 20;
  const cellWidth = clamp(room / columns.length, Math.min(24, 640 / columns.length), 150);
  const cellHeight = rows.length > MOST_NAMED
    ? 600 / rows.length
    : Math.max(rows.length > 12 ? 22 : 34, tallestOf(names) + 6);

  const areWhole = coloured.every(({ value }) => Number.isInteger(value));
  const decimals = areWhole ? 0 : greatest < 10 ? 2 : 1;
  const text = ({ value }: Cell): string =>
    greatest < 0.1 || !Number.isFinite(value)
      ? formatNumber(Number(value.toPrecision(2)))
      : value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
  // Numbers in only some of the cells would look like a finding.
  const areLabelled = cellHeight >= LINE_HEIGHT &&
    cells.every((cell) => textWidth(text(cell)) < cellWidth);
  const labelled = cells.filter(({ value }) => areLabelled && (value || columns.length <= 10));
  const height = Math.ceil(rows.length * cellHeight);
  const isUpright = textWidth(yLabel) > height;
  const band = { type: "band", tickSize: 0, round: false } as const;
  const { label, ...ramp } = look.color ?? {};
  return plot({
    title,
    subtitle,
    color: {
      type: "linear",
      label,
      ...(ramp.range || ramp.scheme || ramp.interpolate ? {} : PLAIN_RAMP),
      ...(greatest === 0 && { domain: [0, 1] }),
      ...ramp,
    },
    width: Math.ceil(Math.max(WIDTH, marginLeft + 20 + cellWidth * columns.length)),
    height: height + 44 + (isUpright ? 24 : 10),
    marginTop: isUpright ? 24 : 10,
    marginLeft,
    marginRight: Math.max(20, WIDTH - marginLeft - cellWidth * columns.length),
    x: {
      ...band,
      label: labelOf(xLabel, AXIS_WIDTH - marginLeft / 2),
      domain: columns,
      padding: 0.04,
    },
    y: {
      ...band,
      label: labelOf(yLabel, AXIS_WIDTH),
      labelAnchor: isUpright ? "top" : "center",
      domain: rows,
      tickFormat: (name) => wrapped(name),
      padding: 0.06,
    },
    marks: [
      Plot.cell(coloured, { x: "x", y: "y", fill: "value" }),
      Plot.text(labelled, { x: "x", y: "y", text, fill: "black" }),
    ],
  });
}

/** A cell for each `x` and `y`, coloured and labelled by the mean of the numbers in `by`. */
export function heatPlot(source: Source, options: ChartOptions): Figure {
  const [table, { x, y, by, ...look }] = openChart("heatPlot", source, options);
  if (by === undefined) fail("heatPlot: by must name the column of numbers to show.");
  const [xs, ys, values] = [namesIn(table, x), namesIn(table, y), numbersIn(table, by)];
  // Names keep their order of arrival. Numbers and dates are sorted.
  const [columns, rows] = [xs, ys].map((names, axis) => {
    const remedy = "Summarise or filter them first.";
    checkLimit(
      "heatPlot",
      distinct(names).length,
      `${axis ? "rows" : "columns"} to draw`,
      MOST_ROWS,
      remedy,
    );
    const places = asMeasure(table, axis ? y : x)?.values.map((at) => isNaN(at) ? Infinity : at);
    const placeOf = new Map(names.map((name, row) => [name, places?.[row] ?? 0]));
    return [...placeOf.keys()].sort((a, b) => placeOf.get(a)! - placeOf.get(b)!);
  });
  const present = xs.map((x, row) => ({ x, y: ys[row], value: values[row] }))
    .filter(({ value }) => !Number.isNaN(value));
  const groups = [...Map.groupBy(present, ({ x, y }) => JSON.stringify([x, y])).values()];
  const cells = groups.map((own) => ({ ...own[0], value: mean(own.map(({ value }) => value)) }));
  return drawCells(cells, columns, rows, {
    ...look,
    subtitle: sentences(
      look.subtitle,
      cells.length < present.length && "A cell is its rows' mean.",
    ),
    color: { label: by, ...look.color },
  });
}
