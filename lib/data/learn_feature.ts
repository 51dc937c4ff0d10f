import { type Dataset, kindOf } from "./dataset.ts";
import {
  CategoryFeature,
  type EncodedFeature,
  type Feature,
  NumberFeature,
  StringFeature,
} from "./features.ts";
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
  if (kind === "category") return CategoryFeature.learn(name, column);
  if (kind === "text") return TextFeature.learn(name, column, split);
  if (kind === "string") return StringFeature.learn(name, column);
  return NumberFeature.learn(name, column, kind);
}

/** The kind of feature that hands a reader's own code a column's values as they are. */
export function plainKindOf(data: Dataset, name: string): Feature["kind"] {
  const kind = kindOf(data, name);
  return kind === "text" ? "string" : kind;
}
