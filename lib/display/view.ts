import { counted, shorten } from "../checks/errors.ts";
import { times } from "../math/arrays.ts";

export interface Grid {
  header: readonly string[];
  rows: readonly (readonly unknown[])[];
}

/** What a value looks like: paragraphs and tables, drawn as HTML or as plain text. */
export type View = (string | Grid)[];

const LONGEST_CELL = 90;
const MOST_ROWS = 40;
const HEAD_ROWS = 10;
const MOST_COLUMNS = 30;

/** A table of any size. A large one is cut to its first rows and columns, and says so. */
export function excerpt(
  names: readonly string[],
  rowCount: number,
  cellAt: (row: number, column: number) => unknown,
): View {
  const header = names.slice(0, MOST_COLUMNS);
  const shown = rowCount > MOST_ROWS ? HEAD_ROWS : rowCount;
  const rows = times(shown, (row) => header.map((_, column) => cellAt(row, column)));
  if (shown > 0 && shown === rowCount && header.length === names.length) return [{ header, rows }];
  const size = `${counted(rowCount, "row")} × ${counted(names.length, "column")}`;
  return [{ header, rows }, `${size}, of which ${shown} × ${header.length} are shown`];
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Four significant digits, or all the digits before the point. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "∞");
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 1e-4)) return value.toExponential(2);
  return String(size >= 1000 ? Math.round(value * 10) / 10 : Number(value.toPrecision(4)));
}

export function formatPercent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Gives a column's numbers the same decimals where that is readable, so that they line up. */
function formatColumn(cells: unknown[]): string[] {
  const numbers = cells.filter((cell) => Number.isFinite(cell)) as number[];
  const needed = numbers.map((value) => formatNumber(value).match(/\.(\d+)$/)?.[1].length ?? 0);
  const largest = Math.max(...numbers.map(Math.abs));
  const decimals = Math.min(Math.max(0, ...needed), largest >= 100 ? 2 : largest >= 0.01 ? 4 : 7);
  return cells.map((cell) => {
    if (cell === null || cell === undefined) return "";
    if (typeof cell !== "number") return shorten(String(cell), LONGEST_CELL);
    const isOutOfScale = cell !== 0 && Math.abs(cell) < 10 ** -decimals || Math.abs(cell) >= 1e16;
    return isOutOfScale ? formatNumber(cell) : cell.toFixed(decimals);
  });
}

function formatGrid({ header, rows }: Grid): { lines: string[][]; isNumeric: boolean[] } {
  const columns = header.map((_, index) => rows.map((row) => row[index]));
  const texts = columns.map(formatColumn);
  return {
    lines: [
      header.map((name) => shorten(name, LONGEST_CELL)),
      ...rows.map((_, row) => texts.map((column) => column[row])),
    ],
    isNumeric: columns.map((cells) => cells.some((cell) => typeof cell === "number")),
  };
}

function gridAsHtml(grid: Grid): string {
  const { lines: [header, ...rows], isNumeric } = formatGrid(grid);
  const line = (tag: string, cells: string[]): string => {
    const html = cells.map((cell, index) => {
      const wrap = cell.length < 32 && /[ -]/.test(cell) ? ";white-space:nowrap" : "";
      const style = isNumeric[index] ? "" : ` style="text-align:left${wrap}"`;
      return `<${tag}${style}>${escapeHtml(cell)}</${tag}>`;
    });
    return `<tr>${html.join("")}</tr>`;
  };
  const body = rows.map((cells) => line("td", cells)).join("\n");
  return `<table style="margin-left:0"><thead>${line("th", header)}</thead>\n${body}</table>`;
}

function gridAsText(grid: Grid): string {
  const { lines, isNumeric } = formatGrid(grid);
  const widths = isNumeric.map((_, index) => Math.max(...lines.map((line) => line[index].length)));
  const pad = (cell: string, index: number): string =>
    isNumeric[index] ? cell.padStart(widths[index]) : cell.padEnd(widths[index]);
  return lines.map((line) => printable(line.map(pad).join("  ").trimEnd())).join("\n");
}

/** Control characters in a user's text would steer a terminal, and are not allowed in SVG. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
}

export function viewAsHtml(view: View): string {
  const parts = view.map((part) =>
    typeof part === "string" ? `<p>${escapeHtml(part)}</p>` : gridAsHtml(part)
  );
  // The classes stop MathJax from typesetting a user's dollar signs.
  return `<div class="tex2jax_ignore mathjax_ignore">${parts.join("\n")}</div>`;
}

export function viewAsText(view: View): string {
  return view.map((part) => typeof part === "string" ? printable(part) : gridAsText(part))
    .join("\n");
}
