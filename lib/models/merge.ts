// Joins the counts of two naive Bayes models, whose classes, categories and words may differ.
import { fail, quote, suggest } from "../checks/errors.ts";
import { unite } from "../data/category_index.ts";
import { compareValues } from "../data/column.ts";
import { MOST_SORTED } from "../data/dictionary.ts";
import { CategoryFeature, type Feature } from "../data/features.ts";
import { TextFeature } from "../data/text_feature.ts";
import { Tally } from "../likelihoods/tally.ts";
import { checkModelSize, type Schema } from "./model.ts";
import type { NaiveBayesModel, TalliedColumn } from "./naive_bayes_model.ts";

interface Side extends TalliedColumn {
  feature: Feature;
  /** Where each of this side's classes is among the joined classes. */
  classPlaces: number[];
}

/** A column that has only ever been missing has no type yet. */
export function hasSeenValues({ kind, categories }: Feature): boolean {
  return kind !== "category" || categories.length > 0;
}

export function checkSameFeatures(
  action: string,
  own: readonly string[],
  other: readonly string[],
): void {
  const [ownNames, otherNames] = [new Set(own), new Set(other)];
  const [lacking] = ownNames.difference(otherNames);
  const extras = [...otherNames.difference(ownNames)];
  if (lacking !== undefined) {
    const hint = extras.length > 0 ? suggest(lacking, extras) : "Add it.";
    fail(`${action}: the model has a feature ${quote(lacking)} that the new data lacks. ${hint}`);
  }
  if (extras.length > 0) {
    fail(`${action}: the model has no feature ${quote(extras[0])}. List it under ignore.`);
  }
}

export function mergeCounts(
  first: NaiveBayesModel,
  second: NaiveBayesModel,
): { schema: Schema; classWeights: Float64Array; tallied: TalliedColumn[] } {
  checkSameFeatures("merge", first.features, second.features);
  if (
    JSON.stringify(first.learner.options.priors) !== JSON.stringify(second.learner.options.priors)
  ) {
    fail("merge: the two models were given different priors. Fit both with the same learner.");
  }
  const { all: classes, places } = unite(first.classes, second.classes, compareValues);
  const classWeights = new Float64Array(classes.length);
  const [firstSides, secondSides] = [first, second].map((model, side) => {
    model.classWeights.forEach((weight, label) => classWeights[places[side][label]] += weight);
    return new Map(model.schema.features.map((feature, index): [string, Side] => [
      feature.name,
      { ...model.tallied[index], feature, classPlaces: places[side] },
    ]));
  });
  const plans = [...firstSides].map(([name, side]) => planMerge(side, secondSides.get(name)!));
  const schema = { classes, features: plans.map(({ feature }) => feature) };
  checkModelSize(schema);
  return { schema, classWeights, tallied: plans.map(({ join }) => join(classes.length)) };
}

/** The joined feature comes first, so that its size can be checked before tallies are made. */
function planMerge(
  first: Side,
  second: Side,
): { feature: Feature; join(classCount: number): TalliedColumn } {
  const sides = [first, second].filter(({ feature }) => hasSeenValues(feature));
  const { likelihood, feature: own, tally: { points } } = sides[0] ?? first;
  if (sides.length === 2 && String(first.likelihood) !== String(second.likelihood)) {
    fail(
      `merge: ${quote(own.name)} is ${first.likelihood} in one model and ${second.likelihood} in ` +
        "the other. Fit both with the same learner, and the same categorical and text columns.",
    );
  }
  const isSorted = own.kind === "category" && own.categories.length <= MOST_SORTED;
  const more = sides[1]?.feature.categories ?? [];
  const { all, places } = unite(own.categories, more, isSorted ? compareValues : undefined);
  const feature = own instanceof TextFeature
    ? new TextFeature(own.name, all, own.split)
    : own instanceof CategoryFeature
    ? new CategoryFeature(own.name, all)
    : own;

  function join(classCount: number): TalliedColumn {
    const empty = (): Tally => new Tally(classCount, likelihood.slotCount(feature, points), points);
    const merge = (a: Tally, b: Tally): Tally =>
      likelihood.merge(a, b) ?? fail(
        `${likelihood.name}() on ${quote(own.name)} cannot update or merge exactly: its grid ` +
          "depends on all the training rows. Fit on all the rows at once, or use gaussian().",
      );
    const tallies = sides.map(({ tally, classPlaces }, side) =>
      tally.movedInto(
        empty(),
        classPlaces,
        (slot) => slot > 0 && all.length > 0 ? places[side][slot - 1] + 1 : slot,
      )
    );
    return { likelihood, tally: tallies.length > 0 ? tallies.reduce(merge) : empty() };
  }
  return { feature, join };
}
