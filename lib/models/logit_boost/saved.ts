// A logitBoost model's saved form.
import * as v from "valibot";
import { quote } from "../../checks/errors.ts";
import {
  ascending,
  classWeights,
  expect,
  listOf,
  numbers,
  read,
  whole,
  within,
} from "../../checks/saved.ts";
import { ClassMatrix } from "../../engine/class_matrix.ts";
import type { Loading } from "../saving/loading.ts";
import { Axis, cellCount, valueCount } from "./axis.ts";
import type { Parts } from "./scoring.ts";

/** Format version 1 had the same body, without text or cells for missing values. */
export function readLogitBoost(saved: unknown, { schema }: Loading<unknown>): Parts {
  const { classes, features } = schema;
  const form = v.strictObject({
    classWeights: classWeights(classes.length),
    axes: listOf(v.strictObject({ cuts: ascending(), groups: numbers(0, 64) }), features.length),
    tables: v.array(
      v.strictObject({
        features: v.array(whole(0, features.length - 1)),
        logs: numbers(-1e9, 1e9),
      }),
    ),
    history: v.array(v.strictObject({ tables: whole(1, 1e9), heldOutLoss: within(0, 1e9) })),
  });
  const { tables, ...body } = read(form, saved, "model");
  expect(tables.length >= features.length, "A table is missing");
  const axes = body.axes.map(({ cuts, groups }, index) => {
    const feature = features[index];
    const { name, kind, missingCode } = feature;
    // A category's feature says whether missing values have a code. For the others, the axis does.
    const missingCodes = kind === "category" ? [missingCode ? 1 : 0] : [0, 1];
    expect(
      ["number", "category", "text"].includes(kind) && groups[0] === 0 &&
        missingCodes.includes(groups.length - 1 - valueCount(feature, cuts)),
      `The axis of ${quote(name)} does not fit`,
    );
    return new Axis(feature, cuts, new Int32Array(groups));
  });
  const terms = tables.map(({ features: own, logs }, index) => {
    const isInPlace = index < axes.length
      ? own.join() === `${index}`
      : own.length === 2 && own[0] !== own[1] && own.every((at) => features[at].kind !== "text");
    const slotCount = isInPlace ? cellCount(own.map((feature) => axes[feature])) : NaN;
    expect(logs.length === classes.length * slotCount, `Table ${index + 1} does not fit`);
    return {
      features: own,
      table: new ClassMatrix(classes.length, slotCount, new Float64Array(logs)),
    };
  });
  return { ...body, schema, axes, terms };
}
