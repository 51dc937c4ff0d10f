import { withRoom } from "../math/arrays.ts";
import { type Column, type Fault, findExtreme } from "../data/column.ts";
import { categoryColumn, decodeNumbers, Dictionary, markerRows } from "../data/dictionary.ts";
import { type DecimalMark, isMissingWord, parseNumeral } from "../data/numerals.ts";

/** Past this many different numerals, a column is held as numbers, to save time and memory. */
const MOST_NUMERALS_KEPT = 512;

export interface TextRules {
  missing: ReadonlySet<string>;
  /** The decimal mark that the user gave. */
  decimal?: DecimalMark;
  likelyDecimal: DecimalMark;
}

function otherMark(mark: DecimalMark): DecimalMark {
  return mark === "." ? "," : ".";
}

/** Encodes a column of CSV cells, and types it by all of its values. */
export class TextColumnBuilder {
  /** It was held as numbers until something else turned up, so it must be read again as text. */
  wasMisjudged = false;
  readonly #rules: TextRules;
  #mayBecomeNumbers: boolean;
  #length = 0;
  readonly #dictionary = new Dictionary(true);
  #codes = new Int32Array(0);
  #numbers: { values: Float64Array; mark: DecimalMark; isMarkCertain: boolean } | undefined;

  constructor(rules: TextRules, keepsText: boolean) {
    this.#rules = rules;
    this.#mayBecomeNumbers = !keepsText;
  }

  /** `room` is how many rows to make room for, should it run out. */
  add(records: string[][], position: number, room?: number): void {
    const needed = this.#length + records.length;
    if (this.#numbers) {
      this.#numbers.values = withRoom(this.#numbers.values, needed, room);
      this.#addNumbers(records, position);
    } else {
      this.#codes = withRoom(this.#codes, needed, room);
      this.#addTexts(records, position);
    }
    this.#length += records.length;
    if (!this.#mayBecomeNumbers || this.#dictionary.values.length <= MOST_NUMERALS_KEPT) return;

    this.#mayBecomeNumbers = false;
    const marks = this.marksThatFit();
    if (marks.length === 0 || (marks.length > 1 && this.#doubtfulText() !== undefined)) return;
    const values = this.#decode(marks[0]);
    this.#numbers = { values, mark: marks[0], isMarkCertain: marks.length === 1 };
    this.#codes = new Int32Array(0);
  }

  #addTexts(records: string[][], position: number): void {
    const codes = this.#codes.subarray(this.#length);
    for (let row = 0; row < records.length; row++) {
      codes[row] = this.#dictionary.codeOf(records[row][position]);
    }
  }

  #addNumbers(records: string[][], position: number): void {
    const numbers = this.#numbers!;

    const values = numbers.values.subarray(this.#length);
    const { missing } = this.#rules;
    const { mark, isMarkCertain } = numbers;
    for (let row = 0; row < records.length; row++) {
      const cell = records[row][position];
      const isMarker = missing.size > 0 && missing.has(cell.trim());
      values[row] = isMarker ? NaN : parseNumeral(cell, mark);
      if (Number.isNaN(values[row])) this.wasMisjudged ||= !isMarker && !isMissingWord(cell.trim());
      else if (!isMarkCertain && cell.includes(otherMark(mark))) this.wasMisjudged = true;
    }
  }

  /** The dictionary's texts, trimmed, with null for those that are missing in any column. */
  #texts(): (string | null)[] {
    return this.#dictionary.values.map((value) => {
      const text = (value as string).trim();
      return text === "" || text === "?" || this.#rules.missing.has(text) ? null : text;
    });
  }

  #numerals(): string[] {
    return this.#texts().filter((text): text is string => text !== null && !isMissingWord(text));
  }

  /** The decimal marks under which the whole column is numbers, the likelier one first. */
  marksThatFit(): DecimalMark[] {
    const { decimal, likelyDecimal } = this.#rules;
    const marks = decimal ? [decimal] : [likelyDecimal, otherMark(likelyDecimal)];
    if (this.#numbers) return this.#numbers.isMarkCertain ? [this.#numbers.mark] : marks;
    const numerals = this.#numerals();
    const fits = (mark: DecimalMark): boolean =>
      numerals.every((text) => !Number.isNaN(parseNumeral(text, mark)));
    return numerals.length > 0 ? marks.filter(fits) : [];
  }

  /** A numeral like 1,234 whose mark is not the likely decimal mark. */
  #doubtfulText(): string | undefined {
    return this.#numerals().find((text) => text.includes(otherMark(this.#rules.likelyDecimal)));
  }

  #decode(mark: DecimalMark): Float64Array {
    const numbers = this.#texts().map((text) => text === null ? NaN : parseNumeral(text, mark));
    return decodeNumbers(this.#codes.subarray(0, this.#length), numbers);
  }

  /** The column as text, whatever it looks like. */
  finishAsText(): Column {
    return categoryColumn(this.#codes.subarray(0, this.#length), this.#texts());
  }

  /**
   * The column as numbers if it can be. `fileMark` is the decimal mark that the other columns
   * agree on. Gives a fault instead where the reading of a numeral would be a guess.
   */
  finish(fileMark: DecimalMark | undefined): Column | Fault {
    if (this.#numbers) {
      const values = this.#numbers.values.subarray(0, this.#length);
      return { kind: "number", values, fault: findExtreme(values) };
    }
    const marks = this.marksThatFit();
    if (marks.length === 0) return this.finishAsText();
    const doubtful = marks.length > 1 && !fileMark ? this.#doubtfulText() : undefined;
    if (doubtful !== undefined) {
      const problem = `holds "${doubtful}", whose mark could be decimal or separate thousands. ` +
        'Pass decimal: "." or decimal: ","';
      return { row: this.#codes.indexOf(this.#texts().indexOf(doubtful) + 1), problem };
    }
    const values = this.#decode(marks.length > 1 && fileMark ? fileMark : marks[0]);
    const markers = markerRows(this.#codes.subarray(0, this.#length), this.#texts());
    this.#codes = new Int32Array(0);
    return { kind: "number", values, fault: findExtreme(values), markers };
  }
}
