// How the cells of a number column are written: with a unit, a decimal comma, or as dates.
import { formatNumber } from "../display/view.ts";
import { type DateOrder, formatDate, parseDate } from "./dates.ts";
import { type DecimalMark, parseLoneNumeral, parseNumeral } from "./numerals.ts";

/** A model saves this with its feature, and reads new cells by it. Plain numbers need none. */
export interface Reading {
  /** Such as "$", "%" or "kg". */
  unit?: string;
  decimal?: DecimalMark;
  /** Present for dates. It is "ymd" if nothing has shown whether day or month comes first. */
  date?: DateOrder | "ymd";
  /** The dates have times of day. */
  clock?: boolean;
  /** Every value is 0 or 1, so false and true may stand for them. */
  flag?: boolean;
}

/** Letters that touch a number are a unit only if they are a common one: 5more and 4G are not. */
const AMOUNT =
  /^([-+−(]?)([A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|CNY|INR)?\s?([-+−]?[\d.](?:[\d.,'’\s]*\d)?)(\s?(?:[%‰\p{Sc}元岁天米]|°[CF]?|公斤|万元)|[kmc]?[gml]|lbs?|oz|ft|mph|km\/h|min|ms|h|[KMGT]B|k?Wh?|[kMG]?Hz|\s\p{L}[\p{L}/²³]{0,11})?(\)?)$/u;

/** "-$1,200" as "-1,200" and "$". An accountant's brackets are a minus sign. */
export function splitUnit(text: string): [numeral: string, unit?: string] {
  const [, sign, before, numeral, after, bracket] = text.length < 40 && AMOUNT.exec(text) || [];
  if (!before === !after || (sign === "(") !== (bracket === ")")) return [text];
  return [(bracket ? "-" : sign) + numeral, before ?? after.trim()];
}

/** "day" and "days" are one unit. */
export function singular(unit: string | undefined): string | undefined {
  return unit?.replace(/(?<=\p{L}{2})s$/u, "");
}

/** Whether numbers under the two readings mean the same thing. */
export function isSameMeasure(first: Reading, second: Reading): boolean {
  return !first.date === !second.date && singular(first.unit) === singular(second.unit);
}

/** 1 for true and 0 for false, in any letter case, or else NaN. */
export function parseTruth(text: string): number {
  return /^true$/i.test(text) ? 1 : /^false$/i.test(text) ? 0 : NaN;
}

/** The number that a trimmed text stands for, or NaN. */
export function readNumber(text: string, { unit, decimal, date, flag }: Reading): number {
  if (date === "ymd") {
    const [first, second] = [parseDate(text, "dmy"), parseDate(text, "mdy")];
    return Number.isNaN(first) ? second : Number.isNaN(second) || first === second ? first : NaN;
  }
  if (date) return parseDate(text, date);
  const [numeral, ownUnit = unit] = unit ? splitUnit(text) : [text];
  if (ownUnit !== unit && singular(ownUnit) !== singular(unit)) return NaN;
  if (/^\+?\d+$/.test(numeral)) return Number(numeral);
  const number = decimal ? parseNumeral(numeral, decimal) : flag ? parseTruth(text) : NaN;
  return Number.isNaN(number) ? parseLoneNumeral(numeral) : number;
}

/** A number as a person would write it in that column: "2026-01-31", "$1200.5" or "3.5 kg". */
export function formatReading(value: number, { unit, date, clock = false }: Reading = {}): string {
  if (date) return formatDate(value, clock);
  const numeral = formatNumber(value);
  if (!unit) return numeral;
  if (/\p{Sc}/u.test(unit)) return numeral.replace(/^-?/, (sign) => sign + unit);
  return numeral + (/^\p{L}/u.test(unit) ? " " : "") + unit;
}
