import { formatNumber } from "../display/view.ts";
import { formatDate } from "./dates.ts";
import type { Feature } from "./features.ts";

/** "up to 3", "3 to 8", "over 8": with a feature, in its unit or as dates. */
export function binNames(cuts: readonly number[], feature?: Feature): string[] {
  if (cuts.length === 0) return ["any value"];
  const isDate = feature?.reading?.date;
  const short = cuts.map((cut) => feature?.format(cut) ?? formatNumber(cut));
  const areDistinct = new Set(short).size === cuts.length;
  const texts = areDistinct ? short : cuts.map((cut) => isDate ? formatDate(cut) : String(cut));
  const inner = texts.slice(1).map((text, index) => `${texts[index]} to ${text}`);
  return [`up to ${texts[0]}`, ...inner, `${isDate ? "after" : "over"} ${texts.at(-1)}`];
}
