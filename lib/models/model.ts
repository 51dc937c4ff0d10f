import { counted, fail, nearestName, quote } from "../checks/errors.ts";
import { checkLimit, LIMITS } from "../checks/limits.ts";
import { checkValue, isRecord, rule } from "../checks/options.ts";
import { checkUsable, type Value } from "../data/column.ts";
import { cellValue, unusableCell } from "../data/column_builder.ts";
import type { Dataset } from "../data/dataset.ts";
import type { Cells, Feature } from "../data/features.ts";
import { cellOf, openSource, type Row } from "../data/source.ts";
import { numberTable, type Source, type Table } from "../data/table.ts";
import { Displayable } from "../display/displayable.ts";
import { Progress } from "../display/progress.ts";
import { pickWinners, type Scores, softmax } from "../math/softmax.ts";
import { forEachBlock, newScores } from "./blocks.ts";
import { cheapestClasses, costMatrix, type Costs } from "./costs.ts";
import { type Breakdown, Explanation } from "./explanation.ts";
import type { FitOptions } from "./learner.ts";
import { FORMAT, type SavedBody, type SavedModel, VERSION } from "./saved_format.ts";

/** What a model reads and what it answers. The members of a boosted model share one. */
export interface Schema {
  classes: readonly Value[];
  features: readonly Feature[];
}

export interface Classification {
  label: Value;
  probability: number;
}

export function checkModelSize({ classes, features }: Schema, members: number = 1): void {
  checkLimit("The target", classes.length, "classes", LIMITS.classes, "Group its values.");
  const slots = features.reduce((sum, { categories }) => sum + categories.length + 1, 0);
  const remedy = "Ignore the columns with the most categories, or use fewer classes or rounds.";
  const size = slots * classes.length * members;
  checkLimit("The model", size, "numbers to learn", LIMITS.parameters, remedy);
}

const CANNOT_MERGE = "A boosted model cannot update or merge: every round depends on all the " +
  "rows. Fit it again on all of them, or use naiveBayes().";
const ROW = rule("an object like { age: 31 }", isRecord);

/** A fitted classifier. Every kind of answer comes from the one method `score`. */
export abstract class Model extends Displayable {
  /** The labels, sorted, with the types that they came in. */
  readonly classes: readonly Value[];
  #oneRow: { scores: Scores; winner: Int32Array } | undefined;

  /** @internal */
  constructor(readonly schema: Schema) {
    super();
    this.classes = Object.freeze(schema.classes);
  }

  /** The names of the columns that the model reads. */
  get features(): string[] {
    return this.schema.features.map(({ name }) => name);
  }

  /** @internal Writes each class's log-score, up to a constant for each row. */
  abstract score(cells: readonly Cells[], scores: Scores): void;

  /** @internal Where one row's scores come from. */
  abstract breakdown(cells: readonly Cells[]): Breakdown;

  /** @internal */
  abstract body(): SavedBody;

  /** The most probable label for each row. Columns match by name; extra ones are ignored. */
  predict(source: Source): Value[] {
    return this.#labelRows(source, pickWinners);
  }

  /** For each row, the label with the least expected cost. */
  decide(source: Source, costs: Costs): Value[] {
    const matrix = costMatrix(costs, this.classes);
    return this.#labelRows(source, (scores, choices) => {
      softmax(scores);
      cheapestClasses(scores, matrix, choices);
    });
  }

  /** A column for each class, in the order of `classes`. */
  probabilities(source: Source): Table {
    const { rowCount, forEach } = this.blocksOf(source);
    const columns = this.classes.map(() => new Float64Array(rowCount));
    forEach((cells, scores, start) => {
      this.score(cells, scores);
      softmax(scores);
      columns.forEach((column, label) => column.set(scores[label], start));
    });
    return numberTable(this.classes.map(String), columns);
  }

  /** One row's most probable label, and its probability. */
  classify(row: Row): Classification {
    const { scores, winner } = this.#scoreRow(this.#cellsOf(row));
    softmax(scores);
    return { label: this.classes[winner[0]], probability: scores[winner[0]][0] };
  }

  /** One row's answer, and the evidence for it column by column. */
  explain(row: Row): Explanation {
    const answer = this.classify(row);
    const values = this.features.map((name) => cellValue(cellOf(row, name)) ?? null);
    return new Explanation(this.schema, answer, values, this.breakdown(this.#cellsOf(row)));
  }

  /** Naive Bayes only. */
  update(_data: Dataset, _options?: FitOptions): Model {
    fail(CANNOT_MERGE);
  }

  /** Naive Bayes only. */
  merge(_other: Model): Model {
    fail(CANNOT_MERGE);
  }

  /** What `JSON.stringify` writes, and `loadModel` reads. */
  toJSON(): SavedModel {
    const features = this.schema.features.map((feature) => ({
      name: feature.name,
      kind: feature.kind,
      categories: [...feature.categories],
      ...("split" in feature && feature.split ? { customSplit: true } : {}),
    }));
    const classes = [...this.classes];
    return { format: FORMAT, version: VERSION, classes, features, model: this.body() };
  }

  /** @internal Checks and encodes the given features of a source, to be visited block by block. */
  blocksOf(source: Source, features: readonly Feature[] = this.schema.features): {
    rowCount: number;
    forEach(visit: (cells: Cells[], scores: Scores, start: number) => void): void;
  } {
    this.#checkReady();
    const opened = openSource(source);
    const { rowCount } = opened;
    if (rowCount === 0) return { rowCount, forEach: () => {} };
    const names = features.map(({ name }) => name);
    const present = new Set(opened.columns);
    for (const name of names) if (!present.has(name)) this.#failToFind(name, opened.columns);
    const readers = opened.encoded(names).map((column, index) => {
      checkUsable(names[index], column);
      return features[index].reader(column);
    });
    return {
      rowCount,
      forEach: (visit) => {
        const progress = new Progress("Predicting");
        try {
          forEachBlock(rowCount, this.classes.length, names.length, (start, end, scores) => {
            visit(readers.map((read) => read(start, end)), scores, start);
            progress.report(end / rowCount);
          });
        } finally {
          progress.end();
        }
      },
    };
  }

  protected describeSchema(): string {
    const shown = this.classes.slice(0, 8).join(", ") + (this.classes.length > 8 ? ", …" : "");
    return `${counted(this.schema.features.length, "feature")}, ` +
      `${counted(this.classes.length, "class", "classes")} (${shown})`;
  }

  #labelRows(source: Source, choose: (scores: Scores, choices: Int32Array) => void): Value[] {
    const { rowCount, forEach } = this.blocksOf(source);
    const labels = new Array<Value>(rowCount);
    const classes = [...this.classes];
    forEach((cells, scores, start) => {
      const choices = new Int32Array(scores[0].length);
      this.score(cells, scores);
      choose(scores, choices);
      for (let row = 0; row < choices.length; row++) labels[start + row] = classes[choices[row]];
    });
    return labels;
  }

  #cellsOf(row: Row): Cells[] {
    checkValue("classify and explain", "the row", row, ROW);
    return this.schema.features.map((feature) => {
      const cell = cellOf(row, feature.name);
      if (cell === undefined && !Object.hasOwn(row, feature.name)) {
        this.#failToFind(feature.name, Object.keys(row));
      }
      const value = cellValue(cell);
      if (value === undefined) fail(`Column ${quote(feature.name)} ${unusableCell(cell)}.`);
      return feature.single(value);
    });
  }

  #scoreRow(cells: Cells[]): { scores: Scores; winner: Int32Array } {
    this.#checkReady();
    this.#oneRow ??= { scores: newScores(this.classes.length, 1), winner: new Int32Array(1) };
    this.score(cells, this.#oneRow.scores);
    pickWinners(this.#oneRow.scores, this.#oneRow.winner);
    return this.#oneRow;
  }

  #failToFind(name: string, given: readonly string[]): never {
    const known = new Set(this.features);
    const lookalike = nearestName(name, given.filter((other) => !known.has(other)));
    const remedy = lookalike === undefined
      ? "Add it, with null where it is unknown."
      : `Is it the one called ${quote(lookalike)}? If so, rename that.`;
    fail(`The model needs a column ${quote(name)}, which the data lacks. ${remedy}`);
  }

  #checkReady(): void {
    if (this.classes.length > 1) return;
    fail(
      `The model has seen a single class, ${quote(this.classes[0])}. ` +
        "Update it with rows of another class before asking it anything.",
    );
  }
}
