// A stump's saved form.
import * as v from "valibot";
import { expect, read, whole, within } from "../../checks/saved.ts";
import { savedCounts } from "../../likelihoods/counts.ts";
import { total } from "../../math/arrays.ts";
import type { Loading } from "../saving/loading.ts";
import { BRANCH_COUNT, type Split } from "./split.ts";

export function readStump(saved: unknown, { schema }: Loading<unknown>): Split {
  const { classes, features } = schema;
  const form = v.strictObject({
    feature: whole(0, features.length - 1),
    at: within(-Number.MAX_VALUE, Number.MAX_VALUE),
    counts: savedCounts({ classCount: classes.length, feature: features[0] }, BRANCH_COUNT),
  });
  const { feature, at, counts } = read(form, saved, "model");
  const isSplittable = ["number", "category"].includes(features[feature].kind);
  expect(isSplittable && total(counts.sums) > 0, "Its split does not fit");
  return { feature, at, counts };
}
