export type Splitter = (text: string) => string[];

let segmenter: Intl.Segmenter | undefined;

/** Stretches of lower-case text that no word reaches across. */
export function piecesOf(text: string): string[] {
  return text.toLowerCase().normalize().match(/[^\s，。！？、；]+/g) ?? [];
}

/** One plain word or number amid punctuation, which needs no segmenter. */
const PLAIN_WORD = /^[("'<[]*([a-z]+|\d+(?:[.,]\d+)*)[)"'>\].,;:!?]*$/;

export function wordsInPiece(piece: string): string[] {
  const plain = PLAIN_WORD.exec(piece);
  if (plain) return [plain[1]];
  // A fixed locale, so that a saved model splits the same way on every machine.
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(piece)) {
    if (isWordLike) words.push(segment);
  }
  return words;
}

/** The default splitter: lower-case words by Unicode's rules, so Chinese needs no spaces. */
export function splitWords(text: string): string[] {
  return piecesOf(text).flatMap(wordsInPiece);
}
