import { checkOptions, either, oneOf, type Rule, rule, TEXT, TEXTS } from "../checks/options.ts";
import { wholeNumber } from "../checks/options.ts";
import type { DecimalMark } from "../data/numerals.ts";

export type Format = "csv" | "tsv" | "arff" | "json" | "jsonl" | "xlsx";

export interface ReadOptions {
  /** Default: by the file's extension, or else by its first characters. */
  format?: Format;
  /** A label that `TextDecoder` knows, such as "windows-1252" or "gbk". Default "utf-8". */
  encoding?: string;
  /** More texts that mean "missing", in every column. */
  missing?: readonly string[];
  /** Columns to keep as categories, exactly as written. */
  categorical?: readonly string[];
  /** CSV only. Default: a tab, semicolon, bar, comma or runs of spaces, whichever fits. */
  delimiter?: string;
  /** CSV only: whether quotes enclose values. Default: yes, but between tabs only where they fit. */
  quotes?: boolean;
  /** Workbooks only. Default: the first. */
  sheet?: string;
  /** Default: whichever fits. */
  decimal?: DecimalMark;
  /** CSV and workbooks. True if the first row has the names; false, or the names, if there is no such row. */
  header?: boolean | readonly string[];
  /** CSV and workbooks: lines to pass over at the top. Most titles are found without it. */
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
    format: oneOf("csv", "tsv", "arff", "json", "jsonl", "xlsx"),
    sheet: TEXT,
    quotes: oneOf(true, false),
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
