// Which texts are numbers.

export type DecimalMark = "." | ",";

/** Words that mean "missing" in a column of numbers. Elsewhere NA may be North America. */
export function isMissingWord(text: string): boolean {
  return /^(#?n\/?a|nan|null|\??|#(div\/0|value|ref|num)!)$/i.test(text);
}

/** Digits that name rather than measure: with a leading zero, too many, or a phone's +. */
export function isCode(text: string): boolean {
  return /^(0\d+|\d{16,}|\+\d{8,})$/.test(text);
}

const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

/** Reads numerals like -12.5, and nothing else, several times as fast as `Number`. */
export function parseShortNumeral(text: string, mark: number): number {
  const start = text.charCodeAt(0) === 45 ? 1 : 0; // a minus sign
  let digits = 0;
  let point = -1;
  for (let index = start; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 48 && code <= 57) digits = digits * 10 + (code - 48);
    else if (code === mark && point < 0) point = index;
    else return NaN;
  }
  const wholeDigits = (point < 0 ? text.length : point) - start;
  const decimals = point < 0 ? 0 : text.length - 1 - point;
  if (wholeDigits === 0 || wholeDigits + decimals > EXACT_DIGITS) return NaN;
  if (wholeDigits > 1 && text.charCodeAt(start) === 48) return NaN;
  // Both numbers are exact, so their quotient is correctly rounded.
  return (start ? -digits : digits) / POWERS_OF_TEN[decimals];
}

const PLAIN = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([, '’\u00a0\u202f]\d{3})+(\.\d+)?$/;

/** The number that `text` spells, with or without thousands separators, or else NaN. */
export function parseNumeral(text: string, decimal: DecimalMark = "."): number {
  const short = parseShortNumeral(text, decimal.charCodeAt(0));
  if (!Number.isNaN(short)) return short;
  let numeral = text.trim().replace("−", "-");
  if (decimal === ",") numeral = numeral.replace(/[.,]/g, (mark) => mark === "." ? "," : ".");
  if (PLAIN.test(numeral)) return isCode(numeral) ? NaN : Number(numeral);
  if (GROUPED.test(numeral)) return Number(numeral.replace(/[^\d.+-]/g, ""));
  if (/^[+-]?inf(inity)?$/i.test(numeral)) return numeral[0] === "-" ? -Infinity : Infinity;
  return NaN;
}

/** For text that comes with no word on its decimal mark: NaN where the mark would matter. */
export function parseLoneNumeral(text: string): number {
  const withPoint = parseNumeral(text, ".");
  if (!text.includes(",")) return withPoint;
  const withComma = parseNumeral(text, ",");
  return Number.isNaN(withPoint) ? withComma : Number.isNaN(withComma) ? withPoint : NaN;
}
