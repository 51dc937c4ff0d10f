// Joins the counts of pieces of the data, whose classes, categories and words may differ.
import { fail, quote } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { unite } from "../../data/category_index.ts";
import { compareValues, type Value } from "../../data/column.ts";
import { MOST_SORTED } from "../../data/dictionary.ts";
import { CategoryFeature, type Feature, NumberFeature } from "../../data/features.ts";
import { describeClash, findSlips, keepSpellings, MOST_SPELLINGS } from "../../data/spellings.ts";
import { TextFeature } from "../../data/text_feature.ts";
import type { ClassMatrix } from "../../engine/class_matrix.ts";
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

/** Like `unite`, with the spellings judged by their rows as they would be in one table. */
function uniteSpellings(
  what: string,
  lists: (readonly Value[])[],
  rowsOf: (list: number) => ArrayLike<number>,
  compare?: typeof compareValues,
): { all: Value[]; places: number[][] } {
  const united = unite(lists, compare);
  const { all, places } = united;
  if (lists.some((list) => keepSpellings.has(list))) keepSpellings.add(all);
  const isSettled = all.length === lists[0].length || all.length > MOST_SPELLINGS;
  if (isSettled || keepSpellings.has(all)) return united;
  const counted = all.map((value): [Value, number] => [value, 0]);
  places.forEach((own, list) => {
    const rows = rowsOf(list);
    own.forEach((place, at) => counted[place][1] += rows[at]);
  });
  const slips = findSlips(counted);
  const respelt = lists.map((list) => list.map((value) => slips.usual.get(String(value)) ?? value));
  // A piece that has both spellings was told to keep them.
  if (respelt.some((list) => new Set(list).size < list.length)) return united;
  if (slips.clash === undefined) return unite(respelt, compare);
  fail(`With the new rows, ${what} ${describeClash(slips)}, or list it under categorical.`);
}

/** One feature for all the pieces, and where each piece's categories are in it. */
export function joinFeatures(sides: CountedColumn[]): { feature: Feature; places: number[][] } {
  const features = sides.map(({ feature }) => feature);
  const [first] = features;
  const lists = features.map(({ categories }) => categories);
  if (first instanceof CategoryFeature) {
    const { all, places } = uniteSpellings(
      `the column ${quote(first.name)}`,
      lists,
      (list) => (sides[list].tally as ClassMatrix).pooled().subarray(1),
      first.categories.length <= MOST_SORTED ? compareValues : undefined,
    );
    return { feature: new CategoryFeature(first.name, all), places };
  }
  const { all, places } = unite(lists);
  if (first instanceof TextFeature) {
    return { feature: new TextFeature(first.name, all, first.split), places };
  }
  const losesFlag = first.reading?.flag && !features.every(({ reading }) => reading?.flag);
  if (!(first instanceof NumberFeature && losesFlag)) return { feature: first, places };
  return { feature: new NumberFeature(first.name, first.kind), places };
}

/** The pieces have been checked: they have the same features, with likelihoods that merge. */
export function mergeCounts(pieces: readonly Counts[]): Counts {
  const { all: classes, places } = uniteSpellings(
    "the target",
    pieces.map(({ classes }) => classes),
    (piece) => pieces[piece].classWeights,
    compareValues,
  );
  const classWeights = new Float64Array(classes.length);
  pieces.forEach((piece, at) => {
    piece.classWeights.forEach((weight, label) => classWeights[places[at][label]] += weight);
  });

  const byName = pieces.map(columnsByName);
  const columns = pieces[0].features.map(({ name }) => {
    const all = byName.map((own, at) => ({ ...own.get(name)!, classPlaces: places[at] }));
    const seen = all.filter(({ feature }) => hasSeenValues(feature));
    const sides = seen.length > 0 ? seen : all;
    return { sides, ...joinFeatures(sides) };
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
