// The frame around every saved model. lib/README.md describes it; a change needs a new version.
import { internal } from "../../checks/internal.ts";
import type { Workings } from "../workings.ts";

export const FORMAT = "bayesboost-model";
export const VERSION = 2;

export interface Saveable {
  type: string;
  [internal]: Workings;
}

/** A model's own part of a file, without the classes and features. */
export function savedBody(model: Saveable): object {
  return { type: model.type, ...model[internal].saved() };
}

export function savedFile(model: Saveable): object {
  const { classes, features } = model[internal].schema;
  return { format: FORMAT, version: VERSION, classes, features, model: savedBody(model) };
}

/** A value as JSON will see it. */
export function asJson(value: unknown): unknown {
  return typeof value === "object" && value && "toJSON" in value &&
      typeof value.toJSON === "function"
    ? value.toJSON()
    : value;
}

/** Plain data that shares nothing with the model. */
export function saveModel(model: Saveable): object {
  function copy(given: unknown): unknown {
    const value = asJson(given);
    if (typeof value !== "object" || value === null) return value;
    if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
    if (Array.isArray(value)) return value.map(copy);
    const own: Record<string, unknown> = { ...value };
    for (const key in own) {
      if (own[key] === undefined) delete own[key];
      else own[key] = copy(own[key]);
    }
    return own;
  }
  return copy(savedFile(model)) as object;
}
