import { distance } from "fastest-levenshtein";

/** Every error that BayesBoost raises on purpose. Its message names the cause and the remedy. */
export class BayesBoostError extends Error {
  override name = "BayesBoostError";
}

export function fail(message: string): never {
  throw new BayesBoostError(message);
}

/** Cuts text to at most `length` characters, never in the middle of one. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** A user's value as it should appear inside a message. */
export function quote(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(shorten(value, 80));
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise (is an await missing?)";
  if (typeof value !== "object" || value === null) return String(value);
  // The library's own objects, a Map, and so on.
  const made = value.constructor?.name;
  if (made && made !== "Object" && made !== "Array") {
    return `${/^[AEIOU]/.test(made) ? "an" : "a"} ${made}`;
  }
  const kind = Array.isArray(value) ? "an array" : "an object";
  const items = Array.isArray(value) ? value : Object.values(value);
  const promise = items.find((item) => item instanceof Promise);
  return promise ? `${kind} that holds ${quote(promise)}` : kind;
}

export function quoteList(values: readonly unknown[], most: number = 12): string {
  return values.slice(0, most).map(quote).join(", ") + (values.length > most ? ", …" : "");
}

/** "10,000". Unlike `toLocaleString`, it is quick enough for messages that are seldom shown. */
export function withCommas(whole: number): string {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 row", "1,000 rows". */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${withCommas(count)} ${count === 1 ? noun : plural}`;
}

/** The known name that `name` could be a misspelling of. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let fewestEdits = Math.round(name.length / 2.5) + 1;
  for (const candidate of known) {
    const edits = distance(name.trim().toLowerCase(), candidate.trim().toLowerCase());
    if (edits < fewestEdits) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** The sentence that follows an unknown name: the nearest known one, or else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  const part = name.trim().toLowerCase();
  const nearest = nearestName(name, known) ??
    known.find((other) => part.length > 3 && other.toLowerCase().includes(part));
  if (nearest !== undefined) return `Did you mean ${quote(nearest)}?`;
  return known.length > 0 ? `The choices are ${quoteList(known)}.` : "There are none.";
}

/** The position of `name` among `known`, or an error that points to the nearest name. */
export function positionOf(name: string, known: readonly string[], what: string): number {
  const position = known.indexOf(name);
  if (position < 0) fail(`There is no ${what} ${quote(name)}. ${suggest(String(name), known)}`);
  return position;
}
