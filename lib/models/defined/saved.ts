// The saved form of a model from a reader's own learner.
import * as v from "valibot";
import { plainJson } from "../../checks/definitions.ts";
import { ANYTHING, expect, read, STRING } from "../../checks/saved.ts";
import type { Loading } from "../saving/loading.ts";

export function readDefined(
  saved: unknown,
  { schema }: Loading<unknown>,
): { name: string; parameters: unknown } {
  const form = v.strictObject({ name: STRING, parameters: ANYTHING });
  const { name, parameters } = read(form, saved, "model");
  const { features } = schema;
  expect(
    features.length > 0 && features.every(({ kind }) => kind !== "text"),
    "Its features do not fit",
  );
  return { name, parameters: plainJson(name, parameters) };
}
