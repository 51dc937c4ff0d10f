import { positionOf } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { numberTable, type Source, type Table } from "../data/table.ts";
import { type AdditiveWorkings, evidenceOf, tableNames } from "./additive.ts";
import { Model } from "./model.ts";

/** A model whose score for a class is a prior plus tables of evidence. */
export abstract class AdditiveModel extends Model {
  abstract override readonly [internal]: AdditiveWorkings;
  #tables: readonly string[] | undefined;

  /** The names of the model's tables: each column's, and "a × b" for a pair. */
  get tables(): readonly string[] {
    return this.#tables ??= Object.freeze(tableNames(this[internal]));
  }

  /** What one table adds to each class's log-score, for a source that has that table's columns. */
  evidence(table: string, source: Source): Table<Record<string, number>> {
    const columns = evidenceOf(this[internal], positionOf(table, this.tables, "table"), source);
    return numberTable(this.classes.map(String), columns);
  }

  /** What was learned in one of `tables`, with a column for each class. */
  abstract parameters(table: string): Table;
}
