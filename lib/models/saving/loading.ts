// Opens a saved file, and hands its model's own part to the loader for that type.
import * as v from "valibot";
import { BayesBoostError, fail, quote, shorten } from "../../checks/errors.ts";
import {
  checkValue,
  either,
  FUNCTION,
  isRecord,
  recordOf,
  type Rule,
  rule,
  TEXT,
} from "../../checks/options.ts";
import { among, ANYTHING, differentValues, expect, read } from "../../checks/saved.ts";
import { compareValues } from "../../data/column.ts";
import { loadFeature } from "../../data/saved_feature.ts";
import type { Splitter } from "../../data/split_words.ts";
import type { Likelihood } from "../../likelihoods/likelihood.ts";
import type { Schema } from "../workings.ts";
import { FORMAT, VERSION } from "./format.ts";
import { upgraded } from "./upgrade.ts";

/** What a saved model needs that is code, and so is not in the file. */
export interface Code {
  /** The `split` that was given to `words`: one function, or one for each column by name. */
  split?: Splitter | Readonly<Record<string, Splitter>>;
  /** A reader's own likelihood has no options. */
  likelihood(name: string, options: object | undefined): Likelihood;
}

export const SPLIT: Rule = either(FUNCTION, recordOf(FUNCTION));

/** What a learner's saved form is given, to read its model again. */
export interface Loading<Loaded> extends Code {
  schema: Schema;
  /** Loads a model inside this one. */
  loadBody(saved: unknown): Loaded;
}

/** By the type of model. */
export type Loaders<Loaded> = Record<string, (saved: unknown, loading: Loading<Loaded>) => Loaded>;

/** The file is sound, but needs code that was not handed over. */
export class MissingCode extends BayesBoostError {
  constructor(need: string, remedy: string) {
    super(`The model ${need}, which is code and is not saved. ${remedy}.`);
  }
}

function loadUpgraded<Loaded>(
  saved: unknown,
  loaders: Loaders<Loaded>,
  code: Code,
): [Loaded, Schema] {
  const form = v.strictObject({
    format: ANYTHING,
    version: among(VERSION),
    classes: differentValues(),
    features: v.array(ANYTHING),
    model: ANYTHING,
  });
  const { classes, ...file } = read(form, saved, "");
  const isSorted = classes.every((label, at) => !at || compareValues(classes[at - 1], label) < 0);
  expect(isSorted && classes.length > 0, "Its classes are missing or out of order");
  const { split } = code;
  const features = file.features.map((feature) =>
    loadFeature(feature, (name) => {
      const own = typeof split === "object" ? new Map(Object.entries(split)).get(name) : split;
      if (own) return own;
      throw new MissingCode(`splits ${quote(name)} with your own function`, "Pass it as { split }");
    })
  );
  expect(
    new Set(features.map(({ name }) => name)).size === features.length,
    "It has a feature twice",
  );

  const schema = { classes, features };
  function loadBody(body: unknown): Loaded {
    const { type, ...rest } = Object(body);
    const load = loaders[read(among(...Object.keys(loaders)), type, "model.type")];
    return load(rest, { ...code, schema, loadBody });
  }
  return [loadBody(file.model), schema];
}

/** Runs `load`, and reports any fault that it finds as damage to the file. */
function unlessDamaged<Result>(load: () => Result): Result {
  try {
    return load();
  } catch (error) {
    // A RangeError here is a file nested too deeply to walk.
    const isDamage = [BayesBoostError, SyntaxError, RangeError].some((k) => error instanceof k);
    if (!isDamage || error instanceof MissingCode) throw error;
    const cause = shorten((error as Error).message, 300).replace(/\.?$/, ".");
    fail(`The saved model is damaged or cut short. ${cause} Save it again, or restore a copy.`);
  }
}

export function loadFile<Loaded>(
  action: string,
  json: string | object,
  loaders: Loaders<Loaded>,
  code: Code,
): [Loaded, Schema] {
  const demand = rule("the saved JSON, as text or parsed", (x) => TEXT.accepts(x) || isRecord(x));
  checkValue(action, "the argument", json, demand);
  if (typeof json === "string" && /^[^{\n]*\.json$/.test(json.slice(0, 500))) {
    fail(`${action} takes the file's text, not its path. Read the file first.`);
  }
  const parsed = typeof json === "string"
    ? unlessDamaged(() => JSON.parse(json.trimStart()))
    : json;
  if (parsed?.format !== FORMAT) {
    fail("This is not a BayesBoost model. Pass the text that JSON.stringify(model) gave.");
  }
  if (typeof parsed.version === "number" && parsed.version > VERSION) {
    fail(
      `The model was saved in format version ${parsed.version}, which is newer than this ` +
        `BayesBoost's version ${VERSION}. Upgrade BayesBoost to load it.`,
    );
  }
  return unlessDamaged(() => loadUpgraded(upgraded(parsed), loaders, code));
}
