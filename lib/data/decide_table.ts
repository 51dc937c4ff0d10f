// Puts each of a table's columns to the deciding step, and gathers the problems into one message.
import { counted, fail, quote } from "../checks/errors.ts";
import { censuses, censusOf } from "./census.ts";
import type { Column } from "./column.ts";
import type { DateOrder } from "./dates.ts";
import { decide, type Decision, type Verdict } from "./decide.ts";
import { decideLabels } from "./labels.ts";
import type { DecimalMark } from "./numerals.ts";
import { columnsOf, type Table, tableOf } from "./table.ts";
import type { Objection } from "./typing.ts";

export interface DatasetOptions {
  /** The column to predict. */
  target: string;
  /** Columns that are no features, and are never looked at. */
  ignore?: readonly string[];
  /** Columns to take as numbers, even though they look like identifiers or codes. */
  numeric?: readonly string[];
  /** Columns to take as categories, whatever they look like. */
  categorical?: readonly string[];
  /** Columns of free text, to be split into words. */
  text?: readonly string[];
  /** A column, not a feature, whose rows are never split between training and testing. */
  group?: string;
  /** The decimal mark of a numeral like 1,234, where nothing in the table shows it. */
  decimal?: DecimalMark;
  /** Whether day or month comes first in 03/04/2026, where nothing in the table shows it. */
  dateOrder?: DateOrder;
}

const MOST_PROBLEMS = 20;

export function decideTable(
  whole: Table,
  options: DatasetOptions,
): { table: Table; decisions: Map<string, Decision> } {
  const { target, ignore = [], group, decimal, dateOrder } = options;
  const roles = new Map<string, "numeric" | "categorical" | "text">();
  for (const role of ["numeric", "categorical", "text"] as const) {
    for (const name of options[role] ?? []) {
      if ((roles.get(name) ?? role) !== role || name === target && role !== "categorical") {
        fail(`${quote(name)} is listed under ${role} and has another role too. Choose one.`);
      }
      roles.set(name, role);
    }
  }
  const unjudged = new Set(group === undefined ? ignore : [group, ...ignore]);
  columnsOf(whole, [target, ...unjudged, ...roles.keys()]);
  const judged = whole.columns.filter((name) => !unjudged.has(name));
  const context = { decimal, dateOrder, censuses: () => columnsOf(whole, judged).map(censusOf) };

  function judge(name: string, column: Column): Verdict | Objection {
    const role = roles.get(name);
    if (name !== target && unjudged.has(name)) {
      const kind = name === group ? "group" : "ignored";
      return { kind, column, why: name === group ? "named as the group" : "listed under ignore" };
    }
    const verdict = faultIn(column) ??
      (name === target
        ? decideLabels(column, role !== undefined, context)
        : decide(name, column, role, context, judged.length <= 2));
    return "kind" in verdict && faultIn(verdict.column) || verdict;
  }

  const problems: string[] = [];
  const decisions = new Map<string, Decision>();
  const columns = columnsOf(whole).map((given, at) => {
    const name = whole.columns[at];
    const verdict = judge(name, given);
    if ("problem" in verdict) {
      const { place, unit = censusOf(given).unit, problem } = verdict;
      const where = place ? `Column ${quote(name)}, ${unit} ${place}` : `The target ${quote(name)}`;
      problems.push(`${where} ${problem}.`);
      return given;
    }
    const { column, notice, ...decision } = verdict;
    decisions.set(name, { ...decision, notice: notice && `Column ${quote(name)} ${notice}.` });
    return column;
  });
  if (problems.length === 1) fail(problems[0]);
  if (problems.length > 1) {
    const heading = `${counted(problems.length, "column")} cannot be used as they are.`;
    fail([heading, ...problems.slice(0, MOST_PROBLEMS)].join("\n"));
  }
  return { table: tableOf(whole.columns, columns), decisions };
}

/** A chunk has its whole file's fault. */
function faultIn(column: Column): Objection | undefined {
  const { fault } = column;
  return censuses.get(column)?.fault ??
    (fault && { place: fault.row + 1, unit: "row", problem: fault.problem });
}
