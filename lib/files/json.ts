import { fail, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { isRecord } from "../checks/options.ts";
import { printable } from "../display/view.ts";
import { times } from "../math/arrays.ts";
import { cellOf, checkFilled, checkSpelling, openSource } from "../data/source.ts";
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
  #rowCount = 0;
  #filled = 0;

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
    for (const row of rows) {
      for (const name in row) {
        this.#names.add(name);
        this.#filled++;
      }
    }
    const names = [...this.#names];
    checkLimit("The data", names.length, "columns", LIMITS.columns, "Keep the ones that matter.");
    checkFilled(names.length, this.#rowCount += rows.length, this.#filled);
    checkSpelling(rows, names, names);
    const clean = (cell: unknown): unknown =>
      typeof cell !== "object" && this.missing.includes(String(cell)) ? null : cell;
    const records = rows.map((row) => names.map((name) => clean(cellOf(row, name))));
    return { names, lines, records, unit: unit.toLowerCase() };
  }
}

/** JSON: an array of row objects, or an object of columns. Its rows are numbered, not its lines. */
export class JsonParser extends JsonLinesParser {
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

/** A column is a list or, as pandas writes it, an object with the rows' labels as keys. */
function rowsOfColumns(document: unknown): unknown[] {
  const entries = Object.entries(isRecord(document) ? document : {});
  const labels = Object.keys(entries[0]?.[1] ?? {});
  const columns = entries.map(([name, cells]): [string, unknown] => {
    const isLabelled = isRecord(cells) && Object.keys(cells).length === labels.length &&
      labels.every((label) => Object.hasOwn(cells, label));
    return [name, isLabelled ? labels.map((label) => cells[label]) : cells];
  });
  const isColumn = (list: unknown): boolean =>
    Array.isArray(list) && list.every((cell) => typeof cell !== "object" || cell === null);
  // Numbers outside and names inside are rows by their labels, which would read as columns.
  const areNumbers = (keys: string[]): boolean => keys.every((key) => /^\d+$/.test(key));
  const isTransposed = areNumbers(entries.map(([name]) => name)) && !areNumbers(labels);
  if (columns.length === 0 || isTransposed || !columns.every(([, list]) => isColumn(list))) {
    fail(
      'It must hold an array of rows, [{"age": 31}], or an object of columns, {"age": [31]}. ' +
        'From pandas, write it with to_json(orient="records").',
    );
  }
  return times(
    openSource(Object.fromEntries(columns)).rowCount,
    (row) => Object.fromEntries(columns.map(([name, list]) => [name, (list as unknown[])[row]])),
  );
}
