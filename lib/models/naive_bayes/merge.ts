// Joins the counts of pieces of the data, whose classes, categories and words may differ.
import { internal } from "../../checks/internal.ts";
import { unite } from "../../data/category_index.ts";
import { compareValues } from "../../data/column.ts";
import { MOST_SORTED } from "../../data/dictionary.ts";
import { CategoryFeature, type Feature } from "../../data/features.ts";
import { TextFeature } from "../../data/text_feature.ts";
import type { Likelihood } from "../../likelihoods/likelihood.ts";
import { checkSchemaSize } from "../saving/size.ts";
import type { Counts } from "./counts.ts";

export interface CountedColumn {
  feature: Feature;
  likelihood: Likelihood;
  tally: unknown;
}

/** A column that has only ever been missing has no type yet. */
export function hasSeenValues({ kind, categories }: Feature): boolean {
  return kind !== "category" || categories.length > 0;
}

export function columnsByName(
  { features, likelihoods, tallies }: Counts,
): Map<string, CountedColumn> {
  return new Map(
    features.map((
      feature,
      at,
    ) => [feature.name, { feature, likelihood: likelihoods[at], tally: tallies[at] }]),
  );
}

/** One feature for all the pieces, and where each piece's categories are in it. */
export function joinFeatures(features: Feature[]): { feature: Feature; places: number[][] } {
  const [first] = features;
  const isSorted = first.kind === "category" && first.categories.length <= MOST_SORTED;
  const lists = features.map(({ categories }) => categories);
  const { all, places } = unite(lists, isSorted ? compareValues : undefined);
  const feature = first instanceof TextFeature
    ? new TextFeature(first.name, all, first.split)
    : first instanceof CategoryFeature
    ? new CategoryFeature(first.name, all)
    : first;
  return { feature, places };
}

/** The pieces have been checked: they have the same features, with likelihoods that merge. */
export function mergeCounts(pieces: readonly Counts[]): Counts {
  const { all: classes, places } = unite(pieces.map(({ classes }) => classes), compareValues);
  const classWeights = new Float64Array(classes.length);
  pieces.forEach((piece, at) => {
    piece.classWeights.forEach((weight, label) => classWeights[places[at][label]] += weight);
  });

  const byName = pieces.map(columnsByName);
  const columns = pieces[0].features.map(({ name }) => {
    const all = byName.map((own, at) => ({ ...own.get(name)!, classPlaces: places[at] }));
    const seen = all.filter(({ feature }) => hasSeenValues(feature));
    const sides = seen.length > 0 ? seen : all;
    return { sides, ...joinFeatures(sides.map(({ feature }) => feature)) };
  });
  const features = columns.map(({ feature }) => feature);
  checkSchemaSize({ classes, features });

  const likelihoods = columns.map(({ sides }) => sides[0].likelihood);
  const tallies = columns.map(({ sides, feature, places }, column) =>
    likelihoods[column][internal].merge!(
      sides.map((side, at) => ({ ...side, categoryPlaces: places[at] })),
      { classCount: classes.length, feature },
    )
  );
  return { classes, classWeights, features, likelihoods, tallies };
}
