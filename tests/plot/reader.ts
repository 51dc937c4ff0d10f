// Reads a figure as a person would: each mark's place is measured against the labelled ticks.
import assert from "node:assert/strict";
import { DOMParser } from "linkedom";
import type { Figure } from "bayesboost/plot";

interface Node {
  parentElement: Node | null;
  textContent: string;
  getAttribute(name: string): string | null;
  querySelectorAll(selector: string): Node[];
}
type Axis = "x" | "y";
export type Spot = Record<Axis, number>;

const numberIn = (text: string) => Number(text.replace("−", "-").replaceAll(",", ""));
const sizeOf = (node: Node, name: string) => Number(node.getAttribute(name));
const textIn = (node: Node) =>
  [...node.querySelectorAll("tspan")].map((line) => line.textContent).join("\n") ||
  node.textContent;

function inherited(node: Node | null, name: string): string {
  return node ? node.getAttribute(name) ?? inherited(node.parentElement, name) : "";
}

/** A point of the node, on the page. */
function spotOf(node: Node | null, x = 0, y = 0): Spot {
  if (!node) return { x, y };
  const [, dx = 0, dy = 0] = node.getAttribute("transform")?.match(/translate\((.*?),(.*?)\)/) ??
    [];
  return spotOf(node.parentElement, x + Number(dx), y + Number(dy));
}

function strokesOf(path: Node) {
  return path.getAttribute("d")!.split("M").slice(1).map((stroke) =>
    stroke.replace("Z", "").split("L").map((pair) => spotOf(path, ...pair.split(",").map(Number)))
  );
}

export function nearest<Item>(items: Item[], distance: (item: Item) => number) {
  return items.reduce((a, b) => Math.abs(distance(b)) < Math.abs(distance(a)) ? b : a);
}

/** `panel` picks one of several panels, from the top. `parse` reads the ticks along the bottom. */
export function read({ svg }: Figure, { panel = 0, parse = numberIn } = {}) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml") as unknown as Node;
  const all = (label: string, tag: string) =>
    [...root.querySelectorAll(`[aria-label="${label}"]`)].flatMap((group) => {
      const panels = [...group.querySelectorAll("g")];
      return [...(panels[panel] ?? panels[0] ?? group).querySelectorAll(tag)];
    });
  const placed = (node: Node) => ({ text: textIn(node), ...spotOf(node) });
  const ticks = {
    x: all("x-axis tick label", "text").map(placed).filter(({ text }) => text),
    y: all("y-axis tick label", "text").map(placed).filter(({ text }) => text),
  };
  const value = (axis: Axis, spot: Spot) => {
    const [first, last] = [ticks[axis][0], ticks[axis].at(-1)!];
    const [from, to] = [first, last].map(({ text }) => (axis === "x" ? parse : numberIn)(text));
    return from + (to - from) * (spot[axis] - first[axis]) / (last[axis] - first[axis]);
  };
  const name = (axis: Axis, spot: Spot) => nearest(ticks[axis], (at) => at[axis] - spot[axis]).text;
  const place = (spot: Spot) => (
    { x: value("x", spot), y: value("y", spot), row: name("y", spot), column: name("x", spot) }
  );
  const swatches = all("heading", "path").map((path) => {
    const { x, y } = spotOf(path);
    const text = nearest(
      all("heading", "text"),
      (label) => Math.hypot(sizeOf(label, "x") - x - 10, sizeOf(label, "y") - y - 4),
    );
    const colour = path.getAttribute("stroke") ?? path.getAttribute("fill")!;
    return { text: textIn(text), colour, shape: path.getAttribute("d") };
  });
  const paint = (node: Node, by: string) => {
    const colour = inherited(node, by);
    return { colour, series: swatches.find((swatch) => swatch.colour === colour)?.text };
  };
  const segment = (line: Node) => {
    const [from, to] = [1, 2].map((end) =>
      spotOf(line, sizeOf(line, `x${end}`), sizeOf(line, `y${end}`))
    );
    const { row } = place({ x: 0, y: (from.y + to.y) / 2 });
    return {
      from: place(from),
      to: place(to),
      row,
      isDashed: !!inherited(line, "stroke-dasharray"),
    };
  };
  const paths = (label: string, by: string) =>
    all(label, "path").map((path) => {
      const strokes = strokesOf(path).map((stroke) => stroke.map(place));
      return { strokes, points: strokes.flat(), ...paint(path, by) };
    });
  return {
    ticks,
    swatches,
    heading: all("heading", "text").map(textIn),
    ramp: all("heading", "rect").map((box) => box.getAttribute("fill")!),
    axisLabel: (axis: Axis) => textIn(all(`${axis}-axis label`, "text")[0]).replace(/^↑ | →$/g, ""),
    texts: () =>
      all("text", "text").map((text) => ({ text: textIn(text), ...place(spotOf(text)) })),
    boxes: () =>
      ["bar", "rect", "cell"].flatMap((label) => all(label, "rect")).map((box) => {
        const [x, y, width, height] = ["x", "y", "width", "height"].map((at) => sizeOf(box, at));
        const [low, high] = [spotOf(box, x, y + height), spotOf(box, x + width, y)].map(place);
        const middle = place(spotOf(box, x + width / 2, y + height / 2));
        const sides = { left: low.x, right: high.x, bottom: low.y, top: high.y };
        return { ...middle, ...sides, width, ...paint(box, "fill") };
      }),
    dots: () =>
      all("dot", "circle").map((dot) => ({
        ...place(spotOf(dot, sizeOf(dot, "cx"), sizeOf(dot, "cy"))),
        area: sizeOf(dot, "r") ** 2,
        ...paint(dot, "fill"),
      })),
    lines: () => paths("line", "stroke"),
    links: () => paths("link", "stroke"),
    regions: () => paths("geo", "fill"),
    rules: () => all("rule", "line").map(segment),
    means: () => all("tick", "line").map(segment).map(({ from, row }) => ({ x: from.x, row })),
  };
}

/** Equal, but for numbers that differ by `tolerance` at most, and for fields not expected. */
export function assertDrawn(actual: unknown, expected: unknown, tolerance = 0.002) {
  const like = (got: unknown, wanted: unknown): unknown => {
    if (typeof wanted === "number") {
      return Math.abs(Number(got) - wanted) <= tolerance ? wanted : got;
    }
    if (Array.isArray(got) && Array.isArray(wanted)) {
      return got.map((own, at) => like(own, wanted[at]));
    }
    if (!got || !wanted || typeof wanted !== "object") return got;
    return Object.fromEntries(
      Object.entries(wanted).map(([key, own]) => [key, like(Object(got)[key], own)]),
    );
  };
  assert.deepEqual(like(actual, expected), expected);
}

/** A heat map's numbers, by "row, column". Each must lie on a cell. */
export function cellsIn(figure: Figure) {
  const { texts, boxes } = read(figure);
  const keyOf = ({ row, column }: { row: string; column: string }) => `${row}, ${column}`;
  assert.deepEqual(boxes().map(keyOf).sort(), texts().map(keyOf).sort());
  return Object.fromEntries(texts().map((text) => [keyOf(text), numberIn(text.text)]));
}

/** Each row's bar, as how far it reaches from 0. The label at its end must say the same. */
export function barsIn(figure: Figure, tolerance = 0.006) {
  const { boxes, texts } = read(figure);
  return Object.fromEntries([...Map.groupBy(boxes(), ({ row }) => row)].map(([row, parts]) => {
    const end = nearest(parts.flatMap(({ left, right }) => [left, right]), (x) => 1 / x);
    const labels = texts().filter((text) => text.row === row && /^[-+−]?\d/.test(text.text));
    assertDrawn(labels.map(({ text }) => numberIn(text) / end), [1], tolerance);
    return [row, end];
  }));
}
