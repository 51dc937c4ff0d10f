import { checkValue, TEXT } from "../checks/options.ts";

export type Splitter = (text: string) => string[];

let segmenter: Intl.Segmenter | undefined;

/** The marks that keyboards and phones write for an apostrophe. */
export const APOSTROPHES = "’‘ʼ";

/** One plain word or number amid punctuation, which needs no segmenter. */
const PLAIN_WORD = /^[("'<[]*([a-z]+|\d+(?:[.,]\d+)*)[)"'>\].,;:!?]*$/;
/** Emoji and currency signs say as much as words do. */
const SYMBOL = /^[\p{Sc}\p{So}](?<!\ufffd)/u;

/** The words of a piece of text that has no spaces. */
export function wordsInPiece(piece: string, apostrophes: string): string[] {
  let lowerCase = piece.toLowerCase();
  const plain = PLAIN_WORD.exec(lowerCase);
  if (plain) return [plain[1]];
  for (const mark of apostrophes) lowerCase = lowerCase.replaceAll(mark, "'");
  // A fixed locale, so that a saved model splits the same way on every machine.
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  const words: string[] = [];
  for (const { segment, isWordLike } of segmenter.segment(lowerCase.normalize())) {
    if (isWordLike) words.push(segment);
    // The selector only asks for the symbol in colour.
    else if (SYMBOL.test(segment)) words.push(segment.replaceAll("\ufe0f", ""));
  }
  return words;
}

/** The default splitter: lower-case words by Unicode's rules, so Chinese needs no spaces. */
export function splitWords(text: string): string[] {
  checkValue("splitWords", "the text", text, TEXT);
  return text.match(/[!-\uffff]+/g)?.flatMap((piece) => wordsInPiece(piece, APOSTROPHES)) ?? [];
}
