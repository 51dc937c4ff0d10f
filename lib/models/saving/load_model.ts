import { positionOf, quote } from "../../checks/errors.ts";
import { checkOptions, rule } from "../../checks/options.ts";
import * as builtIn from "../../likelihoods/built_in.ts";
import { Likelihood } from "../../likelihoods/likelihood.ts";
import { AdaBoostModel } from "../ada_boost/model.ts";
import { readAdaBoost } from "../ada_boost/saved.ts";
import { DefinedLearner, DefinedModel } from "../defined/model.ts";
import { readDefined } from "../defined/saved.ts";
import { Learner } from "../learner.ts";
import { LogitBoostModel } from "../logit_boost/model.ts";
import { readLogitBoost } from "../logit_boost/saved.ts";
import { recipeFor } from "../naive_bayes/learner.ts";
import { NaiveBayesModel } from "../naive_bayes/model.ts";
import { readNaiveBayes } from "../naive_bayes/saved.ts";
import { StumpModel } from "../stump/model.ts";
import { readStump } from "../stump/saved.ts";
import { type Code, type Loaders, loadFile, MissingCode, SPLIT } from "./loading.ts";

/** Test its `type` to reach what only one kind of model has. */
export type AnyModel =
  | NaiveBayesModel
  | AdaBoostModel
  | LogitBoostModel
  | StumpModel
  | DefinedModel;

export interface LoadOptions extends Pick<Code, "split"> {
  /** Your own likelihoods and learners that the model uses. */
  definitions?: readonly (Likelihood | Learner)[];
}

/** A model from the text that `JSON.stringify(model)` gave, or from that text parsed. */
export function loadModel(json: string | object, options: LoadOptions = {}): AnyModel {
  const { split, definitions = [] } = checkOptions("loadModel", options, {
    split: SPLIT,
    definitions: rule(
      "an array of what defineLikelihood and defineLearner gave",
      (list) =>
        Array.isArray(list) && list.every((x) => x instanceof Likelihood || x instanceof Learner),
    ),
  });
  function named<Own extends { name: string }>(name: string, among: Own[]): Own {
    for (const own of among) if (own.name === name) return own;
    throw new MissingCode(
      `uses your own ${quote(name)}`,
      "Pass it: loadModel(json, { definitions: [...] })",
    );
  }

  // A line here lets a learner's models be loaded.
  const loaders: Loaders<AnyModel> = {
    adaBoost: (saved, loading) => new AdaBoostModel(readAdaBoost(saved, loading)),
    logitBoost: (saved, loading) => new LogitBoostModel(readLogitBoost(saved, loading)),
    stump: (saved, loading) => new StumpModel(loading.schema, readStump(saved, loading)),
    naiveBayes(saved, loading) {
      const { options, counts } = readNaiveBayes(saved, loading);
      return new NaiveBayesModel(recipeFor(options), counts);
    },
    defined(saved, loading) {
      const { name, parameters } = readDefined(saved, loading);
      const learner = named(name, definitions.filter((own) => own instanceof DefinedLearner));
      return new DefinedModel(DefinedLearner.definitionOf(learner), loading.schema, parameters);
    },
  };
  const likelihoods = definitions.filter((own) => own instanceof Likelihood);
  const likelihood: Code["likelihood"] = (name, given) =>
    given
      ? Object.values(builtIn)[positionOf(name, Object.keys(builtIn), "likelihood")](given)
      : named(name, likelihoods.filter(({ options }) => !options));
  return loadFile("loadModel", json, loaders, { split, likelihood })[0];
}
