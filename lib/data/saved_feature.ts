// A feature's saved form. Each feature's `toJSON` writes it.
import * as v from "valibot";
import { among, differentValues, read, STRING } from "../checks/saved.ts";
import { CategoryFeature, type Feature, NumberFeature, StringFeature } from "./features.ts";
import type { Splitter } from "./split_words.ts";
import { TextFeature } from "./text_feature.ts";

const FORM = v.strictObject({
  name: STRING,
  kind: among("number", "count", "category", "text", "string"),
  categories: v.optional(differentValues(), []),
  reading: v.optional(v.strictObject({
    unit: v.optional(STRING),
    decimal: v.optional(among(".", ",")),
    date: v.optional(among("ymd", "dmy", "mdy")),
    clock: v.optional(among(true, false)),
    flag: v.optional(among(true, false)),
  })),
  missingCode: v.optional(among(true)),
  apostrophes: v.optional(STRING),
  customSplit: v.optional(among(true, false)),
});

/** `splitOf` gives the reader's own splitter for a column, which is code and is not saved. */
export function loadFeature(saved: unknown, splitOf: (name: string) => Splitter): Feature {
  const { name, kind, categories, reading, ...rest } = read(FORM, saved, "features");
  if (kind === "category") {
    return new CategoryFeature(name, categories, rest.missingCode && categories.length + 1);
  }
  if (kind === "string") return new StringFeature(name);
  if (kind !== "text") return new NumberFeature(name, kind, reading);
  const split = rest.customSplit ? splitOf(name) : undefined;
  return new TextFeature(name, categories, split, rest.apostrophes);
}
