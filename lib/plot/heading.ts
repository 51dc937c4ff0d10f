// Titles and legends, drawn inside the SVG: HTML around it would not survive in a saved image.
import type * as Plot from "@observablehq/plot";
import { escapeHtml } from "../display/view.ts";
import { times } from "../math/arrays.ts";
import { FONT_SIZE, labelOf, textWidth } from "./style.ts";

const LEFT = 12;
const MOST_SWATCHES = 40;

export class Heading {
  svg = "";
  height = 6;

  constructor(readonly width: number) {}

  /** Wraps at spaces to fit the width. */
  addText(text: string, fontSize: number, style: string): void {
    const lines = [""];
    for (const word of text.split(" ").map((word) => labelOf(word, 60))) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (textWidth(longer, fontSize) < this.width - 2 * LEFT) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    for (const line of lines) {
      this.height += fontSize + 6;
      this.#write(line, LEFT, `font-size="${fontSize}" ${style}`);
    }
  }

  addLegend(scale: Plot.Scale, label?: string | null): void {
    this.height += FONT_SIZE + 12;
    const name = label ? labelOf(label, 60) : "";
    this.#write(name, LEFT, 'fill="#555"');
    const left = name ? LEFT + textWidth(name) + 14 : LEFT;
    if (scale.type === "ordinal") this.#addSwatches(scale, left);
    else this.#addRamp(scale, left);
  }

  #addSwatches(scale: Plot.Scale, left: number): void {
    const values = [...scale.domain!];
    let x = left;
    for (const value of values.slice(0, MOST_SWATCHES)) {
      const label = labelOf(value);
      if (x + textWidth(label) + 30 > this.width) [x, this.height] = [LEFT, this.height + 18];
      this.#box(x, 12, scale.apply(value));
      this.#write(label, x + 16);
      x += textWidth(label) + 34;
    }
    if (values.length > MOST_SWATCHES) this.#write("…", x);
  }

  #addRamp(scale: Plot.Scale, left: number): void {
    const domain = [...scale.domain!].map(Number);
    const [low, high] = [domain[0], domain.at(-1)!];
    const [lowText, highText] = [low, high].map((end) =>
      labelOf(Math.abs(end) < 100 ? Number(end.toPrecision(3)) : end)
    );
    const start = left + textWidth(lowText) + 8;
    this.#write(lowText, left);
    const steps = times(41, (step) => low + (high - low) * step / 40);
    steps.forEach((value, step) => this.#box(start + 4 * step, 4.5, scale.apply(value)));
    this.#write(highText, start + 4 * steps.length + 6);
  }

  #box(x: number, width: number, colour: unknown): void {
    const fill = escapeHtml(String(colour));
    this.svg += `<rect x="${x}" y="${
      this.height - 10
    }" width="${width}" height="12" fill="${fill}"/>`;
  }

  #write(text: string, x: number, style: string = ""): void {
    this.svg += `<text x="${x}" y="${this.height}" ${style}>${escapeHtml(text)}</text>`;
  }
}
