// The one step that decides what a column is. lib/README.md has its rules as a table.
import { counted, quote } from "../checks/errors.ts";
import { type Census, censuses, censusOf, tidy } from "./census.ts";
import type { CategoryColumn, Column, NumberColumn } from "./column.ts";
import { asCategories, asWritten, mapCategories } from "./dictionary.ts";
import { isMissingWord } from "./numerals.ts";
import { isSameMeasure, type Reading } from "./reading.ts";
import { describeClash, findSlips } from "./spellings.ts";
import { type Context, findReading, type Objection, withReading } from "./typing.ts";

type Role = "numeric" | "categorical" | "text";

/** What was decided about one of the source's columns. */
export interface Decision {
  kind: "number" | "category" | "text" | "identifier" | "target" | "group" | "ignored";
  why: string;
  /** What the user is told, where the decision is more than plain numbers or categories. */
  notice?: string;
  /** It would be an identifier in a longer table. */
  mayIdentify?: boolean;
}

/** A decision, with the column as the dataset will hold it. */
export type Verdict = Decision & { column: Column };

/** Headings like id, customer_id, CustomerID, invoice no, name and email, and pandas' blank one. */
const IDENTIFIER_NAME =
  /(^|[\s_.-])(id|uuid|guid|key|no\.?|nr|number|#|(sur|user|first|last|full)?name|e-?mail)$|^id[\s_]|^(|index|row|rownames|unnamed: \d+|\.\.\.1)$|(编号|序号|学号|单号|姓名)$/i;

/** Fewer rows than this can all differ by chance. For bare whole numbers it is twice as many. */
const FEWEST_ROWS = 10;

function isNamedAsIdentifier(name: string, column: Column): boolean {
  return IDENTIFIER_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")) ||
    censuses.get(column)?.isUnnamed === true;
}

/** What a column is: by the role that the user gave it, or else by all its values. */
export function decide(
  name: string,
  column: Column,
  role: Role | undefined,
  context: Context,
  /** It is the only column to predict from, so only its heading can make it an identifier. */
  isAlone: boolean,
): Verdict | Objection {
  const why = `listed under ${role}`;
  if (role === "text") return { kind: "text", column, why };
  if (role === "categorical") return { kind: "category", column: asListed(column, context), why };

  const isNamed = isNamedAsIdentifier(name, column);
  const read = asNumbers(column, context, role === "numeric");
  if (read && "kind" in read) {
    if (role) return { kind: "number", column: read, why };
    return isSameMeasure(read.reading!, {})
      ? ofNumbers(isNamed, isAlone, column, read)
      : ofMeasures(read);
  }
  if (role) return read!;

  const census = censusOf(column);
  const { rows, distinct } = census;
  const isText = !read && isFreeText(census);
  const isUnique = isNamed
    ? distinct > rows / 2
    : !isAlone && !read && !isText && distinct >= 0.9 * rows;
  if (isUnique && distinct >= FEWEST_ROWS) return identifier(column, census, "categorical");
  if (read) {
    return { ...read, problem: `${read.problem}, or list the column under categorical or ignore` };
  }
  if (isText) {
    const why = "its values are phrases, and seldom repeat";
    const notice =
      `is read as free text: ${why}. To change that, list it under categorical or ignore`;
    return { kind: "text", column, why, notice };
  }
  const verdict = ofCategories(asWritten(column), census);
  return { ...verdict, mayIdentify: isUnique && (isNamed || distinct >= FEWEST_ROWS / 2) };
}

/** The column as numbers, an objection, or nothing if it holds words. */
export function asNumbers(
  column: Column,
  context: Context,
  isForced: boolean = false,
): NumberColumn | Objection | undefined {
  if (column.kind === "category" && column.declared && !isForced) return;
  const reading = column.kind === "number"
    ? column.reading ?? {}
    : findReading(censusOf(column), context, isForced);
  if (!reading || "problem" in reading) return reading;
  const numbers = withReading(column, reading);
  if (isForced && column.kind === "category") {
    const { codes, categories } = column;
    const textAt = (row: number): string => String(categories[codes[row] - 1] ?? "").trim();
    const row = numbers.values.findIndex((x, at) => Number.isNaN(x) && !isMissingWord(textAt(at)));
    const problem = `holds ${quote(textAt(row))}, which is not a number like the others. ` +
      "Correct it, or take the column out of numeric";
    if (row >= 0) return { place: row + 1, problem, unit: "row" };
  }
  return isFlag(column, reading) ? { ...numbers, reading: { ...reading, flag: true } } : numbers;
}

function isFlag(column: Column, reading: Reading): boolean {
  const census = censuses.get(column);
  if (!isSameMeasure(reading, {})) return false;
  if (census) return census.least >= 0 && census.greatest <= 1 && !census.hasFractions;
  return (column as NumberColumn).values.every((value) => !value || value === 1);
}

function ofMeasures(column: NumberColumn): Verdict {
  const { date, unit } = column.reading!;
  const order = { dmy: ", day first", mdy: ", month first", ymd: "" };
  const what = date ? `dates${order[date]}` : `amounts in ${unit}`;
  const notice = `is read as ${what}. To change that, list it under categorical or ignore`;
  return { kind: "number", column, why: `its values are ${what}`, notice };
}

/** Whole numbers name their rows if the heading says so, or if they number them one by one. */
function ofNumbers(
  isNamed: boolean,
  isAlone: boolean,
  given: Column,
  column: NumberColumn,
): Verdict {
  const verdict: Verdict = { kind: "number", column, why: "its values are numbers" };
  if (!isNamed && (isAlone || !censuses.has(given) && !mayNumberRows(column.values))) {
    return verdict;
  }
  const census = censusOf(given);
  const { rows, distinct, least, greatest, hasFractions } = census;
  const isSerial = distinct >= 0.95 * rows && greatest - least < 2 * rows;
  if (hasFractions || !(isNamed ? distinct > rows / 2 : isSerial)) return verdict;
  if (distinct >= FEWEST_ROWS * (isNamed ? 1 : 2)) return identifier(column, census, "numeric");
  return { ...verdict, mayIdentify: isNamed || distinct >= FEWEST_ROWS / 2 };
}

/** A glance at the first rows, which spares nearly every number column its census. */
function mayNumberRows(values: Float64Array): boolean {
  const seen = new Set<number>();
  for (let row = 0, repeats = 0; row < Math.min(256, values.length); row++) {
    const value = values[row];
    if (value % 1 || Math.abs(value - values[0]) > 2 * values.length) return false;
    if (seen.has(value) && ++repeats > 128) return false;
    if (!Number.isNaN(value)) seen.add(value);
  }
  return true;
}

function identifier(column: Column, { rows, distinct }: Census, role: Role): Verdict {
  const why = `its values ${distinct < rows ? "seldom" : "never"} repeat, so they name the rows`;
  const notice = `is left out as an identifier: ${why}. To keep it, list it under ${role}`;
  return { kind: "identifier", column, why, notice };
}

/** Three words or more on average, and seldom the same; five words, and a hundred kinds will do. */
function isFreeText({ samples: { word }, rows }: Census): boolean {
  const { distinct, seen } = word;
  if (distinct < FEWEST_ROWS / 2 || distinct <= Math.min(rows / 2, 100)) return false;
  let words = 0;
  for (const text of seen.keys()) {
    // Chinese, Japanese and Thai have no spaces, and about two characters to a word.
    const pieces = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{2}|(?<!\S)\S*?\p{L}/gu;
    words += String(text).slice(0, 80).match(pieces)?.length ?? 0;
  }
  return words >= seen.size * (distinct > rows / 2 ? 3 : 5);
}

export function ofCategories(
  column: CategoryColumn,
  census: Census,
  keepsTypes: boolean = false,
): Verdict | Objection {
  const verdict: Verdict = { kind: "category", column, why: "the file declares its categories" };
  if (column.declared) return verdict;
  const samples = Object.values(census.samples);
  const seen = samples.flatMap(({ isComplete, seen }) => isComplete ? [...seen.values()] : []);
  const slips = findSlips(seen.map(({ value, rows }) => [value, rows]));
  const clash = seen.find(({ value }) => value === slips.clash);
  const remedy = "or list the column under categorical to keep both";
  if (clash) return { place: clash.place, problem: `${describeClash(slips)}, ${remedy}` };
  const respelt = mapCategories(column, (value) => {
    // Among words, 2 is the text "2", as it would be in a file.
    const text = typeof value === "number" && !keepsTypes ? String(value) : tidy(value);
    return slips.usual.get(String(text)) ?? text;
  });
  // A chunk's spellings are settled for the whole file, and must not be judged again as it joins.
  verdict.column = census.told ? { ...respelt, declared: true } : respelt;
  verdict.why = census.rows > 0 ? "its values are words or codes" : "it has no values";
  if (slips.usual.size === 0) return verdict;
  const [[slip, usual]] = slips.usual;
  const others = counted(slips.usual.size - 1, "other slip");
  const why = `${quote(slip)} is read as ${quote(usual)}` +
    (slips.usual.size > 1 ? `, and ${others} likewise` : "");
  return {
    ...verdict,
    why,
    notice: `has a rare spelling: ${why}. To keep both, list it under categorical`,
  };
}

/** Plain numbers are categories by their size, so that 1.0 is 1, and the rest by their text. */
function asListed(column: Column, context: Context): Column {
  const read = asNumbers(column, context);
  if (read && "kind" in read && isSameMeasure(read.reading!, {})) {
    const coded = asCategories(read);
    // Versions 3.1 and 3.10 are two.
    const texts = coded.categories.every(Number.isInteger) ? [] : asWritten(read).categories;
    const count = texts.filter((text) => !isMissingWord(String(text))).length;
    if (count <= coded.categories.length) return { ...read, coded };
  }
  const written = asWritten(column);
  return { ...written.declared ? written : mapCategories(written, tidy), declared: true };
}
