// Encodes a whole column the way that a feature encodes one value.
import { times } from "../math/arrays.ts";
import { asShown, type CategoryColumn, type Column, lengthOf, recode, valueAt } from "./column.ts";
import { asCategories, asWritten, decodeNumbers } from "./dictionary.ts";
import { CategoryFeature, type Cells, type Feature, NumberFeature } from "./features.ts";
import { isSameMeasure } from "./reading.ts";
import { TextFeature } from "./text_feature.ts";

/** Gives any run of a column's rows as cells, which stay valid until the next call. */
type Reader = (start: number, end: number) => Cells;

/** With `isLearning`, a text feature takes in the words that it meets. */
export function readerOf(feature: Feature, column: Column, isLearning: boolean = false): Reader {
  if (feature instanceof CategoryFeature) return codeReader(feature, column);
  if (feature instanceof NumberFeature) {
    const values = numbersIn(feature, column);
    return (start, end) => values.subarray(start, end);
  }
  const shown = asShown(column);
  const textsOf = (start: number, end: number): (string | null)[] =>
    times(end - start, (at) => valueAt(shown, start + at)?.toString() ?? null);
  if (!(feature instanceof TextFeature)) return textsOf;
  const coder = feature.coder(lengthOf(shown), isLearning);
  return (start, end) => feature.count(textsOf(start, end), coder);
}

export function numbersIn(feature: NumberFeature, column: Column): Float64Array {
  const isReady = column.kind === "number" &&
    [{}, feature.reading ?? {}].some((reading) => isSameMeasure(column.reading ?? {}, reading));
  if (isReady) return feature.check(column.values, false);
  const { categories, codes } = asWritten(column);
  const numbers = categories.map((value, index) =>
    feature.numberOf(value, () => codes.indexOf(index + 1))
  );
  return feature.check(decodeNumbers(codes, numbers), true);
}

/** A file's NA was read as missing among numbers, but a model of words may know it. */
export function categoriesIn({ categories }: Feature, column: Column): CategoryColumn {
  const knowsWords = categories.some((value) => typeof value === "string");
  return knowsWords ? asWritten(column) : asCategories(column);
}

function codeReader(feature: CategoryFeature, column: Column): Reader {
  const { categories, codes } = categoriesIn(feature, column);
  if (!feature.missingCode && categories.every((value, at) => value === feature.categories[at])) {
    return (start, end) => codes.subarray(start, end);
  }
  const ownCodes = Int32Array.from([null, ...categories], (value) => feature.codeOf(value));
  let block = new Int32Array(0);
  return (start, end) => {
    if (block.length !== end - start) block = new Int32Array(end - start);
    return recode(codes.subarray(start, end), ownCodes, block);
  };
}
