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

/** Headings like id, customer_id, CustomerID, invoice no, name and email. */
const IDENTIFIER_NAME =
  /(^|[\s_.-])((customer|cust|user|order|record|row|item)?id|uuid|guid|key|code|ref|serial|phone|no\.?|nr|number|#|(sur|user|first|last|full)?name|e-?mail)$|^id[\s_]|^(index|row)$|(编号|序号|学号|单号|姓名)$/i;
/** What pandas and R call a column of row labels. */
const NO_NAME = /^(|rownames|Unnamed: \d+|\.\.\.1)$/;

/** Fewer rows than this can all differ by chance. For bare whole numbers it is twice as many. */
const FEWEST_ROWS = 10;

const TO_CHANGE = "To change that, list it under categorical or ignore";

/** What the heading and the table say of a column's being an identifier. */
type Hint = "unnamed" | "named" | "alone" | undefined;

function hintOf(name: string, column: Column, isAlone: boolean): Hint {
  if (NO_NAME.test(name) || censuses.get(column)?.isUnnamed) return "unnamed";
  if (IDENTIFIER_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, " "))) return "named";
  return isAlone ? "alone" : undefined;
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

  const hint = hintOf(name, column, isAlone);
  const read = asNumbers(column, context, role === "numeric");
  if (read && "kind" in read) {
    if (role) return { kind: "number", column: read, why };
    return isSameMeasure(read.reading!, {}) ? ofNumbers(column, read, hint) : ofMeasures(read);
  }
  if (role) return read!;

  const census = censusOf(column);
  const isText = !read && isFreeText(census);
  const areCodes = !read && !isText && census.distinct >= 0.9 * census.rows;
  const naming = namesRows(column, census, hint, areCodes, FEWEST_ROWS);
  if (naming.kind) return naming;
  if (read) {
    return { ...read, problem: `${read.problem}, or list the column under categorical or ignore` };
  }
  if (!isText) return { ...naming, ...ofCategories(asWritten(column), census) };
  const reason = "its values are phrases, and seldom repeat";
  return {
    kind: "text",
    column,
    why: reason,
    notice: `is read as free text: ${reason}. ${TO_CHANGE}`,
  };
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
  const notice = `is read as ${what}. ${TO_CHANGE}`;
  return { kind: "number", column, why: `its values are ${what}`, notice };
}

/** Whole numbers name their rows if the heading says so, or if they number them one by one. */
function ofNumbers(given: Column, column: NumberColumn, hint: Hint): Verdict {
  const verdict: Verdict = { kind: "number", column, why: "its values are numbers" };
  if (hint === "alone" || !hint && !censuses.has(given) && !mayNumberRows(column.values)) {
    return verdict;
  }
  const census = censusOf(given);
  const { rows, distinct, least, greatest, hasFractions } = census;
  if (hasFractions) return verdict;
  // A few ages or heights can crowd their range by chance, so a short column may have few gaps.
  const mostGaps = rows * Math.min(1, rows / 200);
  const isSerial = distinct >= 0.95 * rows && greatest - least < rows + mostGaps;
  const naming = namesRows(column, census, hint, isSerial, 2 * FEWEST_ROWS);
  return naming.kind ? naming : { ...naming, ...verdict };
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

/** `looksIt` is what the values say without a hint, given `fewest` different ones. */
function namesRows(
  column: Column,
  { rows, distinct }: Census,
  hint: Hint,
  looksIt: boolean,
  fewest: number,
): Verdict | { kind?: never; mayIdentify?: boolean } {
  // Names repeat more than numbered things do, and a measurement may be called NO or copy number.
  const share = column.kind === "number" ? 0.8 : 0.5;
  if (hint === "alone" || !(hint ? distinct > share * rows : looksIt)) return {};
  if (distinct < (hint === "unnamed" ? 3 : hint ? FEWEST_ROWS : fewest)) {
    return { mayIdentify: hint !== undefined || distinct >= FEWEST_ROWS / 2 };
  }
  const why = `its values ${distinct < rows ? "seldom" : "never"} repeat, so they name the rows`;
  const role = column.kind === "number" ? "numeric" : "categorical";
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
    return slips.usual.size > 0 ? slips.usual.get(String(text)) ?? text : text;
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
