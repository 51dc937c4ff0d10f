import { internal } from "../checks/internal.ts";
import { readerOf } from "./column_reader.ts";
import { type Dataset, kindOf, origins } from "./dataset.ts";
import { asCategories } from "./dictionary.ts";
import {
  CategoryFeature,
  type EncodedFeature,
  type Feature,
  NumberFeature,
  StringFeature,
} from "./features.ts";
import { keepSpellings } from "./spellings.ts";
import type { Splitter } from "./split_words.ts";
import { columnsOf } from "./table.ts";
import { TextFeature } from "./text_feature.ts";

/** Encodes a training column: by default as the dataset has it. */
export function learnFeature(
  data: Dataset,
  name: string,
  kind: Feature["kind"] = kindOf(data, name),
  split?: Splitter,
): EncodedFeature {
  const [column] = columnsOf(data, [name]);
  if (kind === "category") {
    const { categories, codes, declared } = asCategories(column);
    if (declared) keepSpellings.add(categories);
    origins.set(categories, data[internal].decisions);
    return { feature: new CategoryFeature(name, categories), cells: codes };
  }
  const feature = kind === "text"
    ? new TextFeature(name, [], split)
    : kind === "string"
    ? new StringFeature(name)
    : new NumberFeature(name, kind, column.kind === "number" ? column.reading : undefined);
  return { feature, cells: readerOf(feature, column, true)(0, data.rowCount) };
}

/** The kind of feature that hands a reader's own code a column's values as they are. */
export function plainKindOf(data: Dataset, name: string): Feature["kind"] {
  const kind = kindOf(data, name);
  return kind === "text" ? "string" : kind;
}

/** Where training has missing categories, gives them a code, so that 0 means only an unseen one. */
export function withMissingCode(
  { feature, cells }: EncodedFeature,
  weights: Float64Array,
): EncodedFeature {
  const codes = cells as Int32Array;
  const hasMissing = feature instanceof CategoryFeature && codes.includes(0) &&
    codes.some((code, row) => code === 0 && weights[row] > 0);
  if (!hasMissing) return { feature, cells };
  const own = feature.withMissingCode();
  return { feature: own, cells: codes.map((code) => code || own.missingCode!) };
}
