export type Splitter = (text: string) => string[];

let segmenter: Intl.Segmenter | undefined;

/** One plain word or number amid punctuation, which needs no segmenter. */
const PLAIN_WORD = /^[("'<[]*([a-z]+|\d+(?:[.,]\d+)*)[)"'>\].,;:!?]*$/;

/** The words of a piece of text that has no spaces. */
export function wordsInPiece(piece: string): string[] {
  const lowerCase = piece.toLowerCase();
  const plain = PLAIN_WORD.exec(lowerCase);
  if (plain) return [plain[1]];
  // A fixed locale, so that a saved model splits the same way on every machine.
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(lowerCase.normalize())) {
    if (isWordLike) words.push(segment);
  }
  return words;
}

/** The default splitter: lower-case words by Unicode's rules, so Chinese needs no spaces. */
export function splitWords(text: string): string[] {
  return text.match(/[!-\uffff]+/g)?.flatMap(wordsInPiece) ?? [];
}
