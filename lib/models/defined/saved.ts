// The saved form of a model from a reader's own learner.
import * as v from "valibot";
import { plainJson } from "../../checks/definitions.ts";
import { expect, read } from "../../checks/saved.ts";
import type { Loading } from "../saving/loading.ts";
import { DefinedLearner, DefinedModel } from "./model.ts";

export function loadDefined(saved: unknown, { schema, definition }: Loading): DefinedModel {
  const form = v.strictObject({ name: v.string(), parameters: v.unknown() });
  const { name, parameters } = read(form, saved, "model");
  const { features } = schema;
  expect(
    features.length > 0 && features.every(({ kind }) => kind !== "text"),
    "Its features do not fit",
  );
  const learner = definition(name, (given) => given instanceof DefinedLearner);
  return new DefinedModel(
    DefinedLearner.definitionOf(learner),
    schema,
    plainJson(name, parameters),
  );
}
