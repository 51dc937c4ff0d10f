// An AdaBoost model's saved form.
import * as v from "valibot";
import { LIMITS } from "../../checks/limits.ts";
import { read, whole, within } from "../../checks/saved.ts";
import type { Loading } from "../saving/loading.ts";
import { AdaBoostModel, type Stop, STOP_REASONS } from "./model.ts";

export function loadAdaBoost(saved: unknown, { loadBody }: Loading): AdaBoostModel {
  const member = v.strictObject({
    round: whole(1, LIMITS.rounds),
    error: within(0, 1),
    alpha: within(0, 1e12),
    model: v.pipe(v.unknown(), v.transform(loadBody)),
  });
  const form = v.strictObject({
    stop: v.picklist(Object.keys(STOP_REASONS) as Stop[]),
    roundsFitted: whole(1, LIMITS.rounds),
    scale: within(0, 1e100),
    members: v.pipe(v.array(member), v.nonEmpty()),
  });
  const { members, scale, stop, roundsFitted } = read(form, saved, "model");
  return new AdaBoostModel(members, scale, stop, roundsFitted);
}
