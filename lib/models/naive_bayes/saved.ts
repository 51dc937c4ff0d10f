// A naive Bayes model's saved form. Each likelihood has its own form for its tally.
import * as v from "valibot";
import { positionOf, quote } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { checkValue, isRecord } from "../../checks/options.ts";
import { classWeights, expect, listOf, read } from "../../checks/saved.ts";
import type { Feature } from "../../data/features.ts";
import { TextFeature } from "../../data/text_feature.ts";
import * as builtIn from "../../likelihoods/built_in.ts";
import { Likelihood } from "../../likelihoods/likelihood.ts";
import { PRIORS, type Priors } from "../priors.ts";
import type { Loading } from "../saving/loading.ts";
import { recipeFor } from "./learner.ts";
import { NaiveBayesModel } from "./model.ts";

function isDefined(given: unknown): given is Likelihood {
  return given instanceof Likelihood && !given.options;
}

export function loadNaiveBayes(saved: unknown, loading: Loading): NaiveBayesModel {
  const { classes, features } = loading.schema;
  const named = v.strictObject({
    name: v.string(),
    options: v.optional(v.custom<object>(isRecord)),
  });
  const form = v.strictObject({
    options: v.strictObject({
      m: v.optional(v.number()),
      priors: v.optional(v.unknown()),
      numeric: v.optional(named),
      columns: v.array(v.strictTuple([v.string(), named])),
    }),
    classWeights: classWeights(classes.length),
    tallies: listOf(v.strictObject({ likelihood: named, tally: v.unknown() }), features.length),
  });
  const body = read(form, saved, "model");

  function load({ name, options }: v.InferOutput<typeof named>, feature?: Feature): Likelihood {
    if (!options) return loading.definition(name, isDefined);
    const make = Object.values(builtIn)[positionOf(name, Object.keys(builtIn), "likelihood")];
    return make({ ...options, split: feature instanceof TextFeature ? feature.split : undefined });
  }
  const likelihoods = body.tallies.map(({ likelihood }, at) => load(likelihood, features[at]));
  const tallies = features.map((feature, at) => {
    const { reads, savedTally } = likelihoods[at][internal];
    const fits = reads ? reads === feature.kind : feature.kind !== "text";
    expect(fits, `The tally of ${quote(feature.name)} does not fit`);
    const shape = { classCount: classes.length, feature };
    return read(savedTally(shape), body.tallies[at].tally, `model.tallies.${at}.tally`);
  });

  const { m, priors, numeric, columns } = body.options;
  if (priors !== undefined) checkValue("naiveBayes", "priors", priors, PRIORS);
  const featureNamed = new Map(features.map((feature) => [feature.name, feature]));
  const recipe = recipeFor({
    m,
    priors: structuredClone(priors as Priors),
    numeric: numeric && load(numeric),
    columns: Object.fromEntries(
      columns.map(([name, own]) => [name, load(own, featureNamed.get(name))]),
    ),
  });
  const counts = { classes, classWeights: body.classWeights, features, likelihoods, tallies };
  return new NaiveBayesModel(recipe, counts);
}
