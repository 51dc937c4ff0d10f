// The workings of a model whose score for a class is a prior plus some tables of evidence.
import type { Cells, WordCounts } from "../data/features.ts";
import type { Source } from "../data/table.ts";
import { newScores } from "../engine/blocks.ts";
import { addUp, scoreAlone } from "../engine/class_scores.ts";
import { wordScore } from "../engine/score_sum.ts";
import type { Scorer, Sum, WordSum } from "../engine/scorer.ts";
import type { Scores } from "../math/softmax.ts";
import { blocksOf, type Breakdown, type Schema, type Workings } from "./workings.ts";

export interface Tables {
  schema: Schema;
  /** For each class, its log prior plus its scorer from each table. */
  sums: readonly Sum[];
  /** The positions of a table's features. Default: table t reads feature t. */
  featuresOf?(table: number): readonly number[];
  /** What a table's scorers read, given the cells of its own features. Default: those cells. */
  inputOf?(table: number, cells: readonly Cells[]): Cells;
}

export type AdditiveWorkings = Workings & Required<Tables>;

/** Where tables have an `inputOf`, `score` must be given too. */
export function additive(
  given: Tables & Pick<Workings, "saved"> & Partial<Workings>,
): AdditiveWorkings {
  const workings: AdditiveWorkings = {
    schema: given.schema,
    sums: given.sums,
    saved: given.saved,
    featuresOf: given.featuresOf ?? ((table) => [table]),
    inputOf: given.inputOf ?? ((_, [cells]) => cells),
    score: given.score ?? addUp(given.sums),
    breakdown: (cells) => breakdownOf(workings, cells),
  };
  return workings;
}

export function isAdditive(workings: Workings): workings is AdditiveWorkings {
  return "sums" in workings;
}

/** One table's scorer for each class. */
export function scorersOf({ sums }: AdditiveWorkings, table: number): Scorer[] {
  return sums.map(({ plus }) => plus[table]);
}

export function tableNames({ schema, sums, featuresOf }: AdditiveWorkings): string[] {
  return sums[0].plus.map((_, table) =>
    featuresOf(table).map((feature) => schema.features[feature].name).join(" × ")
  );
}

/** What one table adds to each class's log-score, for a source that has that table's columns. */
export function evidenceOf(
  workings: AdditiveWorkings,
  table: number,
  source: Source,
  isQuiet: boolean = false,
): Scores {
  const { schema: { classes, features }, featuresOf, inputOf } = workings;
  const read = featuresOf(table).map((feature) => features[feature]);
  const { rowCount, forEach } = blocksOf({ classes, features: read }, source, isQuiet);
  const columns = classes.map(() => new Float64Array(rowCount));
  forEach((cells, scores, start) => {
    scoreAlone(scorersOf(workings, table), inputOf(table, cells), scores);
    columns.forEach((column, label) => column.set(scores[label], start));
  });
  return columns;
}

function breakdownOf(workings: AdditiveWorkings, cells: readonly Cells[]): Breakdown {
  const { schema, sums, featuresOf, inputOf } = workings;
  const room = newScores(sums.length, 1);
  const shares = sums[0].plus.map(({ shape }, table) => {
    const [features, scorers] = [featuresOf(table), scorersOf(workings, table)];
    const input = inputOf(table, features.map((feature) => cells[feature]));
    scoreAlone(scorers, input, room);
    const scores = room.map((own) => own[0]);
    if (shape !== "words") return { features, scores };
    const { starts, codes, counts } = input as WordCounts;
    const vocabulary = schema.features[features[0]].categories as string[];
    const words = Array.from(codes.subarray(0, starts[1]), (code, entry) => ({
      word: vocabulary[code - 1],
      scores: scorers.map((scorer) => wordScore(scorer as WordSum, code, counts[entry])),
    }));
    return { features, scores, words: words.slice(1) };
  });
  return { prior: sums.map(({ start }) => start), shares };
}
