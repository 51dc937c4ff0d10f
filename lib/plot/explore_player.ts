// What `explore` sends to the page: a still, the packed frames, and the script that plays them.
import { Buffer } from "node:buffer";
import { strToU8, zlibSync } from "fflate";
import { escapeHtml } from "../display/view.ts";

/** A knob as the page draws it. `start` is a position among `labels`. */
export interface Control {
  name: string;
  labels: string[];
  isSlider: boolean;
  start: number;
}

/** Base 64 hides what two images have in common. Percent-encoding keeps it in sight. */
function withPlainImages(html: string): string {
  return html.replace(/(?<=src="data:image\/svg\+xml);base64,([^"]*)/g, (_, encoded) => {
    return `,${encodeURIComponent(Buffer.from(encoded, "base64").toString())}`;
  });
}

/**
 * Frames are much alike, and often too long for deflate to see from one back to the last. So they
 * are cut after every tag, each different piece is stored once, and a frame is the steps from one
 * piece's number to the next: mostly 1. fflate gives the same bytes on every machine.
 */
function pack(controls: Control[], frames: string[]): string {
  const numbers = new Map<string, number>();
  const steps = frames.map((frame) => {
    let last = 0;
    return withPlainImages(frame).split(/(?<=>|%3E)/).map((piece) => {
      if (!numbers.has(piece)) numbers.set(piece, numbers.size);
      const step = numbers.get(piece)! - last;
      last += step;
      return step;
    });
  });
  const json = JSON.stringify({ controls, pieces: [...numbers.keys()], steps });
  return Buffer.from(zlibSync(strToU8(json), { level: 9, mem: 8 })).toString("base64");
}

/** Runs in the browser. Users' text reaches it only inside `packed`, and is set only as text. */
const PLAY = `async (root, packed) => {
  const [panel, screen] = ["controls", "frame"].map((name) => root.querySelector(".explore-" + name));
  const bytes = new Blob([Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0))]);
  const json = bytes.stream().pipeThrough(new DecompressionStream("deflate"));
  const { controls, pieces, steps } = await new Response(json).json();
  const make = (tag, style, properties) => Object.assign(document.createElement(tag), { style }, properties);
  const themed = "font:inherit;color:var(--jp-ui-font-color1,CanvasText);background:var(--jp-layout-color1,Canvas)";
  panel.replaceChildren();
  panel.style = "display:grid;grid-template-columns:auto minmax(0,1fr);gap:6px 12px;align-items:center;max-width:680px;margin:4px 0 10px";
  // Otherwise JupyterLab takes the arrow keys and the letters for its own commands.
  panel.onkeydown = (event) => {
    if (!event.ctrlKey && !event.metaKey && !(event.shiftKey && event.key === "Enter")) event.stopPropagation();
  };
  const inputs = controls.map(({ name, labels, isSlider, start }) => {
    const input = isSlider
      ? make("input", "width:min(360px,70%);margin:0;accent-color:#0072b2", { type: "range", max: labels.length - 1 })
      : make("select", themed + ";max-width:100%;padding:2px 4px;border:1px solid #888;border-radius:3px");
    if (!isSlider) input.append(...labels.map((label, at) => new Option(label, at)));
    input.value = start;
    input.ariaLabel = name;
    const reading = make("b", "");
    const read = () => isSlider && (reading.textContent = input.ariaValueText = labels[input.value]);
    read();
    input.oninput = () => (read(), redraw());
    const row = make("span", "display:flex;gap:12px;align-items:center");
    row.append(input, reading);
    panel.append(make("span", "", { textContent: name }), row);
    return input;
  });
  const chosen = () => controls.reduce((frame, { labels }, knob) => frame * labels.length + +inputs[knob].value, 0);
  async function redraw() {
    const frame = chosen();
    let at = 0;
    const next = make("div", "", { innerHTML: steps[frame].map((step) => pieces[at += step]).join("") });
    // Swapping in only decoded images, and never shrinking, keeps the page from jumping.
    await Promise.allSettled([...next.querySelectorAll("img")].map((image) => image.decode()));
    if (frame !== chosen()) return;
    screen.style.minHeight = screen.offsetHeight + "px";
    screen.replaceChildren(...next.childNodes);
  }
}`;

/** A notebook that is not trusted drops the script, which leaves the still and its caption. */
export function playerHtml(
  controls: Control[],
  frames: string[],
  still: number,
  caption: string,
): string {
  const hint = `A still, at ${escapeHtml(caption)}. Run this cell to get the controls.`;
  const packed = pack(controls, frames);
  return `<div class="tex2jax_ignore mathjax_ignore">` +
    `<div class="explore-controls"><p><em>${hint}</em></p></div>` +
    `<div class="explore-frame" style="overflow:auto">${frames[still]}</div>` +
    `<script>(${PLAY})(document.currentScript.parentElement, "${packed}")</script></div>`;
}
