import { fail } from "../checks/errors.ts";

export interface Token {
  text: string;
  isQuoted: boolean;
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

/** One ARFF line as words, quoted texts and the marks `{`, `}` and `,`, without its comment. */
export function tokenize(text: string, line: number): Token[] {
  const tokens: Token[] = [];
  const next = /[{},%'"]|[^\s{},%'"][^\s{},%]*/g;
  for (let match; (match = next.exec(text)) && match[0] !== "%";) {
    const [found] = match;
    if (found !== "'" && found !== '"') {
      tokens.push({ text: found, isQuoted: false });
      continue;
    }
    let end = next.lastIndex;
    while (end < text.length && text[end] !== found) end += text[end] === "\\" ? 2 : 1;
    if (end >= text.length) fail(`Line ${line} has an unclosed quote. Close it with ${found}.`);
    const inside = text.slice(next.lastIndex, end);
    tokens.push({
      text: inside.replace(/\\(.)/gs, (_, mark) => ESCAPES[mark] ?? mark),
      isQuoted: true,
    });
    next.lastIndex = end + 1;
  }
  return tokens;
}
