// Picks the reader for a file's format, and runs it.
import { fail } from "../checks/errors.ts";
import { InterruptibleProgress } from "../display/progress.ts";
import { ArffParser } from "./arff.ts";
import { CsvParser } from "./csv.ts";
import { JsonLinesParser, JsonParser } from "./json.ts";
import type { Format, ReadOptions } from "./options.ts";
import type { Batch, Parser } from "./parser.ts";
import { type Bytes, bytesOf, type FileSource, nameOf, piecesOf } from "./text_file.ts";

const ZIP = [0x50, 0x4b, 3, 4];

function findFormat(name: string, start: string): Exclude<Format, "xlsx"> {
  const extension = name.toLowerCase().match(/\.(\w+)$/)?.[1];
  // A .tsv file whose first line has commas and no tabs is misnamed.
  if (extension === "tsv") return /^[^\t\n]*[,;|][^\t\n]*\n/.test(start) ? "csv" : "tsv";
  if (extension === "csv" || extension === "arff") return extension;
  if (/^\s*\[\s*\{/.test(start)) return "json";
  if (extension === "jsonl" || extension === "ndjson" || /^\s*\{.*\}\s*\n\s*\{/.test(start)) {
    return "jsonl";
  }
  if (extension === "json" || /^\s*\{\s*"/.test(start)) return "json";
  return /^[ \t]*@relation\s/im.test(start) ? "arff" : "csv";
}

function checkOptionsFit(format: Format, options: ReadOptions): void {
  const layout = ["delimiter", "quotes", "header", "skip"];
  const foreign = format === "xlsx"
    ? ["delimiter", "quotes"]
    : format.endsWith("sv")
    ? ["sheet"]
    : ["sheet", ...layout];
  const misplaced = foreign.find((name) => name in options);
  const owner = misplaced === "sheet" ? "workbooks" : "CSV";
  if (misplaced) {
    fail(`It is ${format.toUpperCase()}, and ${misplaced} is for ${owner}. Leave it out.`);
  }
}

function parserFor(format: Exclude<Format, "xlsx">, options: ReadOptions): Parser {
  checkOptionsFit(format, options);
  if (format === "csv" || format === "tsv") return new CsvParser({ ...options, format });
  const parsers = { arff: ArffParser, json: JsonParser, jsonl: JsonLinesParser };
  return new parsers[format](options.missing);
}

/** Some rows at a time, with how much of the whole has been read by their end. */
export async function* batchesOf(
  file: FileSource,
  options: ReadOptions,
): AsyncGenerator<[batch: Batch, share: number]> {
  const progress = new InterruptibleProgress("Reading");
  const rest = bytesOf(file);
  try {
    const { value: first } = await rest.next();
    if (!first) return;
    const bytes = (async function* (): AsyncGenerator<Bytes> {
      yield first;
      yield* rest;
    })();
    const { format } = options;
    if (format === "xlsx" || ZIP.every((byte, at) => first[0][at] === byte)) {
      checkOptionsFit("xlsx", options);
      const batch = await (await import("./workbook.ts")).readWorkbook(bytes, options);
      if (batch) yield [batch, 1];
      return;
    }
    let parser: Parser | undefined;
    for await (const piece of piecesOf(bytes, options.encoding)) {
      if (!parser && piece.text.trim() === "" && piece.share === 1) break;
      parser ??= parserFor(format ?? findFormat(nameOf(file), piece.text), options);
      const batch = parser.push(piece);
      if (batch) yield [batch, piece.share];
      await progress.step(piece.share);
    }
    const batch = parser?.end();
    if (batch) yield [batch, 1];
  } finally {
    progress.end();
    await rest.return(undefined);
  }
}
