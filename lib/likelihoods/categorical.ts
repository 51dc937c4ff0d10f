/**
 * The likelihood of a category is its share of the class's rows, smoothed by m imagined rows, of
 * which the category gets the share p:
 *
 *     P(value | class) = (count + m·p) / (n + m)
 *
 * ```ts
 * import { categorical, naiveBayes } from "bayesboost";
 * import { tennis } from "bayesboost/datasets";
 *
 * const model = naiveBayes({ columns: { Outlook: categorical({ m: 3 }) } }).fit(tennis());
 * model.parameters("Outlook"); // P(Overcast | No) = (0 + 3 · ⅓) / (5 + 3)
 * ```
 *
 * @module
 */
import { fail, quote } from "../checks/errors.ts";
import { checkOptions, either, IMAGINED_ROWS, positiveUpTo, recordOf } from "../checks/options.ts";
import type { Feature } from "../data/features.ts";
import type { ClassMatrix } from "../engine/class_matrix.ts";
import { logOf, lookup } from "../engine/scorer.ts";
import { tallyCodes } from "../engine/tallies.ts";
import { total, zeros } from "../math/arrays.ts";
import { mergeCounts, savedCounts } from "./counts.ts";
import { Likelihood } from "./likelihood.ts";

export interface CategoricalOptions {
  /** How many imagined rows to add to each class. Default: one for each category. */
  m?: number;
  /** The share of them that each category gets, as one number or by name. Default: equal. */
  p?: number | Readonly<Record<string, number>>;
}

/**
 * log P(code | class), from one class's counts. Code 0 is a missing value, which adds nothing. The
 * defaults are Laplace's rule: one imagined row for each category.
 */
export function mEstimate(
  counts: Float64Array,
  imagined?: number,
  shares?: number[],
): Float64Array {
  const categoryCount = counts.length - 1;
  const m = imagined ?? categoryCount;
  const n = total(counts, 1);
  const logs = zeros(counts.length);
  for (let code = 1; code <= categoryCount; code++) {
    const p = shares ? shares[code - 1] : 1 / categoryCount;
    logs[code] = logOf(n + m > 0 ? (counts[code] + m * p) / (n + m) : p);
  }
  return logs;
}

function sharesOf({ name, categories }: Feature, p: CategoricalOptions["p"]): number[] | undefined {
  if (p === undefined) return;
  return categories.map((category) => {
    if (typeof p === "number") return p;
    if (Object.hasOwn(p, String(category))) return p[String(category)];
    fail(`categorical: p has no share for ${quote(category)} in ${quote(name)}. Add one.`);
  });
}

/** Category frequencies, smoothed by the m-estimate: the default for category columns. */
export function categorical(options: CategoricalOptions = {}): Likelihood {
  const share = positiveUpTo(1);
  const rules = { m: IMAGINED_ROWS, p: either(share, recordOf(share)) };
  const checked = checkOptions("categorical", options, rules);
  const { m, p } = checked;
  const logsOf = (tally: ClassMatrix, feature: Feature): Float64Array[] =>
    tally.byClass((counts) => mEstimate(counts, m, sharesOf(feature, p)));

  return new Likelihood<ClassMatrix>("categorical", checked, {
    reads: "category",
    tallier: ({ feature, cells, labels }) => (weights) =>
      tallyCodes(cells as Int32Array, feature.categories.length + 1, labels, weights),
    merge: mergeCounts,
    estimate: (tally, feature) => logsOf(tally, feature).map((logs) => lookup(logs)),
    parameters: (tally, feature) => ({
      names: feature.categories,
      byClass: logsOf(tally, feature).map((logs) => logs.subarray(1).map(Math.exp)),
    }),
    settings: (feature) => {
      const k = feature.categories.length;
      return [m ?? k, sharesOf(feature, p ?? 1 / k)];
    },
    savedTally: savedCounts,
  });
}
