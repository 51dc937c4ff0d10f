// Checks for the values that a notebook sets in code, so that a slip stops the cell that holds it.
import type { Dataset } from "bayesboost";
import { fail, positionOf, quote, suggest } from "../../lib/checks/errors.ts";
import { numberFrom, type Rule, rule, wholeNumber } from "../../lib/checks/options.ts";

function checkEach(knobs: Record<string, unknown>, { accepts, expected }: Rule): void {
  for (const [name, value] of Object.entries(knobs)) {
    if (!accepts(value)) fail(`${name} must be ${expected}, but is ${quote(value)}.`);
  }
}

export function checkShares(knobs: Record<string, unknown>): void {
  const isShare = (value: unknown): boolean => typeof value === "number" && value > 0 && value < 1;
  checkEach(knobs, rule("a share above 0 and below 1 (5% is written 0.05)", isShare));
}

export function checkNumbers(knobs: Record<string, unknown>, least: number, most: number): void {
  checkEach(knobs, numberFrom(least, most));
}

export function checkCounts(knobs: Record<string, unknown>, least: number, most: number): void {
  checkEach(knobs, wholeNumber(least, most));
}

/** A model passes over a category that it has not seen, so a misspelt one would go unnoticed. */
export function checkRow(row: Record<string, unknown>, data: Dataset): void {
  for (const name of Object.keys(row)) positionOf(name, data.features, "feature");
  for (const name of data.features) {
    const known = [...new Set(Array.from(data.table.column(name), String))];
    if (known.includes(row[name] as string)) continue;
    const hint = suggest(String(row[name]), known);
    fail(`${name} is ${quote(row[name])}, which is not among its values. ${hint}`);
  }
}
