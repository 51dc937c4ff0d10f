import { counted, fail } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, either, isList, rule, SEED, wholeNumber } from "../checks/options.ts";
import { checkDataset, type Dataset, labelsOf, perRow, subsetOf } from "../data/dataset.ts";
import { asCategories } from "../data/dictionary.ts";
import { rowsWhere, times } from "../math/arrays.ts";
import { dealFolds, Random } from "../math/random.ts";
import { checkTwoClasses } from "../models/learner.ts";

export interface FoldOptions {
  /** How many folds (default 10), or each row's fold number. */
  folds?: number | ArrayLike<unknown>;
  /** How many times to shuffle the rows and start again. Default 1. */
  repeats?: number;
  seed?: number;
}

/** One turn of a cross-validation. */
export interface Split {
  /** Counted from 1. */
  repeat: number;
  /** Counted from 1, or as it was given. */
  fold: number;
  train: Dataset;
  test: Dataset;
  /** Which rows of the whole dataset `test` holds, counted from 0. */
  testRows: Int32Array;
}

/** Checked options, from which the same splits can be made any number of times. */
export class FoldPlan {
  readonly foldNumbers: readonly number[];
  readonly repeats: number;
  readonly #seed: number | undefined;
  readonly #givenFolds: Int32Array | undefined;

  constructor(action: string, readonly data: Dataset, options: FoldOptions) {
    checkDataset(action, data);
    const { folds = 10, repeats = 1, seed } = checkOptions(action, options, {
      folds: either(wholeNumber(2, 2 ** 31), rule("each row's fold number", isList)),
      repeats: wholeNumber(1, LIMITS.repeats),
      seed: SEED,
    });
    checkTwoClasses(data);
    this.repeats = repeats;
    this.#seed = seed;
    if (typeof folds === "number") {
      if (folds > data.rowCount) {
        const rows = counted(data.rowCount, "row");
        fail(`${action}: ${folds} folds are more than the ${rows}. Set folds to that or fewer.`);
      }
      this.foldNumbers = times(folds, (index) => index + 1);
      return;
    }
    const values = perRow(data, "folds", folds, wholeNumber(0, 2 ** 31));
    const { codes, categories } = asCategories({ kind: "number", values });
    if (categories.length < 2) fail(`${action}: every row is in one fold. Use at least two.`);
    if (repeats > 1) fail(`${action}: given folds cannot be reshuffled. Leave out repeats.`);
    this.foldNumbers = categories as number[];
    this.#givenFolds = codes;
  }

  get splitCount(): number {
    return this.foldNumbers.length * this.repeats;
  }

  *splits(): Generator<Split> {
    const { data, foldNumbers } = this;
    const random = new Random(this.#seed);
    for (let repeat = 1; repeat <= this.repeats; repeat++) {
      const foldOfRow = this.#givenFolds ??
        dealFolds(labelsOf(data), data.classes.length, foldNumbers.length, random);
      for (const [index, fold] of foldNumbers.entries()) {
        const testRows = rowsWhere(data.rowCount, (row) => foldOfRow[row] === index + 1);
        const trainRows = rowsWhere(data.rowCount, (row) => foldOfRow[row] !== index + 1);
        yield {
          repeat,
          fold,
          train: subsetOf(data, trainRows),
          test: subsetOf(data, testRows),
          testRows,
        };
      }
    }
  }
}

/** The very splits that `crossValidate` makes with these options, one at a time. */
export function splits(data: Dataset, options: FoldOptions = {}): Generator<Split> {
  return new FoldPlan("splits", data, options).splits();
}
