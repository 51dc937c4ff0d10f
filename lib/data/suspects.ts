// Signs that a table's cells are not what they seem.
import { counted, quote } from "../checks/errors.ts";
import { total } from "../math/arrays.ts";
import { plainSpelling } from "./category_index.ts";
import { type CategoryColumn, type Column, type Fault, valueAt } from "./column.ts";
import { isCode, isMissingWord, parseLoneNumeral } from "./numerals.ts";
import { countCodes, isNearlyUnique } from "./summary.ts";

/** Up to this many whole numbers among words are a list of choices, like 2, 3, 4, 5more. */
const LONGEST_LIST = 10;
const NUMBER_WITH_UNIT =
  /^[-(]?\p{Sc} ?-?[\d.,]+\)?$|^-?\d[\d., ]*(%|\p{Sc}|°[CF]?|[kmc]?[gm]|lbs?)$/u;

/** Measurements that a few stray words, or a unit on each, have turned into categories. */
export function findStrayWord({ categories, codes }: CategoryColumn): Fault | undefined {
  const numerals: number[] = [];
  const words: number[] = [];
  let hasFractions = false;
  categories.forEach((value, index) => {
    const text = String(value);
    const number = /\d/.test(text) && text.length < 40 ? parseLoneNumeral(text) : NaN;
    if (!Number.isNaN(number) || /^-?\d+,\d{3}$/.test(text)) {
      numerals.push(index + 1);
      hasFractions ||= !Number.isInteger(number);
    } else if (!isMissingWord(text)) words.push(index + 1);
  });
  const textOf = (code: number): string => String(categories[code - 1]);
  const faultAt = (suspects: number[], problem: string): Fault => {
    const isSuspect = new Set(suspects);
    const row = codes.findIndex((code) => isSuspect.has(code));
    return { row, problem: `holds ${quote(textOf(codes[row]))}, ${problem}` };
  };

  const withUnits = words.filter((code) => NUMBER_WITH_UNIT.test(textOf(code)));
  if (withUnits.length > LONGEST_LIST && withUnits.length > words.length / 2) {
    return faultAt(withUnits, "a number with a unit, like most of the column. Remove the units");
  }
  // A table too short to have many different numbers gives itself away by seldom repeating one.
  const isShortTable = codes.length <= 2 * numerals.length && words.length === 1 &&
    !/^[<>≤≥]|^\d+\s*(\+|\p{L}{3})/u.test(textOf(words[0]));
  if (numerals.length <= (hasFractions ? 2 : isShortTable ? 4 : LONGEST_LIST)) return;
  if (words.length === 0) {
    if (!hasFractions) return;
    return faultAt(numerals, "a measurement written as text. Write the column as plain numbers");
  }

  // Ticket numbers and postcodes mix digits with other codes, and are categories.
  const areCodes = words.some((code) => isCode(textOf(code))) ||
    words.length > Math.max(LONGEST_LIST, numerals.length / 10);
  if (areCodes && !hasFractions) return;
  const counts = countCodes(codes, categories.length + 1);
  const rowsOf = (group: number[]): number => group.reduce((sum, code) => sum + counts[code], 0);
  const isShortList = numerals.length <= LONGEST_LIST && rowsOf(numerals) > 4 * numerals.length;
  const isMostlyWords = rowsOf(words) > rowsOf(numerals) && words.length > numerals.length / 10;
  if (isShortList || isMostlyWords) return;
  return faultAt(
    words,
    `which is not a number, among ${counted(numerals.length, "different number")}. ` +
      "Correct it or mark it as missing",
  );
}

/** Two categories that differ only by a slip of typing, where the column is not free text. */
export function findCaseClash({ categories, codes }: CategoryColumn): Fault | undefined {
  if (isNearlyUnique(categories.length, codes.length)) return;
  const codeBySpelling = new Map<string, number>();
  for (let code = 1; code <= categories.length; code++) {
    const spelling = plainSpelling(categories[code - 1]);
    const otherCode = codeBySpelling.get(spelling);
    if (otherCode === undefined) codeBySpelling.set(spelling, code);
    else {
      const counts = countCodes(codes, categories.length + 1);
      const [rarer, usual] = [code, otherCode].sort((a, b) => counts[a] - counts[b]);
      const [first, second] = [rarer, usual].map((at) => String(categories[at - 1]).toLowerCase());
      const difference = first === second ? "letter case" : "spacing, punctuation or letter forms";
      const problem =
        `holds ${quote(categories[rarer - 1])}, which differs only in ${difference} ` +
        `from ${quote(categories[usual - 1])} elsewhere in the column. Use one spelling`;
      return { row: codes.indexOf(rarer), problem };
    }
  }
}

/** Where a last row is called "Total" and holds a column's sum: the position of that word, or −1. */
export function findTotalsRow(columns: readonly Column[], rowCount: number): number {
  const position = columns.findIndex((column) =>
    /^((grand )?totals?|sum|合计|总计):?$/i.test(String(valueAt(column, rowCount - 1)))
  );
  const holdsSum = (column: Column): boolean => {
    if (column.kind !== "number") return false;
    const sum = total(column.values.subarray(0, -1).filter(Number.isFinite));
    return Math.abs(column.values[rowCount - 1] / sum - 1) < 1e-3;
  };
  return position >= 0 && rowCount > 2 && columns.some(holdsSum) ? position : -1;
}
