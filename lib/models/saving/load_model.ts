import * as v from "valibot";
import { BayesBoostError, fail, quote, shorten } from "../../checks/errors.ts";
import { checkOptions, checkValue, either, FUNCTION, isRecord } from "../../checks/options.ts";
import { recordOf, rule, TEXT } from "../../checks/options.ts";
import { differentValues, expect, read } from "../../checks/saved.ts";
import { compareValues } from "../../data/column.ts";
import { loadFeature } from "../../data/saved_feature.ts";
import { checkColumnNames } from "../../data/source.ts";
import type { Splitter } from "../../data/split_words.ts";
import { Likelihood } from "../../likelihoods/likelihood.ts";
import { loadAdaBoost } from "../ada_boost/saved.ts";
import { loadDefined } from "../defined/saved.ts";
import { Learner } from "../learner.ts";
import { loadLogitBoost } from "../logit_boost/saved.ts";
import { loadNaiveBayes } from "../naive_bayes/saved.ts";
import { loadStump } from "../stump/saved.ts";
import type { AdaBoostModel } from "../ada_boost/model.ts";
import type { DefinedModel } from "../defined/model.ts";
import type { LogitBoostModel } from "../logit_boost/model.ts";
import type { NaiveBayesModel } from "../naive_bayes/model.ts";
import type { StumpModel } from "../stump/model.ts";
import { FORMAT, VERSION } from "./format.ts";
import type { Loader, Loading } from "./loading.ts";
import { upgraded } from "./upgrade.ts";

/** A line here lets a learner's models be loaded. */
const LOADERS: Record<string, Loader> = {
  adaBoost: loadAdaBoost,
  defined: loadDefined,
  logitBoost: loadLogitBoost,
  naiveBayes: loadNaiveBayes,
  stump: loadStump,
};

/** Test its `type` to reach what only one kind of model has. */
export type AnyModel =
  | NaiveBayesModel
  | AdaBoostModel
  | LogitBoostModel
  | StumpModel
  | DefinedModel;

export interface LoadOptions {
  /** The `split` that was given to `words`: one function, or one for each column by name. */
  split?: Splitter | Readonly<Record<string, Splitter>>;
  /** Your own likelihoods and learners that the model uses. */
  definitions?: readonly (Likelihood | Learner)[];
}

/** The file is sound, but needs code that was not handed over. */
class MissingCode extends BayesBoostError {
  constructor(need: string, option: string) {
    super(
      `The model ${need}, which is code and is not saved. Pass it: loadModel(json, { ${option} }).`,
    );
  }
}

function loadFile(saved: unknown, { split, definitions = [] }: LoadOptions): AnyModel {
  const form = v.strictObject({
    format: v.string(),
    version: v.literal(VERSION),
    classes: v.pipe(differentValues(), v.nonEmpty()),
    features: v.array(v.unknown()),
    model: v.unknown(),
  });
  const { classes, ...file } = read(form, saved, "");
  const isSorted = classes.every((label, at) => !at || compareValues(classes[at - 1], label) < 0);
  expect(isSorted, "Its classes are out of order");
  const features = file.features.map((feature) =>
    loadFeature(feature, (name) => {
      const own = typeof split === "object" ? new Map(Object.entries(split)).get(name) : split;
      if (!own) throw new MissingCode(`splits ${quote(name)} with your own function`, "split");
      return own;
    })
  );
  checkColumnNames(features.map(({ name }) => name), "Its list of features");

  const loading: Loading = {
    schema: { classes, features },
    loadBody(body) {
      const typed = v.object({ type: v.picklist(Object.keys(LOADERS)) });
      const { type } = read(typed, body, "model");
      const { type: _type, ...rest } = body as { type: string };
      return LOADERS[type](rest, loading);
    },
    definition(name, isKind) {
      for (const given of definitions) if (given.name === name && isKind(given)) return given;
      throw new MissingCode(`uses your own ${quote(name)}`, "definitions: [...]");
    },
  };
  return loading.loadBody(file.model) as AnyModel;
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

/** A model from the text that `JSON.stringify(model)` gave, or from that text parsed. */
export function loadModel(json: string | object, options: LoadOptions = {}): AnyModel {
  const demand = rule("the saved JSON, as text or parsed", (x) => TEXT.accepts(x) || isRecord(x));
  checkValue("loadModel", "the argument", json, demand);
  const checked = checkOptions("loadModel", options, {
    split: either(FUNCTION, recordOf(FUNCTION)),
    definitions: rule(
      "an array of what defineLikelihood and defineLearner gave",
      (list) =>
        Array.isArray(list) && list.every((x) => x instanceof Likelihood || x instanceof Learner),
    ),
  });
  if (typeof json === "string" && /^[^{\n]*\.json$/.test(json.slice(0, 500))) {
    fail("loadModel takes the file's text, not its path. Read the file first.");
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
  return unlessDamaged(() => loadFile(upgraded(parsed), checked));
}
