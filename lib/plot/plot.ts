import * as Plot from "@observablehq/plot";
import { DOMParser } from "linkedom";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import { escapeHtml, printable } from "../display/view.ts";
import { Figure } from "./figure.ts";
import { Heading } from "./heading.ts";
import { FONT_SIZE, INK, WIDTH } from "./style.ts";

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

/**
 * Draws any Observable Plot spec as a figure that shows in every notebook, trusted or not, light or
 * dark. A colour scale gets a legend unless `color.legend` is false.
 */
export function plot(spec: Plot.PlotOptions): Figure {
  const demand = rule(
    "an Observable Plot spec, like { title, marks: [...] }",
    (value) => isRecord(value) && Array.isArray(value.marks),
  );
  checkValue("plot", "the argument", spec, demand);
  const { title, subtitle, caption, ...rest } = spec;
  // An XML document, unlike an HTML one, escapes everything that an SVG image needs escaped.
  const document = new DOMParser().parseFromString("<svg></svg>", "image/svg+xml");
  const hasFacets = spec.fx || spec.fy || spec.facet;
  const drawing = Plot.plot({
    width: WIDTH,
    marginLeft: spec.margin ?? 56,
    marginBottom: spec.margin ?? 44,
    marginTop: spec.margin ?? (hasFacets ? 44 : 30),
    ...rest,
    color: { ...spec.color, legend: false },
    opacity: { ...spec.opacity, legend: false },
    symbol: { ...spec.symbol, legend: false },
    figure: false,
    document: document as never,
  });
  const [width, height] = ["width", "height"].map((name) => Number(drawing.getAttribute(name)));
  drawing.querySelector("style")?.remove();
  drawing.setAttribute("font-family", FONT);
  drawing.setAttribute("font-size", String(FONT_SIZE));
  drawing.setAttribute("overflow", "visible");

  const heading = new Heading(width);
  if (title) heading.addText(String(title), 15, 'font-weight="bold"');
  for (const note of [subtitle, caption]) if (note) heading.addText(`${note}`, 12, 'fill="#555"');
  const colours = drawing.scale("color");
  if (colours?.domain && spec.color?.legend !== false) {
    heading.addLegend(colours, spec.color?.label);
  }

  const alt = printable([title, subtitle].filter(Boolean).join(". ") || spec.ariaLabel || "Figure");
  const [outerWidth, outerHeight] = [width + 12, heading.height + height + 16].map(Math.ceil);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${outerWidth}" ` +
    `height="${outerHeight}" viewBox="0 0 ${outerWidth} ${outerHeight}" font-family="${FONT}" ` +
    `font-size="${FONT_SIZE}" color="${INK}" fill="${INK}" style="--plot-background:white">` +
    `<title>${escapeHtml(alt)}</title><rect width="100%" height="100%" fill="white"/>` +
    `${heading.svg}<g transform="translate(6,${
      heading.height + 11
    })">${drawing.outerHTML}</g></svg>`;
  return new Figure(printable(withShortNumbers(withOwnIds(svg))), alt);
}
