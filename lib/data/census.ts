// What a column's cells look like, counted. A census adds up over pieces in bounded memory, and
// every decision about a column is made from it, so a file's chunks are judged as the whole file.
import type { Column, Value } from "./column.ts";
import { cellValue } from "./column_builder.ts";
import { type DateOrder, parseDate } from "./dates.ts";
import { type DecimalMark, isCode, isMissingWord, parseNumeral } from "./numerals.ts";
import { parseTruth, splitUnit } from "./reading.ts";
import { addSighting, Sample, type Sighting } from "./sample.ts";
import { MOST_SPELLINGS } from "./spellings.ts";
import { countCodes } from "./summary.ts";

/** A way of writing a cell. */
export interface Form {
  kind: "number" | "date" | "word";
  unit?: string;
  /** The only decimal mark, or order of day and month, under which the cell can be read. */
  style?: DecimalMark | DateOrder;
  /** It reads differently under the two styles. For a number, this is the mark that it holds. */
  doubt?: DecimalMark | "date";
  /** A date with a time, a number with a comma, a word that is a code like 007, or a bare 0. */
  trait?: "clock" | "comma" | "code" | "zero";
}

/** Past this many forms the units are no units, but words after a number, as in "12 Broadway". */
const MOST_FORMS = 64;
/** Enough to count a target's classes, which is all that numbers' own values are needed for. */
const MOST_NUMBERS = 2_048;

const WORD: Form = { kind: "word" };

/** A value without what no reader can see: spaces around it, and which Unicode form it has. */
export function tidy(value: Value): Value | null {
  if (typeof value !== "string" || /^[!-~]*$/.test(value)) return value;
  const text = value.trim().normalize();
  return text === value ? value : cellValue(text) ?? null;
}

/** A text's form and, if it has a plain one, its number. */
function examine(text: string): [Form, number?] {
  // Most words show at once that they are no number, and the rest of this is slow.
  if (text.length > 40 || /^[a-z]+\d/i.test(text)) return [WORD];
  if (!/\d|^[+-]?inf/i.test(text)) return [WORD, parseTruth(text)];
  if (isCode(text)) return [{ kind: "word", trait: "code" }, Number(text)];
  const [dayFirst, monthFirst] = [parseDate(text, "dmy"), parseDate(text, "mdy")];
  if (!Number.isNaN(dayFirst) || !Number.isNaN(monthFirst)) {
    const style = Number.isNaN(dayFirst) ? "mdy" : Number.isNaN(monthFirst) ? "dmy" : undefined;
    const doubt = !style && dayFirst !== monthFirst ? "date" : undefined;
    return [{ kind: "date", style, doubt, trait: text.includes(":") ? "clock" : undefined }];
  }
  const [numeral, unit] = splitUnit(text);
  const [withPoint, withComma] = [parseNumeral(numeral, "."), parseNumeral(numeral, ",")];
  if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return [WORD];
  const style = Number.isNaN(withPoint) ? "," : Number.isNaN(withComma) ? "." : undefined;
  const hasComma = numeral.includes(",");
  const doubt = style || withPoint === withComma ? undefined : hasComma ? "," : ".";
  const number = style === "," ? withComma : withPoint;
  const trait = hasComma ? "comma" : number === 0 && !unit ? "zero" : undefined;
  return [{ kind: "number", unit, style, doubt, trait }, number];
}

export class Census {
  readonly forms: Map<string, Form & Sighting> = new Map();
  readonly samples: Record<Form["kind"], Sample> = {
    number: new Sample(MOST_NUMBERS),
    date: new Sample(MOST_NUMBERS),
    word: new Sample(MOST_SPELLINGS),
  };
  least = Infinity;
  greatest = -Infinity;
  hasFractions = false;
  /** What a sighting's place counts. */
  unit = "row";
  /** The file's layout suggests that a point separates thousands. */
  suspectsComma = false;
  /** The file gave the column no heading. */
  isUnnamed = false;
  /** The first cell that no model can use, such as Infinity. */
  fault?: { place: number; problem: string };
  /** For the chunks of a file: the notices that an earlier chunk has given. */
  told?: Set<string>;

  /** The rows that hold a value. Words such as NA are not counted. */
  get rows(): number {
    const { number, date, word } = this.samples;
    return number.rows + date.rows + word.rows;
  }

  get distinct(): number {
    const { number, date, word } = this.samples;
    return number.distinct + date.distinct + word.distinct;
  }

  add(column: Column, placeOf: (row: number) => number = (row) => row + 1): this {
    const { fault } = column;
    this.fault ??= fault && { place: placeOf(fault.row), problem: fault.problem };
    if (column.kind === "number") this.#addNumbers(column.values, placeOf, column.reading?.decimal);
    else {
      const { codes, categories } = column;
      const counts = countCodes(codes, categories.length + 1);
      const places = [1, ...categories.map(() => 0)];
      for (let row = 0, left = categories.length; left > 0 && row < codes.length; row++) {
        if (places[codes[row]]) continue;
        places[codes[row]] = placeOf(row);
        left--;
      }
      categories.forEach((value, at) =>
        this.#addValue(tidy(value), counts[at + 1], places[at + 1])
      );
    }
    return this;
  }

  #addValue(value: Value | null, rows: number, place: number): void {
    const text = String(value ?? "");
    if (isMissingWord(text)) return;
    let [form, number = NaN] = examine(text);
    if (form.unit && this.forms.size >= MOST_FORMS) form = WORD;
    this.#addForm(form, { value: value!, rows, place });
    this.#addSize(number);
    const isPlain = form.kind === "number" && !form.unit && !form.doubt;
    this.samples[form.kind].add(isPlain ? number : text, rows, place);
  }

  #addNumbers(values: Float64Array, placeOf: (row: number) => number, mark?: DecimalMark): void {
    const sample = this.samples.number;
    // Zeros, other whole numbers and fractions are three forms.
    const [counts, firstRows] = [[0, 0, 0], [0, 0, 0]];
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (Number.isNaN(value)) continue;
      const form = value === 0 ? 0 : Number.isInteger(value) ? 1 : 2;
      if (counts[form]++ === 0) firstRows[form] = row;
      this.#addSize(value);
      sample.add(value, 1, 0);
    }
    const forms: Omit<Form, "kind">[] = [
      { trait: "zero" },
      {},
      mark === "," ? { style: ",", trait: "comma" } : { style: "." },
    ];
    counts.forEach((rows, at) => {
      const sighting = { value: values[firstRows[at]], rows, place: placeOf(firstRows[at]) };
      if (rows > 0) this.#addForm({ kind: "number", ...forms[at] }, sighting);
    });
  }

  #addForm(form: Form, sighting: Sighting): void {
    const key = form === WORD
      ? ""
      : [form.kind, form.unit, form.style, form.doubt, form.trait].join();
    const known = this.forms.get(key);
    if (known) addSighting(known, sighting);
    else this.forms.set(key, { ...form, ...sighting });
  }

  #addSize(number: number): void {
    if (number < this.least) this.least = number;
    if (number > this.greatest) this.greatest = number;
    if (number > Math.floor(number)) this.hasFractions = true;
  }
}

/** A reader puts its columns' censuses here, since it knows their lines and the rest of the file. */
export const censuses: WeakMap<Column, Census> = new WeakMap();

export function censusOf(column: Column): Census {
  if (!censuses.has(column)) censuses.set(column, new Census().add(column));
  return censuses.get(column)!;
}
