import { fail, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { TEXTS } from "../checks/options.ts";
import { withRoom } from "../math/arrays.ts";
import type { Value } from "./column.ts";
import { ownCopy } from "./dictionary.ts";
import type { Feature, WordCounts } from "./features.ts";
import { APOSTROPHES, type Splitter, wordsInPiece } from "./split_words.ts";
import { WordCache } from "./word_cache.ts";

type Coder = (text: string) => number[];

/**
 * Text as counts of known words. Code 0 is a mark that every text holds once, which tells a text
 * with no known words from a missing one.
 */
export class TextFeature implements Feature {
  readonly kind = "text";
  readonly categories: string[];
  readonly #codes: Map<string, number>;
  /** How often each word has come up in the text at hand. All zeros between texts. */
  #repeats = new Int32Array(0);
  #singleCoder: Coder | undefined;

  constructor(
    readonly name: string,
    words: readonly Value[],
    readonly split?: Splitter,
    /** The marks that are read as a plain apostrophe. */
    readonly apostrophes: string = APOSTROPHES,
  ) {
    this.categories = words.map(String);
    this.#codes = new Map(this.categories.map((word, index) => [word, index + 1]));
  }

  single(value: Value | null): WordCounts {
    return this.count([value], this.#singleCoder ??= this.coder(100, false));
  }

  format(value: number): string {
    return String(value);
  }

  toJSON(): object {
    const { name, kind, categories, apostrophes, split } = this;
    return { name, kind, categories, ...(split ? { customSplit: true } : { apostrophes }) };
  }

  count(texts: (Value | null)[], coder: Coder): WordCounts {
    const starts = new Int32Array(texts.length + 1);
    let codes = new Int32Array(0);
    let counts = new Int32Array(0);
    let end = 0;
    // Taken out while it is in use, since the stop button can end this loop at any turn.
    let repeats = this.#repeats;
    this.#repeats = codes;
    for (let row = 0; row < texts.length; starts[++row] = end) {
      if (texts[row] === null) continue;
      const words = coder(String(texts[row]));
      codes = withRoom(codes, end + words.length + 1);
      counts = withRoom(counts, end + words.length + 1);
      repeats = withRoom(repeats, this.categories.length + 1);
      counts[end++] = 1;
      for (const code of words) if (repeats[code]++ === 0) codes[end++] = code;
      for (let entry = starts[row] + 1; entry < end; entry++) {
        counts[entry] = repeats[codes[entry]];
        repeats[codes[entry]] = 0;
      }
    }
    this.#repeats = repeats;
    return { starts, codes: codes.subarray(0, end), counts: counts.subarray(0, end) };
  }

  /** What turns a text into word codes, for about `rowCount` texts. */
  coder(rowCount: number, isLearning: boolean): Coder {
    const encode = (words: string[]): number[] =>
      words.map((word) => this.#codes.get(word) ?? (isLearning ? this.#learnWord(word) : 0))
        .filter((code) => code > 0);
    const { split } = this;
    if (!split) {
      const cache = new WordCache(
        rowCount,
        (piece) => encode(wordsInPiece(piece, this.apostrophes)),
      );
      return (text) => cache.codesIn(text);
    }
    return (text) => {
      const words = split(text);
      if (TEXTS.accepts(words)) return encode(words);
      fail(`words: split must return an array of strings, but did not for ${quote(text)}.`);
    };
  }

  #learnWord(word: string): number {
    const code = this.categories.push(ownCopy(word));
    if (code > LIMITS.categories) {
      const remedy = "Pass words() a split that keeps fewer.";
      checkLimit(`Column ${quote(this.name)}`, code, "words", LIMITS.categories, remedy);
    }
    this.#codes.set(this.categories[code - 1], code);
    return code;
  }
}
