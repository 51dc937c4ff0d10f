import { withRoom } from "../math/arrays.ts";

/** The records start afresh when they hold this many numbers for each place in the table. */
const RECORD_ROOM = 32;

/**
 * Remembers the word codes of the pieces between spaces. Pieces repeat, and splitting one is slow;
 * even cutting it out of its text and looking it up in a Map takes most of a fit's time.
 */
export class WordCache {
  /** For each hash, where the latest piece with that hash has its record. */
  readonly #places: Int32Array;
  /** A record is a piece's length and its characters, then its number of words and their codes. */
  #records: Int32Array = new Int32Array(1);
  #used = 1;
  readonly #codesOf: (piece: string) => number[];

  /** `rowCount` says how large a cache is worth having. */
  constructor(rowCount: number, codesOf: (piece: string) => number[]) {
    this.#places = new Int32Array(2 ** Math.min(18, Math.ceil(Math.log2(rowCount + 1)) + 5));
    this.#codesOf = codesOf;
  }

  /** The codes of a text's words, in order. */
  codesIn(text: string): number[] {
    const found: number[] = [];
    const places = this.#places;
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      for (let unit; end < text.length && (unit = text.charCodeAt(end)) > 32; end++) {
        hash = Math.imul(hash ^ unit, 0x9e3779b1);
      }
      if (end === start) continue;
      const slot = hash >>> 14 & places.length - 1;
      if (!isRecordOf(this.#records, places[slot], text, start, end)) {
        places[slot] = this.#record(text.slice(start, end));
      }
      const records = this.#records;
      const countAt = places[slot] + 1 + end - start;
      for (let word = 1; word <= records[countAt]; word++) found.push(records[countAt + word]);
    }
    return found;
  }

  #record(piece: string): number {
    if (this.#used > RECORD_ROOM * this.#places.length) {
      this.#places.fill(0);
      this.#used = 1;
    }
    const codes = this.#codesOf(piece);
    const place = this.#used;
    const records = this.#records = withRoom(
      this.#records,
      place + piece.length + codes.length + 2,
    );
    records[this.#used++] = piece.length;
    for (let at = 0; at < piece.length; at++) records[this.#used++] = piece.charCodeAt(at);
    records[this.#used++] = codes.length;
    for (const code of codes) records[this.#used++] = code;
    return place;
  }
}

function isRecordOf(
  records: Int32Array,
  place: number,
  text: string,
  start: number,
  end: number,
): boolean {
  if (records[place] !== end - start) return false;
  for (let at = start; at < end; at++) if (records[++place] !== text.charCodeAt(at)) return false;
  return true;
}
