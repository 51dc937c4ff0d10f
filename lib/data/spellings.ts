// When two spellings are one category. A whole column and the pieces of one are judged alike.
import { quote } from "../checks/errors.ts";
import type { Value } from "./column.ts";

/** Past this many categories, nobody chose them from a list, and their spellings are left alone. */
export const MOST_SPELLINGS = 16_384;

/** Lists of categories or classes that are meant as written, or were settled for a whole file. */
export const keepSpellings: WeakSet<readonly Value[]> = new WeakSet();

/** A text without the differences that typing makes: letter case, spacing, a final full stop. */
export function plainSpelling(value: Value): string {
  if (/^[\w-]*$/.test(String(value))) return String(value).toLowerCase();
  return String(value).normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim()
    .replace(/(?<=\p{L})\.$/u, "");
}

export interface Spellings {
  /** The usual spelling, by the text of each slip. */
  usual: Map<string, Value>;
  /** A spelling that is too common to be a slip. */
  clash?: Value;
}

/** `counted` has each different value with its rows. */
export function findSlips(counted: readonly (readonly [Value, number])[]): Spellings {
  const found: Spellings = { usual: new Map() };
  if (new Set(counted.map(([value]) => plainSpelling(value))).size === counted.length) return found;
  const allRows = counted.reduce((sum, [, rows]) => sum + rows, 0);
  const commonest = new Map<string, readonly [Value, number]>();
  for (const entry of counted.toSorted((a, b) => b[1] - a[1] || (`${a[0]}` < `${b[0]}` ? -1 : 1))) {
    const [value, rows] = entry;
    const spelling = plainSpelling(value);
    const [usual, usualRows] = commonest.get(spelling) ?? entry;
    if (usual === value) commonest.set(spelling, entry);
    else {
      found.usual.set(String(value), usual);
      const isCommon = rows > 1 && rows > usualRows / 10 && rows >= Math.min(10, allRows / 50);
      if (isCommon) found.clash ??= value;
    }
  }
  return found;
}

/** Completes the sentence "The column …". */
export function describeClash({ usual, clash }: Spellings): string {
  const other = usual.get(String(clash));
  const isCase = String(clash).toLowerCase() === String(other).toLowerCase();
  return `holds ${quote(clash)}, which differs only in ` +
    `${isCase ? "letter case" : "spacing, punctuation or letter forms"} from ${quote(other)}, ` +
    "and both are common. Use one spelling";
}
