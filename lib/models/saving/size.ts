// Whatever fits must be small enough to save.
import { checkLimit, LIMITS } from "../../checks/limits.ts";
import type { Schema } from "../workings.ts";
import { asJson } from "./format.ts";

/** How many numbers a saved value holds, counting four characters of text as one. */
export function sizeOf(given: unknown): number {
  const value = asJson(given);
  if (typeof value === "string") return 1 + (value.length >> 2);
  if (typeof value !== "object" || value === null) return 1;
  if (ArrayBuffer.isView(value)) return (value as Float64Array).length;
  let size = 0;
  for (const item of Array.isArray(value) ? value : Object.values(value)) size += sizeOf(item);
  return size + 1;
}

export function checkSize(size: number): void {
  const remedy = "Ignore the columns with the most categories, or use fewer classes or rounds.";
  checkLimit("The model", size, "numbers", LIMITS.parameters, remedy);
}

/** Refuses, before any is made, tables with a number for each class and category. */
export function checkSchemaSize({ classes, features }: Schema): void {
  checkLimit("The target", classes.length, "classes", LIMITS.classes, "Group its values.");
  const codes = features.reduce((sum, { categories }) => sum + categories.length + 1, 0);
  checkSize(codes * classes.length);
}
