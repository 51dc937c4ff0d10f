import { positionOf } from "../checks/errors.ts";
import type { Cells, WordCounts } from "../data/features.ts";
import { numberTable, type Source, type Table } from "../data/table.ts";
import { ClassScores } from "../likelihoods/class_scores.ts";
import { type Scorer, ScoreSum, wordScore, type WordSum } from "../likelihoods/scorer.ts";
import type { Scores } from "../math/softmax.ts";
import type { Breakdown } from "./explanation.ts";
import { Model, type Schema } from "./model.ts";

/** One table of evidence: a scorer for each class, over one feature or a pair. */
export interface Term {
  features: readonly number[];
  scorers: readonly Scorer[];
}

/** A model whose score for a class is a prior plus one table of evidence for each term. */
export abstract class AdditiveModel extends Model {
  /** @internal */
  readonly logPriors: readonly number[];
  /** @internal */
  readonly terms: readonly Term[];
  readonly #scores: ClassScores;
  #termNames: string[] | undefined;

  /** @internal */
  constructor(schema: Schema, logPriors: number[], terms: Term[]) {
    super(schema);
    this.logPriors = logPriors;
    this.terms = terms;
    this.#scores = new ClassScores(logPriors, terms.map(({ scorers }) => scorers));
  }

  /** @internal What a term's scorers read, given the cells of the term's own features. */
  abstract inputOf(term: number, cells: readonly Cells[]): Cells;

  /** @internal What every term's scorers read, given the cells of all the features. */
  protected inputs(cells: readonly Cells[]): readonly Cells[] {
    return this.terms.map(({ features }, term) =>
      this.inputOf(term, features.map((feature) => cells[feature]))
    );
  }

  /** The names of the model's tables: each column's, and "a × b" for a pair. */
  get tables(): readonly string[] {
    return this.#termNames ??= this.terms.map(({ features }) =>
      features.map((feature) => this.schema.features[feature].name).join(" × ")
    );
  }

  /** @internal */
  score(cells: readonly Cells[], scores: Scores): void {
    this.#scores.write(this.inputs(cells), scores);
  }

  /** What one table adds to each class's log-score, for a source that has that table's columns. */
  evidence(table: string, source: Source): Table {
    const term = positionOf(table, this.tables, "table");
    const features = this.terms[term].features.map((feature) => this.schema.features[feature]);
    const { rowCount, forEach } = this.blocksOf(source, features);
    const columns = this.classes.map(() => new Float64Array(rowCount));
    forEach((cells, scores, start) => {
      const input = this.inputOf(term, cells);
      this.terms[term].scorers.forEach((scorer, label) => {
        scoreAlone(scorer, input, columns[label].subarray(start, start + scores[0].length));
      });
    });
    return numberTable(this.classes.map(String), columns);
  }

  /** @internal */
  breakdown(cells: readonly Cells[]): Breakdown {
    const inputs = this.inputs(cells);
    const score = new Float64Array(1);
    const shares = this.terms.map(({ features, scorers }, term) => {
      const scores = scorers.map((scorer) => scoreAlone(scorer, inputs[term], score)[0]);
      if (scorers[0].shape !== "words") return { features, scores };
      const { codes, counts } = inputs[term] as WordCounts;
      const vocabulary = this.schema.features[features[0]].categories as string[];
      const words = Array.from(codes, (code, entry) => ({
        word: vocabulary[code - 1],
        scores: scorers.map((scorer) => wordScore(scorer as WordSum, code, counts[entry])),
      }));
      return { features, scores, words: words.slice(1) };
    });
    return { prior: [...this.logPriors], shares };
  }
}

function scoreAlone(scorer: Scorer, input: Cells, scores: Float64Array): Float64Array {
  new ScoreSum(0, [{ input: 0, scorer }]).write([input], scores);
  return scores;
}
