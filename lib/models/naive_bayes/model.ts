import { internal } from "../../checks/internal.ts";
import { checkValue, rule } from "../../checks/options.ts";
import type { Dataset } from "../../data/dataset.ts";
import type { Table } from "../../data/table.ts";
import type { View } from "../../display/view.ts";
import { additive, type AdditiveWorkings } from "../additive.ts";
import { AdditiveModel } from "../additive_model.ts";
import { checkedWeights, type FitOptions } from "../learner.ts";
import type { Model } from "../model.ts";
import { classPriors } from "../priors.ts";
import type { Counts, Recipe } from "./counts.ts";
import { checkSamePriors, Pile } from "./pile.ts";
import { scoresOf } from "./scores.ts";
import { countsTable, densityTable, parameterTable, summaryOf } from "./tables.ts";

/** A fitted naive Bayes model: counts, and the scores that are estimated from them. */
export class NaiveBayesModel extends AdditiveModel {
  readonly type = "naiveBayes";
  readonly #recipe: Recipe;
  readonly #pile: Pile;
  #workings: AdditiveWorkings | undefined;

  /** A pile is counts that wait to be merged until the model is asked something. */
  constructor(recipe: Recipe, counts: Counts | Pile) {
    super();
    this.#recipe = recipe;
    this.#pile = counts instanceof Pile ? counts : new Pile(counts);
    if (this.#pile.isMerged) this.#workings = this.#estimate();
  }

  get [internal](): AdditiveWorkings {
    return this.#workings ??= this.#estimate();
  }

  #estimate(): AdditiveWorkings {
    const counts = this.#pile.merged();
    const sums = scoresOf(counts, this.#recipe.options.priors);
    return additive({ schema: counts, sums, saved: () => this.#saved() });
  }

  /** Each class's probability before any evidence, in the order of `classes`. */
  get priors(): readonly number[] {
    const { classes, classWeights } = this.#pile.merged();
    return classPriors(this.#recipe.options.priors, classes, classWeights);
  }

  /** A new model that has seen this one's rows and also these. */
  update(data: Dataset, options: FitOptions = {}): NaiveBayesModel {
    const weights = checkedWeights("update", data, options);
    const piece = this.#pile.read(data);
    const counts = this.#recipe.counter(piece, weights, this.#pile.settledFor(piece)).fit(weights);
    return this.merge(new NaiveBayesModel(this.#recipe, counts));
  }

  /** A new model that has seen the rows of both. */
  merge(other: Model): NaiveBayesModel {
    const demand = rule("a naive Bayes model", (value) => value instanceof NaiveBayesModel);
    checkValue("merge", "the other model", other, demand);
    const peer = other as NaiveBayesModel;
    checkSamePriors(this.#recipe, peer.#recipe, this.#pile);
    return new NaiveBayesModel(this.#recipe, this.#pile.with(peer.#pile.merged()));
  }

  /** What the model learned about a column: a row for each category or parameter. */
  parameters(column: string): Table {
    return parameterTable(this.#pile.merged(), column);
  }

  /** For categories or words: the weighted counts by class, before smoothing. */
  counts(column: string): Table {
    return countsTable(this.#pile.merged(), column);
  }

  /** For numbers: each class's fitted density at the given values. */
  densities(column: string, values: ArrayLike<number>): Table<Record<string, number>> {
    return densityTable(this, this.#pile.merged(), column, values);
  }

  #saved(): object {
    const { classWeights, likelihoods, tallies } = this.#pile.merged();
    const { columns = {}, ...options } = this.#recipe.options;
    return {
      options: {
        m: options.m,
        priors: options.priors,
        numeric: options.numeric,
        columns: Object.entries(columns).map(([name, likelihood]) => ({ name, likelihood })),
      },
      classWeights,
      tallies: tallies.map((tally, at) => ({ likelihood: likelihoods[at], tally })),
    };
  }

  protected view(): View {
    return summaryOf(this, this.#pile.merged(), this.priors);
  }
}
