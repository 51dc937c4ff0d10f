// Checks the exercises' answers. An answer is a <details> block. Its code is in fenced blocks, each
// run as a cell after the notebook's own. What the text after a block sets in **bold** must be in
// that block's output, in the same order: words exactly, and numbers to the digits that are given.
import { type Cell, joined, type Notebook } from "../../notebooks/scripts/notebook.ts";

export interface AnswerCode {
  /** Such as "exercise 2". */
  place: string;
  code: string;
  claims: string[];
}

const FENCED = /^```\w*\n(.*?)\n```$/ms;
const TOKEN = /[-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?%?|\p{L}[\p{L}_]*|∞/gu;

function answersIn({ cells }: Notebook): string[] {
  return cells.filter(({ cell_type }) => cell_type === "markdown")
    .flatMap(({ source }) => joined(source).match(/<details>.*?<\/details>/gs) ?? []);
}

export function answerCode(notebook: Notebook): AnswerCode[] {
  return answersIn(notebook).flatMap((answer, index) => {
    const parts = answer.split(FENCED);
    return parts.flatMap((code, at) => {
      if (at % 2 === 0) return [];
      const claims = [...parts[at + 1].matchAll(/\*\*(.+?)\*\*/gs)].map(([, claim]) => claim);
      return { place: `exercise ${index + 1}`, code, claims };
    });
  });
}

/** Answers with code that nothing would check. */
export function uncheckedAnswers(notebook: Notebook): string[] {
  const inline = answersIn(notebook).flatMap((answer, index) => {
    const prose = answer.split(FENCED).filter((_, at) => at % 2 === 0).join("");
    const call = prose.match(/`[^`]*`/g)?.find((code) => /\w\([^)]/.test(code));
    return call ? `exercise ${index + 1} has ${call} in its text; put it in a fenced block` : [];
  });
  const silent = answerCode(notebook).filter(({ claims }) => claims.length === 0);
  return [
    ...inline,
    ...silent.map(({ place }) => `${place} sets nothing that its code gives in bold`),
  ];
}

function numberIn(token: string): number {
  const number = parseFloat(token.replace("−", "-").replaceAll(",", ""));
  return token.endsWith("%") ? number / 100 : number;
}

function agrees(claimed: string, shown: string): boolean {
  if (!/\d/.test(claimed)) return claimed.toLowerCase() === shown.toLowerCase();
  const [, decimals = "", exponent = 0] = claimed.match(/\d(?:\.(\d+))?(?:e(.+))?%?$/)!;
  const lastDigit = 10 ** (+exponent - decimals.length - (claimed.endsWith("%") ? 2 : 0));
  return Math.abs(numberIn(claimed) - numberIn(shown)) <= 0.500_001 * lastDigit;
}

/** The first claim that a cell's output does not bear out, if there is one. */
export function falseClaims({ place, claims }: AnswerCode, { outputs = [] }: Cell): string[] {
  const output = outputs.map(({ data, text }) => joined(data?.["text/plain"] ?? text)).join("\n");
  let rest: string[] = output.match(TOKEN) ?? [];
  for (const claim of claims) {
    for (const token of claim.match(TOKEN) ?? []) {
      const found = rest.findIndex((shown) => agrees(token, shown));
      if (found < 0) return [`${place} says "${claim}", but its code gives:\n${output}`];
      rest = rest.slice(found + 1);
    }
  }
  return [];
}
