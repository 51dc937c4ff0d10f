/**
 * Every model gives each class a log-score for a row. The answer is the class with the highest, and
 * the probabilities are their softmax:
 *
 *     P(class | row) = exp(score of the class) / Σ exp(score of each class)
 *
 * ```ts
 * import { naiveBayes } from "bayesboost";
 * import { iris } from "bayesboost/datasets";
 *
 * const model = naiveBayes().fit(iris());
 * model.probabilities(iris().table.head(3));
 * ```
 *
 * @module
 */
import { internal } from "../checks/internal.ts";
import type { Value } from "../data/column.ts";
import type { Dataset } from "../data/dataset.ts";
import { readRow } from "../data/read_features.ts";
import type { Row } from "../data/source.ts";
import { numberTable, type Source, type Table } from "../data/table.ts";
import { Displayable } from "../display/displayable.ts";
import { pickWinners, softmax } from "../math/softmax.ts";
import { byCost, byThreshold, type Chooser, type Costs, type Threshold } from "./decisions.ts";
import { Explanation } from "./explanation.ts";
import { importanceOf, type TableImportance } from "./importance.ts";
import { saveModel } from "./saving/format.ts";
import { blocksOf, type Classification, classifier, type Workings } from "./workings.ts";

/** A fitted classifier. */
export abstract class Model extends Displayable {
  /** Which learner made it. Testing this tells TypeScript what else a loaded model has. */
  abstract readonly type: string;
  abstract readonly [internal]: Workings;
  #classify: ((row: Row) => Classification) | undefined;

  /** The labels, sorted, with the types that they came in. */
  get classes(): readonly Value[] {
    return Object.freeze(this[internal].schema.classes);
  }

  /** The names of the columns that the model reads. */
  get features(): string[] {
    return this[internal].schema.features.map(({ name }) => name);
  }

  /** A column for each class. The source's columns match by name; extra ones are ignored. */
  probabilities(source: Source): Table<Record<string, number>> {
    const { schema, score } = this[internal];
    const { rowCount, forEach } = blocksOf(schema, source);
    const columns = schema.classes.map(() => new Float64Array(rowCount));
    forEach((cells, scores, start) => {
      score(cells, scores);
      softmax(scores);
      columns.forEach((column, label) => column.set(scores[label], start));
    });
    return numberTable(schema.classes.map(String), columns);
  }

  /** Each row's most probable label or, given a threshold, `positive` wherever it reaches that. */
  predict(source: Source, options?: Threshold): Value[] {
    return this.#label(source, options ? byThreshold("predict", options, this.classes) : undefined);
  }

  /** Each row's label of least expected cost. */
  decide(source: Source, costs: Costs): Value[] {
    return this.#label(source, byCost(costs, this.classes));
  }

  /** One row's most probable label, and its probability. */
  classify(row: Row): Classification {
    const { schema, score } = this[internal];
    return (this.#classify ??= classifier(schema, score))(row);
  }

  /** One row's answer, and the evidence for it column by column. */
  explain(row: Row): Explanation {
    const { schema, breakdown } = this[internal];
    return new Explanation(
      schema,
      row,
      this.classify(row),
      breakdown(readRow(row, schema.features)),
    );
  }

  /** How much each table's evidence varies over `data`, largest first. */
  importance(data: Dataset): Table<TableImportance> {
    return importanceOf(this[internal], data);
  }

  /** What `JSON.stringify` writes, and `loadModel` reads. */
  toJSON(): object {
    return saveModel(this);
  }

  #label(source: Source, choose: Chooser | undefined): Value[] {
    const { schema, score } = this[internal];
    const { rowCount, forEach } = blocksOf(schema, source);
    const [labels, classes] = [new Array<Value>(rowCount), [...schema.classes]];
    forEach((cells, scores, start) => {
      const choices = new Int32Array(scores[0].length);
      score(cells, scores);
      if (choose) softmax(scores);
      (choose ?? pickWinners)(scores, choices);
      for (let row = 0; row < choices.length; row++) labels[start + row] = classes[choices[row]];
    });
    return labels;
  }
}
