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
import { Bins } from "../../math/bins.ts";
import type { Loading } from "../saving/loading.ts";
import { Axis, cellCount } from "./axis.ts";
import { LogitBoostModel } from "./model.ts";

/** Rewrites the body of format version 1, unchecked, as that of version 2. */
export function upgradeLogitBoost(body: object, _classCount: number): object {
  return body;
}

export function loadLogitBoost(saved: unknown, { schema }: Loading): LogitBoostModel {
  const { classes, features } = schema;
  const form = v.strictObject({
    classWeights: classWeights(classes.length),
    axes: listOf(v.strictObject({ cuts: ascending(), groups: numbers(0, 64) }), features.length),
    tables: v.pipe(
      v.array(
        v.strictObject({
          features: v.array(whole(0, features.length - 1)),
          logs: numbers(-1e9, 1e9),
        }),
      ),
      v.minLength(features.length),
    ),
    history: v.array(v.strictObject({ tables: whole(1, 1e9), heldOutLoss: within(0, 1e9) })),
  });
  const body = read(form, saved, "model");
  const axes = body.axes.map(({ cuts, groups }, index) => {
    const { name, kind, categories } = features[index];
    const codeCount = kind === "number"
      ? cuts.length + 2
      : kind === "category" && categories.length + 1;
    expect(
      groups.length === codeCount && groups[0] === 0,
      `The axis of ${quote(name)} does not fit`,
    );
    return new Axis(kind === "number" ? new Bins([...cuts]) : undefined, new Int32Array(groups));
  });
  const terms = body.tables.map(({ features: own, logs }, index) => {
    const isInPlace = index < axes.length
      ? own.join() === `${index}`
      : own.length === 2 && own[0] !== own[1];
    const slotCount = isInPlace ? cellCount(own.map((feature) => axes[feature])) : NaN;
    expect(logs.length === classes.length * slotCount, `Table ${index + 1} does not fit`);
    return {
      features: own,
      table: new ClassMatrix(classes.length, slotCount, new Float64Array(logs)),
    };
  });
  return new LogitBoostModel(schema, body.classWeights, axes, terms, body.history);
}
