import type { Model } from "../model.ts";
import type { Schema } from "../workings.ts";

/** What a learner's saved form is given, to make its model again. */
export interface Loading {
  schema: Schema;
  /** Loads a model inside this one. */
  loadBody(saved: unknown): Model;
  /** The reader's own likelihood or learner of that name. */
  definition<Kind>(name: string, isKind: (given: unknown) => given is Kind): Kind;
}

export type Loader = (saved: unknown, loading: Loading) => Model;
