import { LIMITS } from "../checks/limits.ts";
import { checkOptions, FUNCTION, numberFrom, oneOf } from "../checks/options.ts";
import type { Column } from "../data/column.ts";
import type { EncodedFeature, Feature, WordCounts } from "../data/features.ts";
import type { Splitter } from "../data/split_words.ts";
import { TextFeature } from "../data/text_feature.ts";
import { total } from "../math/arrays.ts";
import { type Estimate, Likelihood, type Parameters } from "./likelihood.ts";
import { type Labels, Tally } from "./tally.ts";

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

/** A tally's slot 0 is the weight of the texts themselves. The other slots are the words. */
class Words extends Likelihood {
  declare readonly options: WordsOptions;

  get #mostRepeats(): number {
    return this.options.form === "bernoulli" ? 1 : 2 ** 30 - 1;
  }

  encode(name: string, column: Column): EncodedFeature {
    return TextFeature.learn(name, column, this.options.split);
  }

  tallier(feature: Feature, cells: WordCounts, labels: Labels): (weights: Float64Array) => Tally {
    const { starts, codes, counts } = cells;
    const mostRepeats = this.#mostRepeats;
    return (weights) => {
      const tally = new Tally(labels.classCount, feature.categories.length + 1);
      const { sums, slotCount } = tally;
      for (let row = 0; row < weights.length; row++) {
        const offset = labels.ofRow[row] * slotCount;
        for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
          sums[offset + codes[entry]] += weights[row] * Math.min(counts[entry], mostRepeats);
        }
      }
      return tally;
    };
  }

  /** For each class, each word's smoothed share: of the texts if Bernoulli, else of the words. */
  #shares(tally: Tally): Float64Array[] {
    const { form, alpha = 1 } = this.options;
    const pooled = tally.pooled();
    return tally.byClass((own) => {
      const counts = form === "complement" ? pooled.map((sum, slot) => sum - own[slot]) : own;
      const whole = form === "bernoulli"
        ? counts[0] + 2 * alpha
        : total(counts.subarray(1)) + alpha * (counts.length - 1);
      return counts.subarray(1).map((count) => (count + alpha) / whole);
    });
  }

  estimate(tally: Tally): Estimate {
    const { form } = this.options;
    const scorers = this.#shares(tally).map((shares) => {
      const logs = new Float64Array(shares.length + 1);
      for (let code = 1; code < logs.length; code++) {
        const share = shares[code - 1];
        logs[code] = form === "complement" ? -Math.log(share) : Math.log(share);
        if (form !== "bernoulli") continue;
        // Slot 0 scores every word as absent, and a word that is there takes its part back.
        const absent = Math.log(Math.max(1 - share, Number.EPSILON));
        logs[0] += absent;
        logs[code] -= absent;
      }
      return { shape: "words" as const, logs, mostRepeats: this.#mostRepeats };
    });
    return { scorers };
  }

  parameters(tally: Tally, feature: Feature): Parameters {
    return { names: feature.categories, byClass: this.#shares(tally) };
  }
}

/** A bag of words: the default for the columns listed under `text`. */
export function words(options: WordsOptions = {}): Likelihood {
  const checked = checkOptions("words", options, {
    form: oneOf("multinomial", "bernoulli", "complement"),
    alpha: numberFrom(1e-10, LIMITS.weight),
    split: FUNCTION,
  });
  return new Words("words", checked, "text");
}
