// An AdaBoost model's saved form.
import * as v from "valibot";
import { LIMITS } from "../../checks/limits.ts";
import { also, among, ANYTHING, read, whole, within } from "../../checks/saved.ts";
import type { Loading } from "../saving/loading.ts";
import type { Voted } from "./vote.ts";

export function readAdaBoost<Base>(saved: unknown, { loadBody }: Loading<Base>): Voted<Base> {
  const member = v.strictObject({
    round: whole(1, LIMITS.rounds),
    error: within(0, 1),
    alpha: within(0, 1e12),
    model: v.pipe(ANYTHING, v.transform(loadBody)),
  });
  const form = v.strictObject({
    stop: among("rounds", "chance", "perfect", "collapse"),
    roundsFitted: whole(1, LIMITS.rounds),
    scale: within(0, 1e100),
    members: also(v.array(member), "a member", ({ length }) => length > 0),
  });
  return read(form, saved, "model");
}
