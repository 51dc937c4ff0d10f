// The first half of deciding what a column is: whether its cells are numbers, amounts or dates.
import { counted, quote } from "../checks/errors.ts";
import { type Census, censuses, censusOf, type Form } from "./census.ts";
import { type Column, findExtreme, type NumberColumn } from "./column.ts";
import type { DateOrder } from "./dates.ts";
import { asWritten, decodeNumbers } from "./dictionary.ts";
import type { DecimalMark } from "./numerals.ts";
import { type Reading, readNumber, singular } from "./reading.ts";
import type { Sighting } from "./sample.ts";
import { columnsOf, type Source, Table, tableOf } from "./table.ts";

/** What settles cells that can be read in two ways: the user's word, or else the other columns. */
export interface Context {
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  censuses(): Census[];
}

/** Why a column cannot be used as it is. `problem` completes the sentence "The cell …". */
export interface Objection {
  /** None for an objection to the target as a whole. */
  place?: number;
  /** What `place` counts, if not what the census does. */
  unit?: string;
  problem: string;
}

type Seen = Form & Sighting;

/** Up to this many whole numbers among words are a list of choices, like 2, 3, 4, 5more. */
const LONGEST_LIST = 10;

function objection({ value, place }: Sighting, problem: string): Objection {
  return { place, problem: `holds ${quote(value)}, ${problem}` };
}

/** The forms of whichever a column has more of, numbers or dates, commonest first; and the rest. */
function formsOf({ forms, samples }: Census): [measured: Seen[], strays: Seen[]] {
  const kind = samples.date.rows > samples.number.rows ? "date" : "number";
  const all = [...forms.values()].sort((a, b) => b.rows - a.rows || a.place - b.place);
  return [all.filter((form) => form.kind === kind), all.filter((form) => form.kind !== kind)];
}

/**
 * How the column's cells are read as numbers, an objection, or nothing if they are words. With
 * `isForced` they are numbers by the user's word, and the reading is the best that there is.
 */
export function findReading(
  census: Census,
  context: Context,
  isForced: boolean = false,
): Reading | Objection | undefined {
  const [measured, strays] = formsOf(census);
  if (measured.length === 0) return isForced ? { flag: true } : undefined;
  const { kind } = measured[0];
  const sized = measured.filter(({ trait }) => trait !== "zero");
  const usual = sized.find(({ unit }) => unit || !isForced) ?? measured[0];
  const otherUnit = sized.find(({ unit }) => singular(unit) !== singular(usual.unit));
  const [styled, ...others] = measured.filter(({ style }) => style);
  const otherStyle = others.find(({ style }) => style !== styled.style);

  if (!isForced && (strays.length > 0 || otherUnit || otherStyle)) {
    if (!looksMeasured(census, measured, strays)) return;
    if (strays.length > 0) {
      const among = counted(census.samples[kind].distinct, `different ${kind}`);
      const first = strays.reduce((a, b) => a.place < b.place ? a : b);
      const remedy = "Correct it, make it a missing value (readTable has the option missing)";
      return objection(first, `which is not a ${kind}, among ${among}. ${remedy}`);
    }
    const [odd, like] = otherUnit ? [otherUnit, usual] : [otherStyle!, styled];
    const what = otherUnit ? "unit" : kind === "date" ? "order of day and month" : "decimal mark";
    return objection(odd, `but another cell holds ${quote(like.value)}. Write them in one ${what}`);
  }

  const doubtful = measured.find(({ doubt }) => doubt);
  const given = kind === "date" ? context.dateOrder : context.decimal;
  const style = styled?.style ?? given ?? (doubtful && settle(doubtful, census, context));
  if (doubtful && !style) {
    return objection(
      doubtful,
      kind === "date"
        ? 'and nothing shows whether day or month comes first. Pass dateOrder: "dmy" or "mdy"'
        : 'whose mark could be decimal or separate thousands. Pass decimal: "." or ","',
    );
  }
  const has = (trait: Form["trait"]): boolean => measured.some((form) => form.trait === trait);
  if (kind === "date") {
    const date = (styled || doubtful ? style : given) as DateOrder | undefined;
    return { date: date ?? "ymd", ...(has("clock") && { clock: true }) };
  }
  const isMarked = has("comma") || (styled || doubtful) && style === ",";
  return {
    ...(usual.unit && { unit: usual.unit }),
    ...(isMarked && { decimal: style as DecimalMark }),
  };
}

/** The style of a cell like 1,234 or 03/04/2026, where its own column does not show it. */
function settle({ kind, unit = "", doubt }: Form, own: Census, context: Context): Form["style"] {
  const styles = new Set(
    context.censuses().flatMap((census) => {
      const [measured, strays] = formsOf(census);
      const isWitness = strays.length === 0 && measured[0]?.kind === kind;
      return isWitness ? measured.flatMap(({ style }) => style ?? []) : [];
    }),
  );
  if (styles.size === 1) return [...styles][0];
  if (/^[$£¥￥]$/.test(unit) && doubt === ",") return ".";
  return doubt === "." && !own.suspectsComma && unit !== "€" ? "." : undefined;
}

/** Whether cells that do not all agree are measurements with slips, rather than categories. */
function looksMeasured(census: Census, measured: Seen[], strays: Seen[]): boolean {
  const { samples, rows, distinct, hasFractions } = census;
  const own = samples[measured[0].kind];
  const [count, strayCount] = [own.distinct, distinct - own.distinct];
  const isFine = hasFractions || measured[0].kind === "date";
  // A table too short to have many different numbers gives itself away by seldom repeating one.
  const isShortTable = rows <= 2 * count && strayCount <= 1 &&
    !/^[<>≤≥]|^\d+\s*(\+|\p{L}{3})/u.test(String(strays[0]?.value));
  if (count <= (isFine ? 2 : isShortTable ? 4 : LONGEST_LIST)) return false;
  if (new Set(measured.map(({ unit }) => unit)).size > LONGEST_LIST) return false;
  if (strays.length === 0) return true;
  // Ticket numbers and postcodes mix digits with other codes.
  const areCodes = strays.some(({ trait }) => trait === "code") ||
    strayCount > Math.max(LONGEST_LIST, count / 10);
  const isShortList = count <= LONGEST_LIST && own.rows > 4 * count;
  const isMostlyWords = own.rows < rows / 2 && strayCount > Math.min(LONGEST_LIST, count / 10);
  return !(areCodes && !isFine) && !isShortList && !isMostlyWords;
}

/** The column as numbers, with NaN for any cell that the reading does not fit. */
export function withReading(column: Column, reading: Reading): NumberColumn {
  if (column.kind === "number") return { ...column, reading };
  const numbers = column.categories.map((value) =>
    typeof value === "number" ? value : readNumber(String(value).trim(), reading)
  );
  const values = decodeNumbers(column.codes, numbers);
  const fault = column.fault ?? findExtreme(values);
  return { kind: "number", values, reading, fault, written: () => column };
}

/** The column as numbers if there is no doubt that it is, or else as written. It never fails. */
export function typed(column: Column, context: Context): Column {
  if (column.kind === "number" ? !censuses.has(column) : column.declared) return column;
  const census = censusOf(column);
  const reading = findReading(census, context);
  const result = !reading || "problem" in reading
    ? asWritten(column)
    : withReading(column, reading);
  censuses.set(result, census);
  return result;
}

/** Any source as `readTable` would give it, with its numerals, amounts and dates as numbers. */
export function typedTable(source: Source): Table {
  const table = Table.from(source);
  const columns = columnsOf(table);
  const context = { censuses: () => columns.map(censusOf) };
  return tableOf(table.columns, columns.map((column) => typed(column, context)));
}
