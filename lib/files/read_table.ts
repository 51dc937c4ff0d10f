import { BayesBoostError, fail } from "../checks/errors.ts";
import { checkValue, rule, wholeNumber } from "../checks/options.ts";
import { InterruptibleProgress } from "../display/progress.ts";
import type { Table } from "../data/table.ts";
import { ArffParser } from "./arff.ts";
import { CsvParser } from "./csv.ts";
import { JsonLinesParser, JsonParser } from "./json.ts";
import { checkReadOptions, type Format, type ReadOptions } from "./options.ts";
import type { Batch, Parser } from "./parser.ts";
import { TableBuilder } from "./table_builder.ts";
import { type FileSource, nameOf, piecesOf } from "./text_file.ts";

const FILE = rule(
  "a path, a URL or a Blob",
  (file) => typeof file === "string" || file instanceof URL || file instanceof Blob,
);

/** Some rows, with how much of the whole has been read by their end. */
type Part = [batch: Batch, parser: Parser, share: number];

function findFormat(name: string, start: string): Format {
  const extension = name.toLowerCase().match(/\.(\w+)$/)?.[1];
  if (extension === "csv" || extension === "tsv" || extension === "arff") return extension;
  if (extension === "jsonl" || extension === "ndjson" || /^\s*\{.*\}\s*\n\s*\{/.test(start)) {
    return "jsonl";
  }
  if (extension === "json" || /^\s*(\[\s*\{|\{\s*")/.test(start)) return "json";
  return /^[ \t]*@relation\s/im.test(start) ? "arff" : "csv";
}

function parserFor(format: Format, options: ReadOptions): Parser {
  if (format === "csv" || format === "tsv") return new CsvParser(options);
  const misplaced = ["delimiter", "decimal", "header", "skip"].find((name) => name in options);
  if (misplaced) fail(`It is ${format.toUpperCase()}, and ${misplaced} is for CSV. Leave it out.`);
  const parsers = { arff: ArffParser, json: JsonParser, jsonl: JsonLinesParser };
  return new parsers[format](options.missing);
}

async function* batchesOf(
  file: FileSource,
  options: ReadOptions,
): AsyncGenerator<Part> {
  const progress = new InterruptibleProgress("Reading");
  try {
    let parser: Parser | undefined;
    for await (const piece of piecesOf(file, options.encoding)) {
      if (!parser && piece.text.trim() === "" && piece.share === 1) break;
      parser ??= parserFor(options.format ?? findFormat(nameOf(file), piece.text), options);
      const batch = parser.push(piece);
      if (batch) yield [batch, parser, piece.share];
      await progress.step(piece.share);
    }
    const batch = parser?.end();
    if (batch) yield [batch, parser!, 1];
  } finally {
    progress.end();
  }
}

/** A column that stops being numbers far down costs a second pass, which keeps its spelling. */
async function buildTable(
  read: () => AsyncIterable<Part> | Iterable<Part>,
  options: ReadOptions,
  misjudged: string[] = [],
): Promise<Table> {
  let builder: TableBuilder | undefined;
  for await (const [batch, parser, share] of read()) {
    (builder ??= new TableBuilder(parser, options, misjudged)).add(batch, share);
  }
  if (!builder) fail("It is empty. A table needs a header and rows.");
  if (builder.misjudged.length === 0) return builder.finish();
  return buildTable(read, options, [...misjudged, ...builder.misjudged]);
}

function withFileName(error: unknown, file: FileSource): unknown {
  if (!(error instanceof BayesBoostError)) return error;
  return new BayesBoostError(`Cannot read ${nameOf(file)}. ${error.message}`);
}

/** Reads a CSV, TSV, ARFF, JSON or JSON Lines file as a Table. */
export async function readTable(file: FileSource, options: ReadOptions = {}): Promise<Table> {
  checkValue("readTable", "the file", file, FILE);
  const checked = checkReadOptions("readTable", options);
  try {
    return await buildTable(() => batchesOf(file, checked), checked);
  } catch (error) {
    throw withFileName(error, file);
  }
}

/** Reads a file as one Table after another, of `rows` rows each (default 4,000), in flat memory. */
export async function* readChunks(
  file: FileSource,
  options: ReadOptions & { rows?: number } = {},
): AsyncGenerator<Table> {
  checkValue("readChunks", "the file", file, FILE);
  const checked = checkReadOptions("readChunks", options, { rows: wholeNumber(1, 1e9) });
  // Larger chunks outlive the young generation, and then pile up until a full collection.
  const { rows = 4_000 } = checked;
  let held: Part[] = [];
  let rowsSeen = 0;
  try {
    for await (const [{ names, records, lines }, parser] of batchesOf(file, checked)) {
      for (let start = 0, end; start < records.length; start = end) {
        end = Math.min(records.length, start + rows - rowsSeen % rows);
        const part = { names, records: records.slice(start, end), lines: lines.slice(start, end) };
        held.push([part, parser, (rowsSeen % rows + end - start) / rows]);
        rowsSeen += end - start;
        if (rowsSeen % rows > 0) continue;
        const table = await buildTable(() => held, checked);
        held = [];
        yield table;
      }
    }
    if (held.length > 0 || rowsSeen === 0) yield await buildTable(() => held, checked);
  } catch (error) {
    throw withFileName(error, file);
  }
}

/** CSV text that is already in memory, as a Table. */
export function parseCsv(text: string): Table {
  const parser = new CsvParser({});
  const builder = new TableBuilder(parser, {});
  for (const batch of [parser.push({ text, firstLine: 1, share: 1 }), parser.end()]) {
    if (batch) builder.add(batch, 1);
  }
  return builder.finish();
}
