// The readers load only when a file is read, so a program that reads none is not bundled with them.
import { BayesBoostError } from "../checks/errors.ts";
import { checkValue, rule, wholeNumber } from "../checks/options.ts";
import type { Table } from "../data/table.ts";
import { checkReadOptions, type ReadOptions } from "./options.ts";
import { type FileSource, nameOf } from "./text_file.ts";

function checkFile(action: string, file: unknown): void {
  const isFile = typeof file === "string" || file instanceof URL || file instanceof Blob;
  checkValue(action, "the file", file, rule("a path, a URL or a Blob", () => isFile));
}

function withFileName(error: unknown, file: FileSource): unknown {
  if (!(error instanceof BayesBoostError)) return error;
  return new BayesBoostError(`Cannot read ${nameOf(file)}. ${error.message}`);
}

/** Reads a CSV, TSV, ARFF, JSON, JSON Lines or Excel file as a Table. */
export async function readTable(file: FileSource, options: ReadOptions = {}): Promise<Table> {
  checkFile("readTable", file);
  const checked = checkReadOptions("readTable", options);
  try {
    return await (await import("./tables.ts")).wholeTable(file, checked);
  } catch (error) {
    throw withFileName(error, file);
  }
}

/** Reads a file as one Table after another, of `rows` rows each (default 4,000), in flat memory. */
export async function* readChunks(
  file: FileSource,
  options: ReadOptions & { rows?: number } = {},
): AsyncGenerator<Table> {
  checkFile("readChunks", file);
  const checked = checkReadOptions("readChunks", options, { rows: wholeNumber(1, 1e9) });
  try {
    yield* (await import("./tables.ts")).chunksOf(file, checked, checked.rows);
  } catch (error) {
    throw withFileName(error, file);
  }
}
