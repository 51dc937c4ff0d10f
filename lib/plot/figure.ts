import { Buffer } from "node:buffer";
import { Displayable } from "../display/displayable.ts";
import { escapeHtml, type View } from "../display/view.ts";

/** A finished drawing. Save it with `Deno.writeTextFile("figure.svg", figure.svg)`. */
export class Figure extends Displayable {
  /** @internal */
  constructor(readonly svg: string, readonly alt: string) {
    super();
  }

  /** An untrusted notebook drops SVG in every other form than an image. */
  override toHtml(): string {
    const source = `data:image/svg+xml;base64,${Buffer.from(this.svg).toString("base64")}`;
    const image = `<img alt="${escapeHtml(this.alt)}" style="max-width:100%" src="${source}">`;
    return `<div class="tex2jax_ignore mathjax_ignore">${image}</div>`;
  }

  protected view(): View {
    return [`Figure: ${this.alt}`];
  }
}
