import { fail, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { isRecord } from "../checks/options.ts";
import { printable } from "../display/view.ts";
import { times } from "../math/arrays.ts";
import { cellOf, checkSpelling, openSource } from "../data/source.ts";
import type { Batch, Parser, Piece } from "./parser.ts";

function parse(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    fail(`${place} is not valid JSON: ${printable((error as Error).message)}. Correct it there.`);
  }
}

/** JSON Lines: a row object on each line. */
export class JsonLinesParser implements Parser {
  readonly #names = new Set<string>();

  constructor(readonly missing: readonly string[] = []) {}

  push({ text, firstLine }: Piece): Batch | undefined {
    const texts = text.split("\n");
    const lines = times(texts.length, (index) => firstLine + index)
      .filter((line) => texts[line - firstLine].trim() !== "");
    const rows = lines.map((line) => parse(texts[line - firstLine], `Line ${line}`));
    return this.batchOf(rows, lines, "Line");
  }

  end(): Batch | undefined {
    return undefined;
  }

  protected batchOf(values: unknown[], lines: number[], unit: string): Batch {
    const rows = values.map((row, index) => {
      if (isRecord(row)) return row;
      fail(`${unit} ${lines[index]} is ${quote(row)}, but rows must be objects like {"age": 31}.`);
    });
    for (const row of rows) for (const name in row) this.#names.add(name);
    const names = [...this.#names];
    checkLimit("The data", names.length, "columns", LIMITS.columns, "Keep the ones that matter.");
    checkSpelling(rows, names, names);
    const clean = (cell: unknown): unknown => {
      const value = typeof cell === "string" ? cell.trim() : cell;
      const isMarker = typeof value !== "object" && this.missing.includes(String(value));
      return isMarker ? null : value;
    };
    return { names, lines, records: rows.map((row) => names.map((n) => clean(cellOf(row, n)))) };
  }
}

/** JSON: an array of row objects, or an object of columns. Its rows are numbered, not its lines. */
export class JsonParser extends JsonLinesParser {
  readonly unit = "row";
  #text = "";

  override push({ text }: Piece): undefined {
    this.#text += text;
    const remedy = "Save it as JSON Lines, which is read in pieces.";
    checkLimit("The JSON", this.#text.length, "characters", LIMITS.textLength, remedy);
  }

  override end(): Batch {
    const document = parse(this.#text, "It");
    const rows = Array.isArray(document) ? document : rowsOfColumns(document);
    return this.batchOf(rows, times(rows.length, (index) => index + 1), "Row");
  }
}

function rowsOfColumns(document: unknown): unknown[] {
  const columns = Object.entries(isRecord(document) ? document : {});
  const isColumn = (list: unknown): boolean => Array.isArray(list) && !list.some(isRecord);
  if (columns.length === 0 || !columns.every(([, list]) => isColumn(list))) {
    fail('It must hold an array of rows, [{"age": 31}], or an object of columns, {"age": [31]}.');
  }
  return times(
    openSource(document).rowCount,
    (row) => Object.fromEntries(columns.map(([name, list]) => [name, (list as unknown[])[row]])),
  );
}
