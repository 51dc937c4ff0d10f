// Weka's format: https://waikato.github.io/weka-wiki/formats_and_processing/arff_stable/
import { counted, fail, quote, suggest } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import type { Value } from "../data/column.ts";
import { isMissingWord } from "../data/numerals.ts";
import { checkColumnNames } from "../data/source.ts";
import { type Token, tokenize } from "./arff_tokens.ts";
import type { Batch, Parser, Piece } from "./parser.ts";

interface Attribute {
  name: string;
  isNumeric: boolean;
  /** The declared categories, if there is a list of them. */
  choices?: Set<string>;
  /** For a date: its pattern's runs of letters, such as yyyy, MM and dd. */
  fields?: string[];
  /** What a sparse row means by leaving this attribute out. */
  omitted: Value | null;
}

function isMark(token: Token | undefined, mark: string): boolean {
  return token?.text === mark && !token.isQuoted;
}

/** The tokens between commas. Weka also lets spaces alone separate values. */
function withoutCommas(tokens: Token[]): Token[] {
  return tokens.filter((token) => !isMark(token, ","));
}

function parseAttribute([name, type, ...rest]: Token[], line: number): Attribute {
  if (!type) fail(`Line ${line} needs a name and a type, like @attribute age numeric.`);
  if (isMark(type, "{")) {
    if (!isMark(rest.pop(), "}")) fail(`Line ${line} does not close its list. End it with }.`);
    const choices = withoutCommas(rest).map(({ text }) => text);
    const omitted = choices[0] ?? null;
    return { name: name.text, isNumeric: false, choices: new Set(choices), omitted };
  }
  const kind = type.text.toLowerCase();
  if (["string", "date"].includes(kind)) {
    const fields = rest[0]?.text.replace(/'[^']*'/g, " ").match(/([a-z])\1*/gi) ?? undefined;
    return { name: name.text, isNumeric: false, fields, omitted: null };
  }
  if (["numeric", "real", "integer"].includes(kind)) {
    return { name: name.text, isNumeric: true, omitted: 0 };
  }
  fail(
    `Line ${line} gives ${quote(name.text)} the type ${quote(type.text)}. Use numeric, string, ` +
      "date or a {list}, and put quotes around a name that has spaces.",
  );
}

export class ArffParser implements Parser {
  readonly #declared = new Set<string>();
  readonly #attributes: Attribute[] = [];
  /** Known once the header has ended. */
  #names: string[] | undefined;

  constructor(readonly missing: readonly string[] = []) {}

  push({ text, firstLine }: Piece): Batch | undefined {
    const records: unknown[][] = [];
    const lines: number[] = [];
    text.split("\n").forEach((lineText, index) => {
      const line = firstLine + index;
      const tokens = tokenize(lineText, line);
      if (tokens.length === 0) return;
      if (!this.#names) return this.#declare(tokens, line);
      records.push(isMark(tokens[0], "{") ? this.#sparse(tokens, line) : this.#dense(tokens, line));
      lines.push(line);
    });
    return this.#names && { names: this.#names, records, lines, declared: this.#declared };
  }

  end(): undefined {
    if (!this.#names) fail("It has no @data line. An ARFF file needs one after its attributes.");
  }

  #declare([keyword, ...tokens]: Token[], line: number): void {
    const word = keyword.text.toLowerCase();
    if (word === "@attribute") {
      const attribute = parseAttribute(tokens, line);
      const count = this.#attributes.push(attribute);
      checkLimit("The header", count, "columns", LIMITS.columns, "Keep the ones that matter.");
      if (attribute.choices) this.#declared.add(attribute.name);
    } else if (word === "@data" && this.#attributes.length > 0) {
      this.#names = this.#attributes.map(({ name }) => name);
      checkColumnNames(this.#names, "The header");
    } else if (word !== "@relation") {
      fail(
        `Line ${line} starts with ${quote(keyword.text)}. An ARFF header has @relation, then ` +
          "an @attribute for each column, then @data; a comment starts with %.",
      );
    }
  }

  #dense(tokens: Token[], line: number): unknown[] {
    checkUnweighted(tokens, line);
    const values = withoutCommas(tokens);
    if (values.length !== this.#attributes.length) {
      fail(
        `Line ${line} has ${counted(values.length, "value")} for ` +
          `${counted(this.#attributes.length, "attribute")}. Write ? for a missing value, and ` +
          "put quotes around a value that has spaces or commas.",
      );
    }
    return values.map((token, index) => this.#valueOf(token, this.#attributes[index], line));
  }

  #sparse([, ...tokens]: Token[], line: number): unknown[] {
    checkUnweighted(tokens, line);
    if (!isMark(tokens.pop(), "}")) fail(`Line ${line} does not close its row. End it with }.`);
    const record = this.#attributes.map(({ omitted }) => omitted);
    const entries = withoutCommas(tokens);
    for (let at = 0, previous = -1; at < entries.length; at += 2) {
      const index = /^\d+$/.test(entries[at].text) ? Number(entries[at].text) : NaN;
      if (!(index > previous && index < record.length) || at + 1 === entries.length) {
        fail(
          `Line ${line} has the entry ${quote(entries[at].text)}. A sparse row has pairs of an ` +
            `index and a value, with the indexes rising from 0 to ${record.length - 1}.`,
        );
      }
      record[previous = index] = this.#valueOf(entries[at + 1], this.#attributes[index], line);
    }
    return record;
  }

  #valueOf({ text, isQuoted }: Token, attribute: Attribute, line: number): Value | null {
    const { name, isNumeric, choices, fields } = attribute;
    if (text === "?" && !isQuoted || this.missing.includes(text)) return null;
    if (isNumeric) {
      if (isMissingWord(text)) return null;
      if (!Number.isNaN(Number(text))) return Number(text);
    } else if (!choices || choices.has(text)) return fields ? asIsoDate(text, fields) : text;
    const problem = choices
      ? `is not among its declared values. ${suggest(text, [...choices])}`
      : "is not a number. Correct it, or write ? for a missing value.";
    fail(`Column ${quote(name)}, line ${line} holds ${quote(text)}, which ${problem}`);
  }
}

/** A date in the order that its pattern declares. Other patterns are left to be recognised. */
function asIsoDate(text: string, fields: string[]): string {
  if (!fields.every((field) => /^(yyyy|MM?|dd?|HH?|mm|ss)$/.test(field))) return text;
  const digits = fields.map((field) => field === "yyyy" ? "(\\d{4})" : "(\\d\\d?)");
  const parts = new RegExp(`^${digits.join("\\D*")}$`).exec(text);
  const part = (letter: string, otherwise: string = "00"): string =>
    parts?.[fields.findIndex((field) => field[0] === letter) + 1 || NaN]?.padStart(2, "0") ??
      otherwise;
  if (!part("y", "")) return text;
  const date = `${part("y")}-${part("M", "01")}-${part("d", "01")}`;
  return part("H", "") ? `${date} ${part("H")}:${part("m")}:${part("s")}` : date;
}

function checkUnweighted(tokens: Token[], line: number): void {
  if (!tokens.some((token) => isMark(token, "{"))) return;
  fail(`Line ${line} has a row weight in braces. Make it a column, and pass it to fit as weights.`);
}
