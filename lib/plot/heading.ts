// Titles and legends, drawn inside the SVG: HTML around it would not survive in a saved image.
import type * as Plot from "@observablehq/plot";
import { escapeHtml } from "../display/view.ts";
import { times } from "../math/arrays.ts";
import { FONT_SIZE, labelOf, textWidth, wrapped } from "./labels.ts";
import type { Drawing } from "./mend.ts";
import { INK } from "./style.ts";

const LEFT = 12;
const MOST_SWATCHES = 40;
const RAMP_STEPS = 40;
const SQUARE = "M-6,-6h12v12h-12Z";

/** An entry of a legend. `shape` is a path around the origin. */
interface Swatch {
  value: unknown;
  colour: string;
  shape?: string;
  isHollow?: boolean;
}

/** A scale of thresholds has a colour more than it has thresholds. */
function stepsOf(scale: Plot.Scale): Swatch[] {
  const cuts = [...scale.domain!];
  const isFalling = cuts[0] > cuts.at(-1);
  const names = (isFalling ? cuts.reverse() : cuts).map((cut) => labelOf(cut));
  return times(cuts.length + 1, (step) => {
    const [from, to] = [names[step - 1], names[step]];
    return {
      value: from && to ? `${from} to ${to}` : from ? `${from} and over` : `under ${to}`,
      colour: scale.apply(cuts[step - 1] ?? -Infinity),
    };
  });
}

class Heading {
  svg = "";
  height = 6;

  constructor(readonly width: number) {}

  addText(text: string, fontSize: number, style: string): void {
    // Bold letters are up to a tenth wider.
    const room = (this.width - LEFT) * FONT_SIZE / fontSize / 1.08;
    for (const line of wrapped(text, room, 6).split("\n")) {
      this.height += fontSize + 6;
      this.#write(line, LEFT, `font-size="${fontSize}" ${style}`);
    }
  }

  /** `colourOf` is for a scale whose own values are not colours. */
  addLegend(scale: Plot.Scale, label?: string | null, colourOf = scale.apply): void {
    const domain = [...scale.domain!];
    if (scale.type === "threshold") this.addSwatches(stepsOf({ ...scale, apply: colourOf }), label);
    else if (scale.type !== "ordinal") this.#addRamp({ ...scale, apply: colourOf }, label);
    else this.addSwatches(domain.map((value) => ({ value, colour: colourOf(value) })), label);
  }

  addSwatches(swatches: Swatch[], label?: string | null): void {
    let x = this.#startLine(label);
    const place = (width: number): number => {
      if (x + width > this.width) [x, this.height] = [LEFT, this.height + 18];
      return (x += width + 18) - width - 18;
    };
    for (const { value, colour, shape = SQUARE, isHollow } of swatches.slice(0, MOST_SWATCHES)) {
      const text = labelOf(value ?? "(missing)", this.width - 2 * LEFT - 16);
      const left = place(textWidth(text) + 16);
      const paint = isHollow ? 'fill="none" stroke-width="1.5" stroke' : "fill";
      this.svg += `<path transform="translate(${left + 6},${this.height - 4})" d="${shape}" ` +
        `${paint}="${escapeHtml(String(colour))}"/>`;
      this.#write(text, left + 16);
    }
    const more = `and ${swatches.length - MOST_SWATCHES} more`;
    if (swatches.length > MOST_SWATCHES) this.#write(more, place(textWidth(more)));
  }

  #addRamp(scale: Plot.Scale, label?: string | null): void {
    const domain = [...scale.domain!];
    const [low, high] = [domain[0], domain.at(-1)];
    const [lowText, highText] = [low, high].map((end) =>
      labelOf(Math.abs(end) < 100 && !(end instanceof Date) ? Number(end.toPrecision(3)) : end)
    );
    let left = this.#startLine(label);
    if (left + textWidth(lowText + highText) + 4 * RAMP_STEPS + 20 > this.width) {
      left = this.#startLine();
    }
    const start = left + textWidth(lowText) + 8;
    this.#write(lowText, left);
    for (let step = 0; step <= RAMP_STEPS; step++) {
      const share = step / RAMP_STEPS;
      const value = scale.type === "log"
        ? low * (high / low) ** share
        : +low + (high - low) * share;
      this.svg += `<rect x="${start + 4 * step}" y="${this.height - 10}" width="4" height="12" ` +
        `fill="${escapeHtml(String(scale.apply(value)))}" shape-rendering="crispEdges"/>`;
    }
    this.#write(highText, start + 4 * RAMP_STEPS + 10);
  }

  /** Starts a legend with its label, and gives the place after that. */
  #startLine(label?: string | null): number {
    this.height += FONT_SIZE + 12;
    if (!label) return LEFT;
    const name = labelOf(label, this.width - 2 * LEFT);
    this.#write(name, LEFT, 'fill="#555"');
    return LEFT + textWidth(name) + 14;
  }

  #write(text: string, x: number, style: string = ""): void {
    this.svg += `<text x="${x}" y="${this.height}" ${style}>${escapeHtml(text)}</text>`;
  }
}

/** Colours and symbols get a legend unless the spec says otherwise, and opacity only if it asks. */
export function headingOf(
  spec: Plot.PlotOptions,
  drawing: Drawing,
  width: number,
): { svg: string; height: number } {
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
