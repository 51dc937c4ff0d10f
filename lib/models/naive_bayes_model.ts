import { viewOf } from "../display/displayable.ts";
import { fail, positionOf, quote } from "../checks/errors.ts";
import { checkValue, rule } from "../checks/options.ts";
import type { Dataset } from "../data/dataset.ts";
import type { Cells } from "../data/features.ts";
import { numberTable, Table } from "../data/table.ts";
import { formatNumber, type View } from "../display/view.ts";
import type { Estimate, Likelihood } from "../likelihoods/likelihood.ts";
import type { Tally } from "../likelihoods/tally.ts";
import { total } from "../math/arrays.ts";
import { AdditiveModel } from "./additive_model.ts";
import { roomForCodes } from "./blocks.ts";
import { classTable } from "./class_table.ts";
import { checkedWeights, type FitOptions } from "./learner.ts";
import { checkSameFeatures, hasSeenValues, mergeCounts } from "./merge.ts";
import type { Model, Schema } from "./model.ts";
import type { NaiveBayes } from "./naive_bayes.ts";
import { classPriors, logOfPrior } from "./priors.ts";
import { type SavedBody, saveLikelihood } from "./saved_format.ts";

export interface TalliedColumn {
  likelihood: Likelihood;
  tally: Tally;
}

/** A fitted naive Bayes model: tallies, and the scorers estimated from them. */
export class NaiveBayesModel extends AdditiveModel {
  /** Each class's probability before any evidence, in the order of `classes`. */
  readonly priors: readonly number[];
  readonly #estimates: Estimate[];
  readonly #hasBins: boolean;

  /** @internal */
  constructor(
    readonly learner: NaiveBayes,
    schema: Schema,
    readonly classWeights: Float64Array,
    readonly tallied: readonly TalliedColumn[],
  ) {
    const priors = classPriors(learner.options.priors, schema.classes, classWeights);
    const estimates = tallied.map(({ likelihood, tally }, index) =>
      likelihood.estimate(tally, schema.features[index])
    );
    const terms = estimates.map(({ scorers }, index) => ({ features: [index], scorers }));
    super(schema, priors.map(logOfPrior), terms);
    this.priors = Object.freeze(priors);
    this.#estimates = estimates;
    this.#hasBins = estimates.some(({ bins }) => bins);
  }

  /** @internal */
  inputOf(term: number, [cells]: readonly Cells[]): Cells {
    const values = cells as Float64Array;
    return this.#estimates[term].bins?.codesOf(values, roomForCodes(term, values.length)) ?? cells;
  }

  protected override inputs(cells: readonly Cells[]): readonly Cells[] {
    return this.#hasBins ? super.inputs(cells) : cells;
  }

  /** A new model that has seen this one's rows and also these. */
  override update(data: Dataset, options: FitOptions = {}): NaiveBayesModel {
    const weights = checkedWeights("update", data, options);
    checkSameFeatures("update", this.features, data.features);
    // The piece is read the way this model reads, however its own columns happen to be typed.
    const settled = new Map<string, Likelihood>();
    this.schema.features.forEach((feature, index) => {
      if (hasSeenValues(feature)) settled.set(feature.name, this.tallied[index].likelihood);
    });
    return this.merge(this.learner.prepare(data, settled).fit(weights));
  }

  /** A new model that has seen the rows of both. */
  override merge(other: Model): NaiveBayesModel {
    const demand = rule("a naive Bayes model", (value) => value instanceof NaiveBayesModel);
    checkValue("merge", "the other model", other, demand);
    const { schema, classWeights, tallied } = mergeCounts(this, other as NaiveBayesModel);
    return new NaiveBayesModel(this.learner, schema, classWeights, tallied);
  }

  /** What the model learned about a column: a row for each category or parameter. */
  parameters(column: string): Table {
    const index = positionOf(column, this.features, "feature");
    const { likelihood, tally } = this.tallied[index];
    const { names, byClass } = likelihood.parameters(tally, this.schema.features[index]);
    return classTable([[column, names]], this.classes, byClass);
  }

  /** For categories or words: the weighted counts by class, before smoothing. */
  counts(column: string): Table {
    const index = positionOf(column, this.features, "feature");
    const { kind, categories } = this.schema.features[index];
    if (kind === "number" || kind === "count") {
      fail(`${quote(column)} holds numbers, so it has no counts. See parameters(column).`);
    }
    const byClass = this.tallied[index].tally.byClass((slots) => slots.subarray(1));
    return classTable([[column, categories]], this.classes, byClass);
  }

  /** For numbers: each class's fitted density at the given values. */
  densities(column: string, values: ArrayLike<number>): Table {
    const { likelihood, tally } = this.tallied[positionOf(column, this.features, "feature")];
    const logs = this.evidence(column, { [column]: values });
    const densities = logs.columns.map((name) =>
      (logs.column(name) as Float64Array).map((log, row) =>
        Math.exp(log + likelihood.sharedLog(values[row], tally))
      )
    );
    return numberTable(logs.columns, densities);
  }

  /** @internal */
  body(): SavedBody {
    const { m, priors, numeric, columns = {} } = this.learner.options;
    return {
      type: "naiveBayes",
      options: {
        m,
        priors: structuredClone(priors),
        numeric: numeric && saveLikelihood(numeric),
        columns: Object.entries(columns).map(([name, chosen]) => [name, saveLikelihood(chosen)]),
      },
      classWeights: Array.from(this.classWeights),
      tallies: this.tallied.map(({ likelihood, tally }) => ({
        likelihood: saveLikelihood(likelihood),
        points: [...tally.points],
        sums: Array.from(tally.sums),
      })),
    };
  }

  protected view(): View {
    const byName = Map.groupBy(this.tallied, ({ likelihood }) => likelihood.name);
    const kinds = [...byName].map(([name, columns]) => `${columns.length} ${name}`).join(", ");
    const rows = formatNumber(total(this.classWeights));
    const byClass = { class: this.classes, rows: this.classWeights, prior: this.priors };
    return [
      `Naive Bayes from ${rows} rows: ${this.describeSchema()}. Likelihoods: ${kinds}.`,
      ...viewOf(Table.from(byClass)),
    ];
  }
}
