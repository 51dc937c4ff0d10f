import { counted, fail } from "../checks/errors.ts";
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, either, isList, oneOf, rule, SEED, wholeNumber } from "../checks/options.ts";
import { checkDataset, type Dataset, groupsOf, labelsOf, perRow } from "../data/dataset.ts";
import { subsetOf } from "../data/dataset.ts";
import { asCategories } from "../data/dictionary.ts";
import { gather, rowsWhere, times } from "../math/arrays.ts";
import { dealGroups } from "../math/group_folds.ts";
import { dealFolds, Random } from "../math/random.ts";
import { checkedWeights, checkTwoClasses, type FitOptions, WEIGHTS } from "../models/learner.ts";

export interface FoldOptions extends FitOptions {
  /** How many folds (default 10), or each row's fold number. */
  folds?: number | ArrayLike<unknown>;
  /** How many times to shuffle the rows and start again. Default 1. */
  repeats?: number;
  seed?: number;
  /** The rows are in time order, and each fold is tested on a model of earlier rows only. */
  inOrder?: boolean;
}

/** One turn of a cross-validation. */
export interface Split {
  /** Counted from 1. */
  repeat: number;
  /** Counted from 1, or as it was given. */
  fold: number;
  train: Dataset;
  test: Dataset;
  /** Which rows of the whole dataset `train` and `test` hold, counted from 0. */
  trainRows: Int32Array;
  testRows: Int32Array;
}

/** Folds that need no shuffle. A row's code is its place in `numbers` from 1, or 0 if untested. */
interface Layout {
  numbers: readonly number[];
  codes?: Int32Array;
}

/** Equal stretches at the end of the rows. One more, with any rows left over, is only trained on. */
function stretches(rowCount: number, foldCount: number): Int32Array {
  const size = Math.floor(rowCount / (foldCount + 1));
  return new Int32Array(rowCount).map((_, row) =>
    Math.max(0, foldCount - Math.floor((rowCount - 1 - row) / size))
  );
}

function countedFolds(action: string, data: Dataset, count: number, inOrder: boolean): Layout {
  const groups = inOrder ? undefined : groupsOf(data);
  const [units, noun] = groups ? [new Set(groups).size, "group"] : [data.rowCount, "row"];
  const most = units - +inOrder;
  if (count > most) {
    fail(
      `${action}: ${count} folds are more than the ${
        counted(units, noun)
      } allow. Set folds to ${most} or fewer.`,
    );
  }
  const numbers = times(count, (index) => index + 1);
  return { numbers, codes: inOrder ? stretches(data.rowCount, count) : undefined };
}

function givenFolds(
  action: string,
  data: Dataset,
  folds: ArrayLike<unknown>,
  inOrder: boolean,
): Layout {
  const values = perRow(data, "folds", folds, wholeNumber(0, 2 ** 31 - 1));
  const { codes, categories } = asCategories({ kind: "number", values });
  const numbers = categories as number[];
  if (numbers.length < 2) fail(`${action}: every row is in one fold. Use at least two.`);
  const failAt = (row: number, problem: string): void => {
    if (row >= 0) fail(`${action}: row ${row + 1} is in fold ${values[row]}, ${problem}.`);
  };
  if (inOrder) {
    failAt(
      values.findIndex((fold, row) => fold < values[row - 1]),
      "after a row of a later one. With inOrder, number the folds in the order of the rows",
    );
    if (numbers.length < 3) {
      fail(`${action}: inOrder only trains on the first fold. Use at least three.`);
    }
    return { numbers: numbers.slice(1), codes: codes.map((code) => code - 1) };
  }
  const foldOfGroup = new Int32Array(data.rowCount);
  failAt(
    groupsOf(data)?.findIndex((group, row) => (foldOfGroup[group] ||= codes[row]) !== codes[row]) ??
      -1,
    "but an earlier row of its group is in another. Give a group one fold, or give a count of folds",
  );
  return { numbers, codes };
}

/** Checked options, from which the same splits can be made any number of times. */
export class FoldPlan {
  readonly repeats: number;
  readonly weights: Float64Array;
  readonly testedRows: Int32Array;
  readonly splitCount: number;
  readonly #layout: Layout;
  readonly #options: FoldOptions;

  constructor(action: string, readonly data: Dataset, options: FoldOptions) {
    checkDataset(action, data);
    const { folds = 10, repeats = 1, inOrder = false, weights } = this.#options = checkOptions(
      action,
      options,
      {
        folds: either(wholeNumber(2, 2 ** 31), rule("each row's fold number", isList)),
        repeats: wholeNumber(1, LIMITS.repeats),
        seed: SEED,
        inOrder: oneOf(true, false),
        weights: WEIGHTS,
      },
    );
    checkTwoClasses(data);
    const { numbers, codes } = this.#layout = typeof folds === "number"
      ? countedFolds(action, data, folds, inOrder)
      : givenFolds(action, data, folds, inOrder);
    if (codes && repeats > 1) {
      fail(`${action}: folds that are given or in order cannot be reshuffled. Leave out repeats.`);
    }
    this.repeats = repeats;
    this.weights = checkedWeights(action, data, { weights });
    this.testedRows = rowsWhere(data.rowCount, (row) => !codes || codes[row] > 0);
    this.splitCount = numbers.length * repeats;
  }

  *splits(): Generator<Split> {
    const { data } = this;
    const { numbers, codes } = this.#layout;
    const [labels, groups] = [labelsOf(data), groupsOf(data)];
    const random = new Random(this.#options.seed);
    for (let repeat = 1; repeat <= this.repeats; repeat++) {
      const foldOfRow = codes ??
        (groups
          ? dealGroups(groups, labels, data.classes.length, numbers.length, random)
          : dealFolds(labels, data.classes.length, numbers.length, random));
      for (const [index, fold] of numbers.entries()) {
        const testRows = rowsWhere(data.rowCount, (row) => foldOfRow[row] === index + 1);
        const trainRows = this.#options.inOrder
          ? earlierRows(testRows, groups, fold)
          : rowsWhere(data.rowCount, (row) => foldOfRow[row] !== index + 1);
        const [train, test] = [subsetOf(data, trainRows), subsetOf(data, testRows)];
        yield { repeat, fold, train, test, trainRows, testRows };
      }
    }
  }
}

/** The rows before a fold, less those of any group that goes on into it. */
function earlierRows(
  testRows: Int32Array,
  groups: Int32Array | undefined,
  fold: number,
): Int32Array {
  const tested = new Set(groups && gather(groups, testRows));
  const rows = rowsWhere(testRows[0], (row) => !groups || !tested.has(groups[row]));
  if (rows.length > 0) return rows;
  fail(
    `Every row before fold ${fold} is of a group that goes on into it, so none is left to train ` +
      "on. Leave out group to test on later rows of known groups, or inOrder to test on new groups.",
  );
}

/** The very splits that `crossValidate` makes with these options, one at a time. */
export function splits(data: Dataset, options: FoldOptions = {}): Generator<Split> {
  return new FoldPlan("splits", data, options).splits();
}
