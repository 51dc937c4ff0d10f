import { quote } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { withRoom } from "../math/arrays.ts";
import { type Column, type Fault, findExtreme, type Value } from "./column.ts";
import { DAY, formatDate } from "./dates.ts";
import { asCategories, categoryColumn, decodeNumbers, Dictionary } from "./dictionary.ts";
import { isMissingWord } from "./numerals.ts";

/** A cell as a value, null if it is missing, or undefined if a model cannot use it. */
export function cellValue(cell: unknown): Value | null | undefined {
  if (typeof cell === "string") return cell === "" || cell === "?" ? null : cell;
  if (typeof cell === "number") return Number.isNaN(cell) ? null : cell;
  if (typeof cell === "boolean") return cell;
  if (typeof cell === "bigint") return Number.isSafeInteger(+`${cell}`) ? Number(cell) : `${cell}`;
  if (cell instanceof Date) return +cell % DAY === 0 ? formatDate(+cell) : cell.toJSON();
  return cell === null || cell === undefined ? null : undefined;
}

export function unusableCell(cell: unknown): string {
  return `is ${quote(cell)}, but a cell must be a number, a string, a boolean, a Date or null. ` +
    "Convert it, or ignore the column";
}

/** Encodes JavaScript values, batch by batch: as numbers until anything else turns up. */
export class ColumnBuilder {
  #length = 0;
  #numbers = new Float64Array(0);
  #codes: Int32Array | undefined;
  readonly #dictionary: Dictionary;
  readonly #clean: (text: string) => Value | null | undefined;
  #hasExtreme = false;
  #fault: Fault | undefined;

  /** A file's reader gives `clean`, which says what each of its texts stands for. */
  constructor(clean?: (text: string) => string | null) {
    this.#dictionary = new Dictionary(clean !== undefined);
    this.#clean = clean ?? cellValue;
  }

  #valueOf(cell: unknown): Value | null | undefined {
    return typeof cell === "string" ? this.#clean(cell) : cellValue(cell);
  }

  /** `room` is how many rows to make room for, should it run out. */
  add(cells: ArrayLike<unknown>, room: number = cells.length): this {
    const needed = this.#length + cells.length;
    if (this.#length === 0 && typeof this.#valueOf(cells[0]) === "string") {
      this.#codes = new Int32Array(0);
    }
    if (this.#codes) this.#codes = withRoom(this.#codes, needed, room);
    else this.#numbers = withRoom(this.#numbers, needed, room);

    const done = this.#codes ? 0 : this.#addNumbers(cells);
    if (done < cells.length) this.#addCategories(cells, done);
    this.#length = needed;
    return this;
  }

  /** Returns how many cells came before the first that is neither a number nor missing. */
  #addNumbers(cells: ArrayLike<unknown>): number {
    const numbers = this.#numbers.subarray(this.#length);
    if (ArrayBuffer.isView(cells) && typeof cells[0] === "number") {
      numbers.set(cells as ArrayLike<number>);
      this.#hasExtreme ||= findExtreme(numbers.subarray(0, cells.length)) !== undefined;
      return cells.length;
    }
    for (let row = 0; row < cells.length; row++) {
      const cell = cells[row];
      if (typeof cell === "number") {
        if (Math.abs(cell) > LIMITS.magnitude) this.#hasExtreme = true;
        numbers[row] = cell;
      } else {
        const value = this.#valueOf(cell);
        if (value !== null && typeof value !== "number") return row;
        numbers[row] = value ?? NaN;
      }
    }
    return cells.length;
  }

  #addCategories(cells: ArrayLike<unknown>, start: number): void {
    const codes = (this.#codes ??= this.#numbersAsCodes(this.#length + start))
      .subarray(this.#length);
    const dictionary = this.#dictionary;
    for (let row = start; row < cells.length; row++) {
      const cell = cells[row];
      if (typeof cell === "string") {
        codes[row] = dictionary.codeOfText(cell);
        continue;
      }
      const value = cellValue(cell);
      if (value === undefined) {
        this.#fault ??= { row: this.#length + row, problem: unusableCell(cell) };
        codes[row] = dictionary.codeOf(quote(cell));
      } else if (value !== null) codes[row] = dictionary.codeOf(value);
    }
  }

  #numbersAsCodes(count: number): Int32Array {
    const earlier = asCategories({ kind: "number", values: this.#numbers.subarray(0, count) });
    for (const value of earlier.categories) this.#dictionary.codeOf(value);
    const codes = new Int32Array(this.#numbers.length);
    codes.set(earlier.codes);
    this.#numbers = new Float64Array(0);
    return codes;
  }

  finish(): Column {
    if (!this.#codes) {
      const values = this.#numbers.subarray(0, this.#length);
      return numberColumn(values, this.#hasExtreme ? findExtreme(values) : undefined);
    }
    const codes = this.#codes.subarray(0, this.#length);
    const values = this.#dictionary.values.map((value) => this.#valueOf(value) ?? null);
    const isNumeric = values.some((value) => typeof value === "number") &&
      values.every((value) => typeof value === "number" || isMissingWord(String(value ?? "")));
    if (!isNumeric) return { ...categoryColumn(codes, values), fault: this.#fault };
    const numbers = decodeNumbers(codes, values.map((v) => typeof v === "number" ? v : NaN));
    const written = categoryColumn(codes, values);
    return { kind: "number", values: numbers, fault: findExtreme(numbers), written: () => written };
  }
}

/** With no value at all, nothing says that a column is numeric, so it is left open to anything. */
function numberColumn(values: Float64Array, fault?: Fault): Column {
  if (!values.every(Number.isNaN)) return { kind: "number", values, fault };
  return { kind: "category", codes: new Int32Array(values.length), categories: [] };
}
