import { checkOptions, either, oneOf, type Rule, rule, TEXTS } from "../checks/options.ts";
import { wholeNumber } from "../checks/options.ts";
import type { DecimalMark } from "../data/numerals.ts";

export type Format = "csv" | "tsv" | "arff" | "json" | "jsonl";

export interface ReadOptions {
  /** Default: by the file's extension, or else by its first characters. */
  format?: Format;
  /** A label that `TextDecoder` knows, such as "windows-1252" or "gbk". Default "utf-8". */
  encoding?: string;
  /** More texts that mean "missing", in every column. */
  missing?: readonly string[];
  /** Columns to keep as categories, exactly as written. */
  categorical?: readonly string[];
  /** CSV only. Default: a tab, semicolon, bar or comma, whichever fits. */
  delimiter?: string;
  /** CSV only. Default: whichever fits. */
  decimal?: DecimalMark;
  /** CSV only. True if the first row has the names; false, or the names, if there is no such row. */
  header?: boolean | readonly string[];
  /** CSV only: lines to pass over at the top. Most titles are found without it. */
  skip?: number;
}

function isEncoding(label: unknown): boolean {
  try {
    return typeof label === "string" && new TextDecoder(label).encoding !== "";
  } catch {
    return false;
  }
}

export function checkReadOptions<Options extends ReadOptions>(
  action: string,
  options: Options,
  moreRules?: Record<string, Rule>,
): Options {
  return checkOptions<ReadOptions>(action, options, {
    format: oneOf("csv", "tsv", "arff", "json", "jsonl"),
    encoding: rule('the name of an encoding, such as "windows-1252"', isEncoding),
    missing: TEXTS,
    categorical: TEXTS,
    delimiter: rule(
      "one character that is not a quote or a line end",
      (value) => typeof value === "string" && /^[^"\r\n\ufeff]$/.test(value),
    ),
    decimal: oneOf(".", ","),
    header: either(oneOf(true, false), TEXTS),
    skip: wholeNumber(0, 1e9),
    ...moreRules,
  }) as Options;
}
