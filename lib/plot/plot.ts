import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import { BayesBoostError, fail, positionOf } from "../checks/errors.ts";
import { checkValue, isList, isRecord, rule } from "../checks/options.ts";
import { Dataset } from "../data/dataset.ts";
import { isDataFrame } from "../data/source.ts";
import { Table } from "../data/table.ts";
import { escapeHtml, printable } from "../display/view.ts";
import { Figure } from "./figure.ts";
import { Heading } from "./heading.ts";
import { plainRows } from "./inputs.ts";
import { FONT_SIZE } from "./labels.ts";
import { type Drawing, MENDS } from "./mend.ts";
import { INK, WIDTH } from "./style.ts";

const READY = rule("ready to draw", (value) => !(value instanceof Promise));
const FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";

/** Plot numbers its clip paths and markers across figures, so a re-run would look like a change. */
function withOwnIds(svg: string): string {
  const ids: string[] = [];
  return svg.replace(/(?<=id="|url\(#)plot-\w+-\d+/g, (id) => {
    if (!ids.includes(id)) ids.push(id);
    return `part-${ids.indexOf(id)}`;
  });
}

/** Positions need no more than a hundredth of a pixel, and a notebook stores every digit. */
function withShortNumbers(svg: string): string {
  return svg.replace(
    / (d|transform|c?[xy][12]?|width|height|r)="[^"<>]*"(?=[^<>]*>)/g,
    (attribute) => attribute.replace(/(\.\d\d)\d+(?![\de])/g, "$1"),
  );
}

function marksOf({ marks }: Plot.PlotOptions): Plot.Markish[] {
  return (marks as unknown[]).flat(Infinity) as Plot.Markish[];
}

function isTable(data: unknown): boolean {
  const areColumns = isRecord(data) && Object.keys(data).length > 0 &&
    Object.values(data).every(isList);
  return areColumns || data instanceof Table || data instanceof Dataset || isDataFrame(data);
}

/** Plot takes a table for an empty list, so it is given the table's rows. */
function withRows(spec: Plot.PlotOptions): Plot.PlotOptions {
  const rows = new Map<unknown, object[]>();
  function opened<Holder>(holder: Holder): Holder {
    const { data, channels = {} } = Object(holder);
    checkValue("plot", "a mark's data", data, READY);
    if (!isTable(data)) return holder;
    const table = data instanceof Dataset ? data.table : Table.from(data);
    for (const { value } of Object.values<{ value: unknown }>(channels)) {
      if (typeof value === "string") positionOf(value, table.columns, "column");
    }
    if (!rows.has(data)) rows.set(data, plainRows(table));
    const copy = Object.create(Object.getPrototypeOf(holder));
    return Object.assign(copy, holder, { data: rows.get(data) });
  }
  return { ...spec, marks: marksOf(spec).map(opened), facet: opened(spec.facet) };
}

/** `settings`, except where `spec` has its own. */
function merged(settings: Plot.PlotOptions, spec: Plot.PlotOptions): Plot.PlotOptions {
  const all: Record<string, unknown> = { ...settings };
  for (const [name, own] of Object.entries(spec)) {
    all[name] = isRecord(own) && isRecord(all[name]) ? { ...all[name], ...own } : own ?? all[name];
  }
  return all;
}

/** Draws, and again for whatever needs mending. The spec has the last word, but may grow taller. */
function draw(spec: Plot.PlotOptions): Drawing {
  // An XML document, unlike an HTML one, escapes everything that an SVG image needs escaped.
  const document = new DOMParser().parseFromString("<svg></svg>", "image/svg+xml") as never;
  const [color, opacity, symbol] = Array(3).fill({ legend: false });
  const bare = merged({ ...spec, title: null, subtitle: null, caption: null }, {
    color,
    opacity,
    symbol,
    figure: false,
    document,
  });
  const margins = spec.margin === undefined && { marginLeft: 56, marginBottom: 44, marginTop: 30 };
  let settings: Plot.PlotOptions = { width: WIDTH, ...margins };
  try {
    let drawing = Plot.plot(merged(settings, bare));
    for (const mend of margins ? MENDS : []) {
      const changes = mend(drawing, merged(settings, bare));
      if (!changes) continue;
      settings = merged(settings, changes);
      bare.height = changes.height ?? bare.height;
      drawing = Plot.plot(merged(settings, bare));
    }
    return drawing;
  } catch (cause) {
    const reason = /getContext|createImageData/.test(String(cause))
      ? "it needs a canvas, which Deno lacks. Use Plot.cell in place of a raster"
      : `${(cause as Error).message}. Check the spec's marks and scales`;
    throw new BayesBoostError(`Observable Plot cannot draw this figure: ${reason}.`, { cause });
  }
}

function headingOf(spec: Plot.PlotOptions, drawing: Drawing, width: number): Heading {
  const heading = new Heading(width);
  if (spec.title) heading.addText(String(spec.title), 15, 'font-weight="bold"');
  for (const note of [spec.subtitle, spec.caption]) {
    if (note) heading.addText(String(note), 12, 'fill="#555"');
  }
  const [colours, symbols, opacities] = (["color", "symbol", "opacity"] as const).map((name) => {
    const scale = drawing.scale(name);
    const [first] = scale?.domain ?? [];
    return first !== undefined && (spec[name]?.legend ?? name !== "opacity") ? scale : undefined;
  });
  const isShared = symbols && String(symbols.domain) === String(drawing.scale("color")?.domain);
  if (colours && !isShared) heading.addLegend(colours, spec.color?.label);
  if (symbols) {
    const shapes = drawing.legend("symbol", { legend: true })!.querySelectorAll("path");
    const swatches = [...symbols.domain!].map((value, at) => ({
      value,
      colour: isShared ? drawing.scale("color")!.apply(value) : INK,
      shape: shapes[at].getAttribute("d")!,
      isHollow: shapes[at].parentElement!.getAttribute("fill") === "none",
    }));
    heading.addSwatches(swatches, spec.symbol?.label ?? (isShared ? spec.color?.label : null));
  }
  if (opacities) {
    const shade = (value: unknown): string => `rgba(0,0,0,${opacities.apply(value).toFixed(3)})`;
    heading.addLegend(opacities, spec.opacity?.label, shade);
  }
  return heading;
}

/**
 * Draws any Observable Plot spec as a figure that shows in every notebook, trusted or not, light or
 * dark. A mark's data may be a table. Colours and symbols get a legend unless `legend` is false.
 */
export function plot(spec: Plot.PlotOptions): Figure {
  const demand = rule(
    "an Observable Plot spec, like { title, marks: [...] }",
    (value) => isRecord(value) && Array.isArray(value.marks),
  );
  for (const [name, setting] of Object.entries(spec ?? {})) {
    checkValue("plot", name, setting, READY);
  }
  checkValue("plot", "the argument", spec, demand);
  const { title, subtitle } = spec;
  const drawing = draw(withRows(spec));
  const isBlank = (["x", "y"] as const).some((axis) => {
    const scale = drawing.scale(axis);
    return scale && [...scale.domain ?? []].every((end) => end === undefined);
  });
  if (isBlank && marksOf(spec).some((mark) => isTable(Object(mark).data))) {
    fail(
      "plot: an axis got no values from the table. Check its name, and give the mark table.rows().",
    );
  }
  const [width, height] = ["width", "height"].map((name) => Number(drawing.getAttribute(name)));
  drawing.querySelector("style")?.remove();
  drawing.setAttribute("font-family", FONT);
  drawing.setAttribute("font-size", String(FONT_SIZE));
  drawing.setAttribute("overflow", "visible");

  const heading = headingOf(spec, drawing, width);
  const alt = printable([title, subtitle].filter(Boolean).join(". ") || spec.ariaLabel || "Figure");
  const [outerWidth, outerHeight] = [width + 12, heading.height + height + 16].map(Math.ceil);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${outerWidth}" ` +
    `height="${outerHeight}" viewBox="0 0 ${outerWidth} ${outerHeight}" font-family="${FONT}" ` +
    `font-size="${FONT_SIZE}" color="${INK}" fill="${INK}" style="--plot-background:white">` +
    `<title>${escapeHtml(alt)}</title><rect width="100%" height="100%" fill="white"/>` +
    `<g aria-label="heading">${heading.svg}</g><g transform="translate(6,${
      heading.height + 11
    })">${drawing.outerHTML}</g></svg>`;
  return new Figure(printable(withShortNumbers(withOwnIds(svg))), alt);
}

/** For when there is nothing to draw, and that is the news. */
export function titleOnly(title: string): Figure {
  return plot({ title, height: 1, margin: 0, marks: [] });
}
