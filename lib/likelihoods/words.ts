// log P(text | class) = Σ log P(word | class), over the words of the text
import { LIMITS } from "../checks/limits.ts";
import { checkOptions, FUNCTION, numberFrom, oneOf } from "../checks/options.ts";
import type { WordCounts } from "../data/features.ts";
import type { Splitter } from "../data/split_words.ts";
import type { ClassMatrix } from "../engine/class_matrix.ts";
import { tallyWords } from "../engine/tallies.ts";
import { total } from "../math/arrays.ts";
import { mergeCounts, savedCounts } from "./counts.ts";
import { Likelihood } from "./likelihood.ts";

export interface WordsOptions {
  /**
   * "multinomial", the default, counts each word. "bernoulli" asks only whether it is there, and
   * takes its absence as evidence too. "complement" describes a class by all the other classes.
   */
  form?: "multinomial" | "bernoulli" | "complement";
  /** Added to each word's count. Default 1. */
  alpha?: number;
  /** Turns a text into its words. Default: `splitWords`. */
  split?: Splitter;
}

type WordsForm = NonNullable<WordsOptions["form"]>;

/**
 * For each class, each word's smoothed share: of the texts if Bernoulli, else of the words. The
 * tally's code 0 is the weight of the texts themselves.
 */
function sharesOf(tally: ClassMatrix, form: WordsForm, alpha: number): Float64Array[] {
  const pooled = tally.pooled();
  return tally.byClass((own) => {
    const counts = form === "complement" ? pooled.map((sum, code) => sum - own[code]) : own;
    const whole = form === "bernoulli"
      ? counts[0] + 2 * alpha
      : total(counts, 1) + alpha * (counts.length - 1);
    return counts.subarray(1).map((count) => (count + alpha) / whole);
  });
}

function logsOf(shares: Float64Array, form: WordsForm): Float64Array {
  const logs = new Float64Array(shares.length + 1);
  for (let code = 1; code < logs.length; code++) {
    const share = shares[code - 1];
    logs[code] = form === "complement" ? -Math.log(share) : Math.log(share);
    if (form !== "bernoulli") continue;
    // Code 0 scores every word as absent, and a word that is there takes its part back.
    const absent = Math.log(Math.max(1 - share, Number.EPSILON));
    logs[0] += absent;
    logs[code] -= absent;
  }
  return logs;
}

/** A bag of words: the default for the columns listed under `text`. */
export function words(options: WordsOptions = {}): Likelihood {
  const checked = checkOptions("words", options, {
    form: oneOf("multinomial", "bernoulli", "complement"),
    alpha: numberFrom(1e-10, LIMITS.weight),
    split: FUNCTION,
  });
  const { form = "multinomial", alpha = 1, split } = checked;
  const mostRepeats = form === "bernoulli" ? 1 : 2 ** 30 - 1;

  return new Likelihood<ClassMatrix>("words", checked, {
    reads: "text",
    split,
    tallier: ({ feature, cells, labels }) => (weights) =>
      tallyWords(cells as WordCounts, feature.categories.length + 1, labels, weights, mostRepeats),
    merge: mergeCounts,
    estimate: (tally) =>
      sharesOf(tally, form, alpha).map((shares) => (
        { shape: "words", logs: logsOf(shares, form), mostRepeats }
      )),
    parameters: (tally, { categories }) => (
      { names: categories, byClass: sharesOf(tally, form, alpha) }
    ),
    settings: () => [form, alpha, split !== undefined],
    savedTally: savedCounts,
  });
}
