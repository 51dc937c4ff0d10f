/**
 * Remembers the word codes of the pieces between spaces. Pieces repeat, and splitting one is slow;
 * even cutting it out of its text and looking it up in a Map takes most of a fit's time.
 */
export class WordCache {
  readonly #pieces: string[];
  readonly #codes: number[][];
  readonly #codesOf: (piece: string) => number[];

  /** `rowCount` says how large a cache is worth having. */
  constructor(rowCount: number, codesOf: (piece: string) => number[]) {
    const size = 2 ** Math.min(18, Math.ceil(Math.log2(rowCount + 1)) + 5);
    this.#pieces = new Array(size).fill("");
    this.#codes = new Array(size).fill([]);
    this.#codesOf = codesOf;
  }

  /** The codes of a text's words, in order. */
  codesIn(text: string): number[] {
    const found: number[] = [];
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      for (let unit; end < text.length && (unit = text.charCodeAt(end)) > 32; end++) {
        hash = Math.imul(hash ^ unit, 0x9e3779b1);
      }
      if (end === start) continue;
      // A piece has one possible place, and simply replaces whatever else was there.
      const place = hash >>> 14 & this.#pieces.length - 1;
      if (!isAt(text, start, end, this.#pieces[place])) {
        this.#pieces[place] = text.slice(start, end);
        this.#codes[place] = this.#codesOf(this.#pieces[place]);
      }
      const codes = this.#codes[place];
      for (let at = 0; at < codes.length; at++) found.push(codes[at]);
    }
    return found;
  }
}

function isAt(text: string, start: number, end: number, piece: string): boolean {
  if (piece.length !== end - start) return false;
  for (let at = 0; at < piece.length; at++) {
    if (piece.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  }
  return true;
}
