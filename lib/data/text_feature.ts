import { fail, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { TEXTS } from "../checks/options.ts";
import { resized, times } from "../math/arrays.ts";
import { type Column, lengthOf, type Value, valueAt } from "./column.ts";
import { ownCopy } from "./dictionary.ts";
import type { EncodedFeature, Feature, WordCounts } from "./features.ts";
import { piecesOf, type Splitter, wordsInPiece } from "./split_words.ts";

const LONGEST_REMEMBERED_PIECE = 40;

/**
 * Text as counts of known words. Code 0 is a mark that every text holds once, which tells a text
 * with no known words from a missing one.
 */
export class TextFeature implements Feature {
  readonly kind = "text";
  readonly categories: string[];
  readonly #codes: Map<string, number>;
  /** Where each word was last entered, so that a repeat within a text adds to its count. */
  #lastEntries: Int32Array;

  constructor(readonly name: string, words: readonly Value[], readonly split?: Splitter) {
    this.categories = words.map(String);
    this.#codes = new Map(this.categories.map((word, index) => [word, index + 1]));
    this.#lastEntries = new Int32Array(words.length + 1);
  }

  static learn(name: string, column: Column, split?: Splitter): EncodedFeature {
    const feature = new TextFeature(name, [], split);
    const texts = times(lengthOf(column), (row) => valueAt(column, row));
    return { feature, cells: feature.#count(texts, new Map(), true) };
  }

  reader(column: Column): (start: number, end: number) => WordCounts {
    const seen = new Map<string, number[]>();
    return (start, end) =>
      this.#count(times(end - start, (row) => valueAt(column, start + row)), seen, false);
  }

  single(value: Value | null): WordCounts {
    return this.#count([value], new Map(), false);
  }

  /** `seen` remembers each piece's words: pieces repeat, and splitting one is slow. */
  #count(texts: (Value | null)[], seen: Map<string, number[]>, isLearning: boolean): WordCounts {
    const starts = new Int32Array(texts.length + 1);
    let codes = new Int32Array(16);
    let counts = new Int32Array(16);
    let end = 0;
    const enter = (code: number, start: number): void => {
      const last = this.#lastEntries[code];
      if (last >= start && last < end && codes[last] === code) return void counts[last]++;
      if (end === codes.length) [codes, counts] = [codes, counts].map((a) => resized(a, 2 * end));
      this.#lastEntries[code] = end;
      codes[end] = code;
      counts[end++] = 1;
    };
    texts.forEach((text, row) => {
      if (text !== null) {
        enter(0, starts[row]);
        for (const piece of this.#piecesOf(String(text))) {
          const pieceCodes = seen.get(piece) ?? this.#codesIn(piece, seen, isLearning);
          for (let at = 0; at < pieceCodes.length; at++) enter(pieceCodes[at], starts[row]);
        }
      }
      starts[row + 1] = end;
    });
    return { starts, codes: codes.subarray(0, end), counts: counts.subarray(0, end) };
  }

  #piecesOf(text: string): string[] {
    if (!this.split) return piecesOf(text);
    const words = this.split(text) ?? [];
    if (TEXTS.accepts(words)) return words;
    fail(`words: split must return an array of strings, but did not for ${quote(text)}.`);
  }

  #codesIn(piece: string, seen: Map<string, number[]>, isLearning: boolean): number[] {
    const codes: number[] = [];
    for (const word of this.split ? [piece] : wordsInPiece(piece)) {
      const code = this.#codes.get(word) ?? (isLearning ? this.#learnWord(word) : 0);
      if (code > 0) codes.push(code);
    }
    if (piece.length <= LONGEST_REMEMBERED_PIECE && seen.size < LIMITS.categories) {
      seen.set(piece, codes);
    }
    return codes;
  }

  #learnWord(word: string): number {
    const code = this.categories.push(ownCopy(word));
    if (code > LIMITS.categories) {
      const remedy = "Pass words() a split that keeps fewer.";
      checkLimit(`Column ${quote(this.name)}`, code, "words", LIMITS.categories, remedy);
    }
    this.#codes.set(this.categories[code - 1], code);
    if (code === this.#lastEntries.length) this.#lastEntries = resized(this.#lastEntries, 2 * code);
    return code;
  }
}
