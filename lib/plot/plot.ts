import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import { BayesBoostError } from "../checks/errors.ts";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import { escapeHtml, printable } from "../display/view.ts";
import { Figure } from "./figure.ts";
import { headingOf } from "./heading.ts";
import { FONT_SIZE } from "./labels.ts";
import { type Drawing, MENDS } from "./mend.ts";
import { INK, WIDTH } from "./style.ts";
import { checkFilled, READY, withRows } from "./table_marks.ts";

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

/** `settings`, except where `spec` has its own. */
function merged(settings: Plot.PlotOptions, spec: Plot.PlotOptions): Plot.PlotOptions {
  const all: Record<string, unknown> = { ...settings };
  for (const [name, own] of Object.entries(spec)) {
    if (own === undefined) continue;
    all[name] = isRecord(own) && isRecord(all[name]) ? { ...all[name], ...own } : own;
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
  checkFilled(spec, drawing);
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
