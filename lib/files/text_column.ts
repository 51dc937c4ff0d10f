import { type CategoryColumn, type Column, findExtreme } from "../data/column.ts";
import { ColumnBuilder } from "../data/column_builder.ts";
import { asCategories } from "../data/dictionary.ts";
import { type DecimalMark, isMissingWord, parseShortNumeral } from "../data/numerals.ts";
import { times, withRoom } from "../math/arrays.ts";

type Clean = (text: string) => string | null;

/** Numerals too long for the quick parser, as programs write them. 12E3 may be a code. */
const LONG_NUMERAL = /^-?((0|[1-9]\d*)\.\d+(e[+-]?\d+)?|\d+e[+-]\d+)$/i;
/** A spelling up to this is a count of decimals. Those above are words such as NA. */
const MOST_DECIMALS = 15;

/**
 * Holds a column of CSV cells. Plain numerals are held as numbers, which is quicker and smaller,
 * along with enough to spell them again should the column turn out to be something else.
 */
export class TextColumnBuilder {
  #length = 0;
  #numbers = new Float64Array(0);
  /** 0 for a number's shortest spelling, or an empty cell. */
  #spellings = new Uint8Array(0);
  readonly #markers: string[] = [];
  #texts: ColumnBuilder | undefined;

  constructor(readonly mark: DecimalMark, readonly clean: Clean, readonly hasMarkers: boolean) {}

  /** `room` is how many rows to make room for, should it run out. */
  add(cells: ArrayLike<unknown>, room?: number): this {
    if (!this.#texts && !this.#addNumbers(cells as string[], room)) {
      this.#texts = this.#asTexts();
      this.#numbers = new Float64Array(0);
    }
    this.#texts?.add(cells, room);
    this.#length += cells.length;
    return this;
  }

  #addNumbers(cells: string[], room?: number): boolean {
    this.#numbers = withRoom(this.#numbers, this.#length + cells.length, room);
    const numbers = this.#numbers.subarray(this.#length);
    const { mark, hasMarkers } = this;
    const markCode = mark.charCodeAt(0);
    for (let row = 0; row < cells.length; row++) {
      let text: string | null = cells[row];
      let number = hasMarkers ? NaN : parseShortNumeral(text, markCode);
      if (Number.isNaN(number)) {
        text = this.clean(text) ?? "";
        number = parseShortNumeral(text, markCode);
      }
      if (!Number.isNaN(number)) {
        const point = text.charCodeAt(text.length - 1) === 48 ? text.indexOf(mark) : -1;
        if (point > 0) this.#spell(row, text.length - 1 - point);
      } else if (text.includes(mark === "." ? "," : ".")) return false;
      else if (LONG_NUMERAL.test(text.replace(",", "."))) number = Number(text.replace(",", "."));
      else if (!isMissingWord(text)) return false;
      else if (text !== "") {
        const marker = this.#markers.indexOf(text) + 1 || this.#markers.push(text);
        this.#spell(row, MOST_DECIMALS + marker);
      }
      numbers[row] = number;
    }
    return true;
  }

  #spell(row: number, spelling: number): void {
    if (this.#spellings.length < this.#numbers.length) {
      const earlier = this.#spellings;
      (this.#spellings = new Uint8Array(this.#numbers.length)).set(earlier);
    }
    this.#spellings[this.#length + row] = spelling;
  }

  #asTexts(): ColumnBuilder {
    const texts = times(this.#length, (row) => {
      const [number, spelling] = [this.#numbers[row], this.#spellings[row]];
      if (Number.isNaN(number)) return this.#markers[spelling - MOST_DECIMALS - 1] ?? "";
      return (spelling ? number.toFixed(spelling) : String(number)).replace(".", this.mark);
    });
    return new ColumnBuilder(this.clean).add(texts);
  }

  finish(): Column {
    const values = this.#numbers.subarray(0, this.#length);
    if (this.#texts || values.every(Number.isNaN)) return (this.#texts ?? this.#asTexts()).finish();
    const hasCommas = this.mark === "," && values.some((value) => value % 1);
    let written: CategoryColumn | undefined;
    return {
      kind: "number",
      values,
      fault: findExtreme(values),
      reading: hasCommas ? { decimal: "," } : undefined,
      written: () => written ??= asCategories(this.#asTexts().finish()),
    };
  }
}
