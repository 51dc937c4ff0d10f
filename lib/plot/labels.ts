// Fits text into the room that there is. No browser is at hand, so widths are estimates.
import type * as Plot from "@observablehq/plot";
import { formatNumber } from "../display/view.ts";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 14;
/** The most room that a name takes beside a figure, and that an axis's label takes along it. */
export const NAME_WIDTH = 250;
export const AXIS_WIDTH = 560;

/** In ems, for Helvetica. East Asian characters and emoji are wide. */
function characterWidth(character: string): number {
  if (character.length > 1) return 1.25;
  if (character >= "\u1100" || "MW@".includes(character)) return 1;
  if ("mw%".includes(character)) return 0.86;
  if ("fijlrtI .,:;!'()-/".includes(character)) return 0.31;
  return character === character.toLowerCase() ? 0.57 : 0.73;
}

/** The width of a text's widest line. */
export function textWidth(text: string, fontSize: number = FONT_SIZE): number {
  return text.split("\n").reduce(
    (most, line) => Math.max(most, [...line].reduce((sum, c) => sum + characterWidth(c), 0)),
    0,
  ) * fontSize;
}

export function widestOf(texts: readonly string[]): number {
  return Math.ceil(texts.reduce((most, text) => Math.max(most, textWidth(text)), 0));
}

export function tallestOf(texts: readonly string[]): number {
  return LINE_HEIGHT * texts.reduce((most, text) => Math.max(most, text.split("\n").length), 1);
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toJSON()?.replace(/T00:00:00.000Z|\.000Z/, "") ?? "";
  return typeof value === "number" ? formatNumber(value) : String(value).replace(/\s+/g, " ");
}

/** As many of the characters, from the first on, as fit. */
function fitting(characters: string[], width: number): string[] {
  const end = characters.findIndex((character) => (width -= textWidth(character)) < 0);
  return end < 0 ? characters : characters.slice(0, end);
}

/** A value on one line. A long text loses its middle, since names often differ at the end. */
export function labelOf(value: unknown, width: number = NAME_WIDTH): string {
  const text = textOf(value);
  if (textWidth(text) <= width) return text;
  const tail = fitting([...text].reverse(), width / 3).reverse().join("");
  return `${fitting([...text], width - textWidth(`…${tail}`)).join("")}…${tail}`;
}

/** A line may end after a space, a hyphen or an underscore, or beside a wide character. */
const UNBROKEN = /[^ _\-\u2e80-\uffff]+[ _-]*|.[ _-]*/gu;

/** A value on as many lines as it needs, of which the last is cut if `mostLines` are too few. */
export function wrapped(value: unknown, width: number = NAME_WIDTH, mostLines: number = 3): string {
  const pieces = (textOf(value).match(UNBROKEN) ?? [])
    .flatMap((piece) => textWidth(piece) > width ? [...piece] : piece);
  const lines = [""];
  for (const piece of pieces) {
    const line = lines.at(-1)!;
    const isFull = lines.length < mostLines && textWidth(line + piece.trimEnd()) > width;
    if (isFull && line) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => labelOf(line.trim(), width)).join("\n");
}

/** Moves labels of the given sizes along a line, until none overlaps or leaves `from` to `to`. */
export function pushApart(
  centres: readonly number[],
  sizes: readonly number[],
  [from, to]: readonly number[],
): number[] {
  const moved = [...centres];
  const order = moved.map((_, at) => at).sort((a, b) => moved[a] - moved[b]);
  for (const at of order) {
    moved[at] = Math.max(moved[at], from + sizes[at] / 2);
    from = moved[at] + sizes[at] / 2;
  }
  for (const at of order.reverse()) {
    moved[at] = Math.min(moved[at], to - sizes[at] / 2);
    to = moved[at] - sizes[at] / 2;
  }
  return moved;
}

/** Options for a text mark whose labels must keep clear of each other and of the figure's edge. */
export function apart(axis: "x" | "y"): { render: Plot.RenderFunction } {
  return {
    render(index, scales, values, frame, context, next): ReturnType<Plot.RenderFunction> {
      const sizes = (values.text as string[]).map((text) =>
        axis === "x" ? textWidth(text) + 10 : tallestOf([text])
      );
      const room = [0, axis === "x" ? frame.width : frame.height - frame.marginBottom + 6];
      const moved = pushApart(Array.from(values[axis]!), sizes, room);
      return next!(index, scales, { ...values, [axis]: moved } as typeof values, frame, context);
    },
  };
}
