// A naive Bayes model's saved form. Each likelihood has its own form for its tally.
import * as v from "valibot";
import { quote } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { IMAGINED_ROWS, isRecord, rule } from "../../checks/options.ts";
import {
  accepted,
  ANYTHING,
  classWeights,
  expect,
  type Form,
  listOf,
  read,
  STRING,
} from "../../checks/saved.ts";
import type { Feature } from "../../data/features.ts";
import { TextFeature } from "../../data/text_feature.ts";
import type { Likelihood } from "../../likelihoods/likelihood.ts";
import { PRIORS, type Priors } from "../priors.ts";
import type { Loading } from "../saving/loading.ts";
import type { Counts, NaiveBayesOptions } from "./counts.ts";

export function readNaiveBayes(
  saved: unknown,
  loading: Loading<unknown>,
): { options: NaiveBayesOptions; counts: Counts } {
  const { classes, features } = loading.schema;
  const named = v.strictObject({
    name: STRING,
    options: v.optional(accepted<object>(rule("an object", isRecord))),
  });
  const form = v.strictObject({
    options: v.strictObject({
      m: v.optional(accepted<number>(IMAGINED_ROWS)),
      priors: v.optional(accepted<Priors>(PRIORS)),
      numeric: v.optional(named),
      columns: v.array(v.strictObject({ name: STRING, likelihood: named })),
    }),
    classWeights: classWeights(classes.length),
    tallies: listOf(v.strictObject({ likelihood: named, tally: ANYTHING }), features.length),
  });
  const body = read(form, saved, "model");

  function load({ name, options }: v.InferOutput<typeof named>, feature?: Feature): Likelihood {
    const split = feature instanceof TextFeature ? feature.split : undefined;
    return loading.likelihood(name, options && { ...options, split });
  }
  // Most columns share a likelihood, and many a form.
  const loaded = new Map<string, Likelihood>();
  const likelihoods = body.tallies.map(({ likelihood }, at) => {
    const key = JSON.stringify([likelihood, features[at].kind === "text" && at]);
    if (!loaded.has(key)) loaded.set(key, load(likelihood, features[at]));
    return loaded.get(key)!;
  });
  const forms = new Map<Likelihood, Form<unknown>[]>(likelihoods.map((each) => [each, []]));
  const tallies = features.map((feature, at) => {
    const { reads, savedTally } = likelihoods[at][internal];
    const fits = reads ? reads === feature.kind : feature.kind !== "text";
    expect(fits, `The tally of ${quote(feature.name)} does not fit`);
    const form = forms.get(likelihoods[at])![feature.categories.length] ??= savedTally({
      classCount: classes.length,
      feature,
    });
    return read(form, body.tallies[at].tally, `model.tallies.${at}.tally`);
  });

  const { m, priors, numeric, columns } = body.options;
  const featureNamed = new Map(features.map((feature) => [feature.name, feature]));
  const options = {
    m,
    priors: structuredClone(priors),
    numeric: numeric && load(numeric),
    columns: Object.fromEntries(
      columns.map(({ name, likelihood }) => [name, load(likelihood, featureNamed.get(name))]),
    ),
  };
  const counts = { classes, classWeights: body.classWeights, features, likelihoods, tallies };
  return { options, counts };
}
