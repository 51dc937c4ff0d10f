// An Excel sheet as the rows of text that its CSV file would have.
import { unzipSync } from "fflate";
import { readSheet, SheetNotFoundError } from "read-excel-file/universal";
import { BayesBoostError, fail, quote, shorten, suggest } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { DAY, formatDate } from "../data/dates.ts";
import { Grid, isBlank } from "./grid.ts";
import type { ReadOptions } from "./options.ts";
import type { Batch } from "./parser.ts";
import type { Bytes } from "./text_file.ts";

const REMEDY = "Save the sheet as CSV UTF-8, which is read in pieces.";
/** Excel counts days from here, so a time of day alone falls on this date. */
const FIRST_DAY = Date.UTC(1899, 11, 30);

function checkBytes(count: number): void {
  checkLimit("The workbook", count, "bytes", LIMITS.workbookBytes, REMEDY);
}

/** A small file can unpack to a huge one, or name a far cell and so ask for all the cells between. */
function checkSize(bytes: Uint8Array): void {
  let unpacked = 0;
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) checkBytes(unpacked += originalSize);
      return name.endsWith(".xml");
    },
  });
  for (const xml of Object.values(sheets)) {
    let [rows, columns] = [0, 1];
    const places =
      /<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r\s*=\s*["']([^\d"']*)([^"']*)[^<>]*?(\/?)>/g;
    for (const [, letters, row, isEmpty] of new TextDecoder().decode(xml).matchAll(places)) {
      rows = Math.max(rows, Number(row) || 0);
      const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
      if (!isEmpty) columns = Math.max(columns, column);
    }
    checkLimit("A sheet", rows * columns, "cells", LIMITS.workbookCells, REMEDY);
  }
}

function textOf(cell: unknown): string {
  // Excel shows 15 digits, which hides the rounding in a formula's result.
  if (typeof cell === "number") return String(cell % 1 ? Number(cell.toPrecision(15)) : cell);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (!(cell instanceof Date)) return String(cell ?? "");
  const time = Math.round(+cell / 1000) * 1000;
  const isClock = time >= FIRST_DAY && time < FIRST_DAY + DAY;
  return isClock ? formatDate(time, true).slice(-8) : formatDate(time);
}

export async function readWorkbook(
  source: AsyncIterable<Bytes>,
  options: ReadOptions,
): Promise<Batch | undefined> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const [bytes] of source) {
    checkBytes(size += bytes.length);
    parts.push(bytes.slice());
  }
  const buffer = await new Blob(parts).arrayBuffer();
  const { sheet, skip = 0 } = options;
  let rows: unknown[][];
  try {
    checkSize(new Uint8Array(buffer));
    rows = await readSheet(buffer, sheet ?? 1);
  } catch (error) {
    if (error instanceof BayesBoostError) throw error;
    if (error instanceof SheetNotFoundError && sheet !== undefined) {
      fail(
        `It has no sheet ${quote(sheet)}. ${
          suggest(sheet, (error as { sheets?: string[] }).sheets ?? [])
        }`,
      );
    }
    fail(
      `It is a zip archive, but not an Excel workbook that can be read (${
        shorten(String((error as Error).message), 100)
      }). Unpack it, or save it as .xlsx or CSV UTF-8.`,
    );
  }
  const records = rows.map((row) => row.map(textOf));
  const lines = records.map((_, at) => at + 1)
    .filter((line) => line > skip && !records[line - 1].every(isBlank));
  if (lines.length === 0) return;
  const grid = new Grid({ ...options, decimal: "." });
  return { ...grid.batchOf(lines.map((line) => records[line - 1]), lines), unit: "row" };
}
