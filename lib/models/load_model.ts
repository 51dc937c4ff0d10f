import * as v from "valibot";
import { BayesBoostError, fail, positionOf, quote, shorten } from "../checks/errors.ts";
import {
  checkOptions,
  checkValue,
  either,
  FUNCTION,
  isRecord,
  recordOf,
  rule,
  TEXT,
} from "../checks/options.ts";
import { compareValues } from "../data/column.ts";
import { CategoryFeature, type Feature, NumberFeature } from "../data/features.ts";
import { checkColumnNames } from "../data/source.ts";
import type { Splitter } from "../data/split_words.ts";
import { TextFeature } from "../data/text_feature.ts";
import { binned } from "../likelihoods/binned.ts";
import { categorical } from "../likelihoods/categorical.ts";
import { gaussian } from "../likelihoods/gaussian.ts";
import { kernel } from "../likelihoods/kernel.ts";
import type { Likelihood } from "../likelihoods/likelihood.ts";
import { poisson } from "../likelihoods/poisson.ts";
import { Tally } from "../likelihoods/tally.ts";
import { words } from "../likelihoods/words.ts";
import { Bins } from "../math/bins.ts";
import { AdaBoostModel } from "./ada_boost_model.ts";
import { Axis, cellCount } from "./logit_boost/axis.ts";
import { LogitBoostModel } from "./logit_boost/model.ts";
import { checkModelSize, type Schema } from "./model.ts";
import { naiveBayes } from "./naive_bayes.ts";
import { NaiveBayesModel } from "./naive_bayes_model.ts";
import type { Priors } from "./priors.ts";
import * as saved from "./saved_format.ts";
import { SAVED_MODEL } from "./saved_schema.ts";

export type AnyModel = NaiveBayesModel | AdaBoostModel | LogitBoostModel;

export interface LoadOptions {
  /** The `split` that was given to `words`: one function, or one for each column by name. */
  split?: Splitter | Readonly<Record<string, Splitter>>;
}

const LIKELIHOODS = { binned, categorical, gaussian, kernel, poisson, words };

function expect(isSound: boolean, problem: string): void {
  if (!isSound) fail(`${problem}.`);
}

function loadLikelihood({ name, options }: saved.SavedLikelihood, feature?: Feature): Likelihood {
  positionOf(name, Object.keys(LIKELIHOODS), "likelihood");
  expect(isRecord(options), `The options of ${name} are not an object`);
  const split = feature instanceof TextFeature ? feature.split : undefined;
  return LIKELIHOODS[name as "words"]({ ...options as object, split });
}

function loadNaiveBayes(body: saved.SavedNaiveBayes, schema: Schema): NaiveBayesModel {
  const { classes, features } = schema;
  expect(body.tallies.length === features.length, "Its tallies do not match its features");
  const tallied = body.tallies.map(({ points, sums, ...rest }, index) => {
    const feature = features[index];
    const likelihood = loadLikelihood(rest.likelihood, feature);
    const slotCount = likelihood.slotCount(feature, points);
    const tally = new Tally(classes.length, slotCount, points, new Float64Array(sums));
    const fits = likelihood.reads === feature.kind && sums.length === classes.length * slotCount;
    expect(fits && likelihood.isSound(tally), `The tally of ${quote(feature.name)} does not fit`);
    return { likelihood, tally };
  });
  const { m, priors, numeric, columns } = body.options;
  const featureNamed = new Map(features.map((feature) => [feature.name, feature]));
  const learner = naiveBayes({
    m,
    priors: priors as Priors,
    numeric: numeric && loadLikelihood(numeric),
    columns: Object.fromEntries(
      columns.map(([name, chosen]) => [name, loadLikelihood(chosen, featureNamed.get(name))]),
    ),
  });
  return new NaiveBayesModel(learner, schema, new Float64Array(body.classWeights), tallied);
}

function loadLogitBoost(body: saved.SavedLogitBoost, schema: Schema): LogitBoostModel {
  const { classes, features } = schema;
  const hasAll = body.axes.length === features.length && body.tables.length >= features.length;
  expect(hasAll, "Its tables do not match its features");
  const axes = body.axes.map(({ cuts, groups }, index) => {
    const { name, kind, categories } = features[index];
    const codeCount = kind === "number"
      ? cuts.length + 2
      : kind === "category" && categories.length + 1;
    expect(
      groups.length === codeCount && groups[0] === 0,
      `The axis of ${quote(name)} does not fit`,
    );
    return new Axis(kind === "number" ? new Bins(cuts) : undefined, new Int32Array(groups));
  });
  const terms = body.tables.map(({ features: read, logs }, index) => {
    const isInPlace = index < axes.length
      ? read.join() === `${index}`
      : read.length === 2 && read[0] !== read[1] && read.every((feature) => feature < axes.length);
    const slotCount = isInPlace ? cellCount(read.map((feature) => axes[feature])) : NaN;
    expect(logs.length === classes.length * slotCount, `Table ${index + 1} does not fit`);
    return {
      features: read,
      table: new Tally(classes.length, slotCount, [], new Float64Array(logs)),
    };
  });
  return new LogitBoostModel(
    schema,
    new Float64Array(body.classWeights),
    axes,
    terms,
    body.history,
  );
}

function loadBody(body: saved.SavedBody, schema: Schema): AnyModel {
  if (body.type === "adaBoost") {
    const members = body.members.map((member) => ({
      ...member,
      model: loadBody(member.model, schema),
    }));
    return new AdaBoostModel(members, body.stop, body.roundsFitted);
  }
  expect(
    body.classWeights.length === schema.classes.length,
    "Its weights do not match its classes",
  );
  return body.type === "naiveBayes" ? loadNaiveBayes(body, schema) : loadLogitBoost(body, schema);
}

function loadSchema(
  { classes, features }: saved.SavedModel,
  splitOf: (name: string) => Splitter | undefined,
): Schema {
  expect(
    classes.every((label, at) => at === 0 || compareValues(classes[at - 1], label) < 0),
    "Its classes are out of order",
  );
  checkColumnNames(features.map(({ name }) => name), "Its list of features");
  const schema = {
    classes,
    features: features.map(({ name, kind, categories, customSplit }) => {
      if (kind === "category") return new CategoryFeature(name, categories);
      if (kind === "text") {
        return new TextFeature(name, categories, customSplit ? splitOf(name) : undefined);
      }
      return new NumberFeature(name, kind);
    }),
  };
  checkModelSize(schema);
  return schema;
}

/** Runs `load`, and reports any fault that it finds as damage to the file. */
function unlessDamaged<Result>(load: () => Result): Result {
  try {
    return load();
  } catch (error) {
    // A RangeError here is a file nested too deeply to walk.
    const isDamage = [BayesBoostError, SyntaxError, RangeError].some((kind) =>
      error instanceof kind
    );
    if (!isDamage) throw error;
    const cause = shorten((error as Error).message, 300).replace(/\.?$/, ".");
    fail(`The saved model is damaged or cut short. ${cause} Save it again, or restore a copy.`);
  }
}

/** A model from the string that `JSON.stringify(model)` gave. */
export function loadModel(json: string, options: LoadOptions = {}): AnyModel {
  checkValue("loadModel", "the argument", json, rule("the saved JSON text", TEXT.accepts));
  const { split } = checkOptions("loadModel", options, {
    split: either(FUNCTION, recordOf(FUNCTION)),
  });
  if (/^[^{\n]*\.json$/.test(json.slice(0, 500))) {
    fail("loadModel takes the file's text, not its path: pass await Deno.readTextFile(path).");
  }
  const parsed = unlessDamaged(() => JSON.parse(json.trimStart()));
  if (parsed?.format !== saved.FORMAT) {
    fail("This is not a BayesBoost model. Pass the text that JSON.stringify(model) gave.");
  }
  if (typeof parsed.version === "number" && parsed.version > saved.VERSION) {
    fail(
      `The model was saved in format version ${parsed.version}, which is newer than this ` +
        `BayesBoost's version ${saved.VERSION}. Upgrade BayesBoost to load it.`,
    );
  }
  const file = unlessDamaged(() => {
    const { issues, output } = v.safeParse(SAVED_MODEL, parsed, { abortEarly: true });
    if (issues) fail(`At ${v.getDotPath(issues[0])}: ${issues[0].message}`);
    return output as saved.SavedModel;
  });
  const splitOf = (name: string): Splitter | undefined =>
    typeof split === "object" ? new Map(Object.entries(split)).get(name) : split;
  for (const { name, customSplit } of file.features) {
    if (!customSplit || splitOf(name)) continue;
    fail(
      `The model splits ${
        quote(name)
      } with your own function. Pass it: loadModel(json, { split }).`,
    );
  }
  return unlessDamaged(() => loadBody(file.model, loadSchema(file, splitOf)));
}
