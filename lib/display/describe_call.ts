import { Displayable } from "./displayable.ts";

/** How a likelihood or learner would be written in code. */
export function describeCall(name: string, options: object, ...leading: unknown[]): string {
  const describe = (value: unknown): string => {
    if (typeof value === "function") return "a function";
    if (value instanceof Displayable) return value.toString();
    if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
    const entries = Object.entries(value!).map(([key, entry]) => `${key}: ${describe(entry)}`);
    return `{ ${entries.join(", ")} }`;
  };
  const given = Object.keys(options).length > 0 ? [...leading, options] : leading;
  return `${name}(${given.map(describe).join(", ")})`;
}
