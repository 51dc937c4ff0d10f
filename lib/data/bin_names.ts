import { formatNumber } from "../display/view.ts";

/** "up to 3", "3 to 8", "over 8". */
export function binNames(cuts: readonly number[]): string[] {
  const short = cuts.map(formatNumber);
  const texts = new Set(short).size === cuts.length ? short : cuts.map(String);
  if (cuts.length === 0) return ["any value"];
  const inner = texts.slice(1).map((text, index) => `${texts[index]} to ${text}`);
  return [`up to ${texts[0]}`, ...inner, `over ${texts.at(-1)}`];
}
