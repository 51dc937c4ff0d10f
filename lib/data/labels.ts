import { counted, withCommas } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { type Census, censusOf, tidy } from "./census.ts";
import type { Column, Value } from "./column.ts";
import { asNumbers, ofCategories, type Verdict } from "./decide.ts";
import { asCategories, asWritten, mapCategories } from "./dictionary.ts";
import { isMissingWord } from "./numerals.ts";
import { isSameMeasure } from "./reading.ts";
import type { Context, Objection } from "./typing.ts";

/** The target's labels, which keep the types that they came in. */
export function decideLabels(
  column: Column,
  isListed: boolean,
  context: Context,
): Verdict | Objection {
  const census = censusOf(column);
  const read = asNumbers(column, context);
  const isNumeric = read && "kind" in read;
  if (isNumeric && !isListed && looksContinuous(census)) {
    const problem = `looks continuous: it has ${counted(census.distinct, "different number")}. ` +
      "Group them into classes or, if each is a class, list the target under categorical";
    return { problem };
  }
  if (census.distinct > LIMITS.classes) {
    const problem = `has ${counted(census.distinct, "class", "classes")}, past the limit of ` +
      `${withCommas(LIMITS.classes)}. Is it the right target? If so, group its values`;
    return { problem };
  }
  const why = "named as the target";
  if (column.kind === "number" && isSameMeasure(column.reading ?? {}, {})) {
    return { kind: "target", column: { ...column, coded: asCategories(column) }, why };
  }
  const labelOf = (value: Value): Value | null =>
    isNumeric && isMissingWord(String(value).trim()) ? null : tidy(value);
  const written = asWritten(column);
  if (!isListed && !isNumeric) {
    const verdict = ofCategories(written, census, true);
    return "problem" in verdict ? verdict : { ...verdict, kind: "target", why };
  }
  const labels = written.declared ? written : mapCategories(written, labelOf);
  return { kind: "target", column: { ...labels, declared: isListed }, why };
}

function looksContinuous({ distinct, rows, hasFractions, samples }: Census): boolean {
  const seldomRepeats = distinct > rows / 2;
  if (hasFractions) return distinct > 10 || (distinct > 2 && seldomRepeats);
  const hasLoner = [...samples.number.seen.values()].some(({ rows }) => rows === 1);
  return (distinct > 10 && seldomRepeats) || (distinct > 30 && hasLoner);
}
