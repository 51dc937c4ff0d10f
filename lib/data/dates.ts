// Which texts are points in time. They are held as milliseconds since 1970, in UTC.

export const DAY = 86_400_000;

/** Which of day and month comes first in 03/04/2026. */
export type DateOrder = "dmy" | "mdy";

const MONTHS = " jan feb mar apr may jun jul aug sep oct nov dec";
const DATE =
  /^(\d{1,4}|[a-z]{3,9})([-/. 年])(\d\d?|[a-z]{3,9})(?:\2|月|, )(\d{4}|\d\d?)日?(?:(?:t|,? )(\d\d?):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([+-])(\d\d):?(\d\d)?)?)?$/;

/** The time that `text` spells, or NaN. A time without a zone is taken as UTC. */
export function parseDate(text: string, order: DateOrder): number {
  const parts = DATE.exec(text.toLowerCase());
  if (!parts) return NaN;
  const [, a, mark, b, c, hours = 0, minutes = 0, seconds = 0, half, sign, ...zone] = parts;
  const [year, month, day] = +a > 99
    ? [a, b, c]
    : a >= "a" || b < "a" && order === "mdy"
    ? [c, a, b]
    : [c, b, a];
  // Without a whole year or a month's name, 1.2.10 and 12-05-10 are more likely to be codes.
  const mayBeShort = month >= "a" || mark === "/" || mark === "." && (a + b).length === 4;
  const fullYear = year.length === 2 && mayBeShort ? +year + (+year < 69 ? 2000 : 1900) : +year;
  const monthIndex = month < "a" ? +month - 1 : MONTHS.indexOf(` ${month.slice(0, 3)}`) / 4;
  const midnight = Date.UTC(fullYear, monthIndex, +day);
  const exists = fullYear > 999 && new Date(midnight).getUTCMonth() === monthIndex && +day < 32;
  if (!exists || +hours > 24 || mark === " " && month < "a") return NaN;
  const hour = half ? +hours % 12 + (half === "pm" ? 12 : 0) : +hours;
  const offset = sign ? +`${sign}1` * (+zone[0] * 60 + +(zone[1] ?? 0)) : 0;
  return midnight + (hour * 60 + +minutes - offset) * 60_000 + Math.round(+seconds * 1000);
}

/** "2026-01-31", or with `clock` "2026-01-31 09:30:00". */
export function formatDate(time: number, clock: boolean = time % DAY !== 0): string {
  const text: string | null = new Date(time).toJSON();
  return text?.slice(0, clock ? -5 : -14).replace("T", " ") ?? String(time);
}
