// What linePlot, barPlot, dotPlot and heatPlot share: their options, and how they read a source.
import * as Plot from "@observablehq/plot";
import { fail, quote, withCommas } from "../checks/errors.ts";
import { checkLimit } from "../checks/limits.ts";
import { checkOptions, checkValue, oneOf, recordOf, rule, TEXT } from "../checks/options.ts";
import { checkUsable } from "../data/column.ts";
import { asCategories } from "../data/dictionary.ts";
import { columnsOf, type Source, Table } from "../data/table.ts";
import { times } from "../math/arrays.ts";
import { type Measure, measureIn, MISSING } from "./inputs.ts";
import { apart, AXIS_WIDTH, labelOf, wrapped } from "./labels.ts";
import { DASHED, HALO, rowsOf, seriesColours } from "./style.ts";

/** How a chart looks, whatever its data. */
export interface Look {
  title?: string;
  subtitle?: string;
  /** Default: the columns' names. */
  xLabel?: string;
  yLabel?: string;
  /** Dashed reference lines at these values, by label. */
  rules?: Readonly<Record<string, number>>;
  /** For lines and dots. */
  logX?: boolean;
  /** A Plot colour scale, such as `classColours(model.classes)`. */
  color?: Plot.ScaleOptions;
}

export interface ChartOptions extends Look {
  /** The columns for the two axes. */
  x: string;
  y: string;
  /** The column for colour: a series' name or, in a heat map, a number. */
  by?: string;
}

const MOST_SERIES = 40;
const MOST_BARS = 30;
export const MOST_ROWS = 100;

export const COLOURED = { value: "by", scale: "color" } as const;

/** The source as a table, and the options with their defaults. */
export function openChart(
  action: string,
  source: Source,
  options: ChartOptions,
): [Table, ChartOptions] {
  const checked = checkOptions(action, options, {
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
  const { x, y, xLabel = x, yLabel = y, logX } = checked;
  for (const axis of ["x", "y"] as const) checkValue(action, axis, checked[axis], TEXT);
  const table = Table.from(source);
  if (table.rowCount === 0) fail(`${action}: the data has no rows, so there is nothing to draw.`);
  if (logX && !["linePlot", "dotPlot"].includes(action)) {
    fail(`${action} has no logarithmic axis. Leave out logX, or use dotPlot.`);
  }
  const across = logX && measureIn(table, x);
  if (across && (across.isDate || across.values.some((value) => value <= 0))) {
    fail(`${action}: logX needs numbers above 0 in ${quote(x)}. Filter the rows, or drop logX.`);
  }
  const seriesCount = action === "heatPlot" ? 0 : namesOf(table, checked.by).names.length;
  checkLimit(action, seriesCount, "colours", MOST_SERIES, "Draw fewer.");
  return [table, { title: `${yLabel} against ${xLabel}`, ...checked, xLabel, yLabel }];
}

/** A column of numbers that are added up or averaged, so that none may be infinite. */
export function amountsIn(table: Table, name: string): Measure {
  checkUsable(name, columnsOf(table, [name])[0]);
  return measureIn(table, name);
}

/** Values as names: the different ones in order of arrival, and each row's place among them. */
export interface Names {
  names: string[];
  places: Int32Array;
}

/** With no column, every row has the same name. */
export function namesOf(table: Table, name: string | undefined): Names {
  const places = new Int32Array(table.rowCount);
  if (name === undefined) return { names: [""], places };
  const { codes, categories } = asCategories(columnsOf(table, [name])[0]);
  const placeOfName = new Map<string, number>();
  const placeOfCode = new Int32Array(categories.length + 1).fill(-1);
  for (let row = 0; row < codes.length; row++) {
    if (placeOfCode[codes[row]] < 0) {
      const value = categories[codes[row] - 1] ?? MISSING;
      // 0.1 + 0.2 is not worth seventeen digits.
      const text = `${typeof value === "number" && value % 1 ? +value.toPrecision(12) : value}`;
      if (!placeOfName.has(text)) placeOfName.set(text, placeOfName.size);
      placeOfCode[codes[row]] = placeOfName.get(text)!;
    }
    places[row] = placeOfCode[codes[row]];
  }
  return { names: [...placeOfName.keys()], places };
}

/** Each row's name. */
export function namesIn(table: Table, name: string | undefined): string[] {
  const { names, places } = namesOf(table, name);
  return times(places.length, (row) => names[places[row]]);
}

export function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}

/** The part of a spec that a look decides. `series` names each mark's colour. */
export function specOf(action: string, look: Look, series: string[]): Plot.PlotOptions {
  const { title, subtitle, xLabel = "", yLabel = "", logX, color } = look;
  const names = distinct(series);
  const domain = color?.domain && Array.from(color.domain, String);
  const unknown = domain && names.find((name) => name !== "" && !domain.includes(name));
  if (unknown !== undefined && (color?.type ?? "categorical") === "categorical") {
    fail(`${action}: color has no colour for ${quote(unknown)}. Add it, or leave out color.`);
  }
  const isOne = names.length <= 1 && !names[0];
  const hasOwn = color?.range || color?.scheme;
  return {
    title,
    subtitle,
    x: { label: labelOf(xLabel, AXIS_WIDTH), ...(logX && { type: "log", tickFormat: "~g" }) },
    y: { label: labelOf(yLabel, AXIS_WIDTH) },
    color: {
      legend: !isOne,
      ...(hasOwn ? { type: "categorical" } : seriesColours(domain ?? names)),
      ...color,
      ...(isOne ? { domain: [""] } : domain && { domain }),
    },
  };
}

/** The names as the rows of a chart. */
export function namedRows(action: string, names: string[], rowHeight: number): Plot.PlotOptions {
  checkLimit(action, names.length, "rows to draw", MOST_ROWS, "Summarise or filter them first.");
  return rowsOf(names.map((name) => wrapped(name)), rowHeight);
}

/** Three digits, or all those before the point. Years are too small to get a comma. */
export function amountText(amount: number): string {
  const size = Math.abs(amount);
  if (size >= 10_000 && size < 1e16) return withCommas(Math.round(amount));
  return labelOf(size < 100 ? Number(amount.toPrecision(3)) : amount);
}

/** Whole numbers get no ticks between them. */
export function ticksFor(values: readonly number[]): Plot.ScaleOptions {
  if (!values.every((value) => Number.isInteger(value) || Number.isNaN(value))) return {};
  return { tickFormat: (tick: number) => Number.isInteger(tick) ? amountText(tick) : "" };
}

export function verticalRules({ rules = {} }: Look): Plot.Markish {
  const labels = Object.keys(rules).map((label) => labelOf(label));
  const x = Object.values(rules);
  return x.length === 0 ? null : [
    Plot.ruleX(x, DASHED),
    Plot.text(labels, { x, frameAnchor: "top", dy: -14, ...HALO, ...apart("x") }),
  ];
}

/** The items with the largest `size`, in their own order, and a note if any were left out. */
export function largest<Item>(
  items: Item[],
  size: (item: Item) => number,
): { shown: Item[]; subtitle?: string } {
  if (items.length <= MOST_BARS) return { shown: items };
  const kept = new Set(items.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_BARS));
  const subtitle = `The largest ${MOST_BARS} of ${withCommas(items.length)}.`;
  return { shown: items.filter((item) => kept.has(item)), subtitle };
}

export function sentences(...notes: (string | false | undefined)[]): string {
  return notes.filter(Boolean).join(" ");
}
