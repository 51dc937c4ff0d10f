// The shape of a saved model, for checking files. saved_format.ts has the same shape as types.
import * as v from "valibot";
import { LIMITS } from "../checks/limits.ts";
import { type SavedBody, type SavedModel, VERSION } from "./saved_format.ts";

const within = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(within(least, most), v.integer());

/** A model can hold millions of numbers, so a list of them is checked as one value. */
function numbers(least: number, most: number): v.GenericSchema<number[]> {
  const fits = (item: unknown): boolean =>
    typeof item === "number" && item >= least && item <= most;
  const message = `Expected a list of numbers from ${least} to ${most}`;
  return v.custom<number[]>((list) => Array.isArray(list) && list.every(fits), message);
}

const isValue = (item: unknown): boolean =>
  typeof item === "string" || typeof item === "boolean" || Number.isFinite(item);
const VALUES = v.custom<SavedModel["classes"]>(
  (list) =>
    Array.isArray(list) && list.every(isValue) && new Set(list.map(String)).size === list.length,
  "Expected a list of different strings, numbers or booleans",
);
const ASCENDING = v.pipe(
  numbers(-LIMITS.magnitude, LIMITS.magnitude),
  v.check(
    (list) => list.every((x, at) => at === 0 || x >= list[at - 1]),
    "Expected rising numbers",
  ),
);
const CLASS_WEIGHTS = v.pipe(
  numbers(0, 1e30),
  v.check((list) => list.some((weight) => weight > 0), "Expected a weight above 0"),
);
const LIKELIHOOD = v.strictObject({ name: v.string(), options: v.unknown() });

const BODY: v.GenericSchema<SavedBody> = v.variant("type", [
  v.strictObject({
    type: v.literal("naiveBayes"),
    options: v.strictObject({
      m: v.optional(v.number()),
      priors: v.optional(v.unknown()),
      numeric: v.optional(LIKELIHOOD),
      columns: v.array(v.strictTuple([v.string(), LIKELIHOOD])),
    }),
    classWeights: CLASS_WEIGHTS,
    tallies: v.array(
      v.strictObject({ likelihood: LIKELIHOOD, points: ASCENDING, sums: numbers(-1e250, 1e250) }),
    ),
  }),
  v.strictObject({
    type: v.literal("adaBoost"),
    stop: v.picklist(["rounds", "chance", "perfect", "collapse"]),
    roundsFitted: whole(1, LIMITS.rounds),
    members: v.pipe(
      v.array(v.strictObject({
        round: whole(1, LIMITS.rounds),
        error: within(0, 1),
        alpha: within(0, 1e12),
        model: v.lazy(() => BODY),
      })),
      v.nonEmpty(),
    ),
  }),
  v.strictObject({
    type: v.literal("logitBoost"),
    classWeights: CLASS_WEIGHTS,
    axes: v.array(v.strictObject({ cuts: ASCENDING, groups: numbers(0, 64) })),
    tables: v.array(v.strictObject({
      features: v.pipe(v.array(whole(0, LIMITS.columns)), v.minLength(1), v.maxLength(2)),
      logs: numbers(-1e9, 1e9),
    })),
    history: v.array(v.strictObject({ tables: whole(1, 1e9), heldOutLoss: within(0, 1e9) })),
  }),
]);

export const SAVED_MODEL: v.GenericSchema<SavedModel> = v.strictObject({
  format: v.string(),
  version: v.literal(VERSION),
  classes: v.pipe(VALUES, v.nonEmpty()),
  features: v.array(v.strictObject({
    name: v.string(),
    kind: v.picklist(["number", "count", "category", "text"]),
    categories: VALUES,
    customSplit: v.optional(v.boolean()),
  })),
  model: BODY,
});
