// What each kind of model supplies, and how rows are put through it.
import { fail, quote } from "../checks/errors.ts";
import type { internal } from "../checks/internal.ts";
import type { Value } from "../data/column.ts";
import type { Cells, Feature } from "../data/features.ts";
import { readFeatures, readRow } from "../data/read_features.ts";
import type { Row } from "../data/source.ts";
import type { Source } from "../data/table.ts";
import { withProgress } from "../display/progress.ts";
import { forEachBlock, missingLike, newScores } from "../engine/blocks.ts";
import type { Score } from "../engine/class_scores.ts";
import { pickWinners, type Scores, softmax } from "../math/softmax.ts";

/** What a model reads and what it answers. The members of a boosted model share one. */
export interface Schema {
  classes: readonly Value[];
  features: readonly Feature[];
}

/** One row's log-scores, by class, as a prior plus shares that add up exactly. */
export interface Breakdown {
  prior: number[];
  shares: {
    /** The positions of the features that the share comes from; none for a remainder. */
    features: readonly number[];
    scores: number[];
    words?: { word: string; scores: number[] }[];
  }[];
}

export interface Workings {
  schema: Schema;
  /** Every kind of answer comes from these log-scores. */
  score: Score;
  /** Where one row's scores come from. */
  breakdown(cells: readonly Cells[]): Breakdown;
  /** What the learner's saved form reads back. It may hold typed arrays, and is not a copy. */
  saved(): object;
}

/** All that is needed of a model to get its answers. */
export interface Scoring {
  [internal]: Pick<Workings, "score">;
}

/** A source's rows, checked, to be visited a block at a time with room for their scores. */
export interface Blocks {
  rowCount: number;
  forEach(visit: (cells: Cells[], scores: Scores, start: number) => void): void;
}

function checkReady({ classes }: Schema): void {
  if (classes.length > 1) return;
  fail(
    `The model has seen a single class, ${quote(classes[0])}. ` +
      "Update it with rows of another class before asking it anything.",
  );
}

/** `isQuiet` passes over unseen values, as for rows that were split off the training data. */
export function blocksOf(schema: Schema, source: Source, isQuiet: boolean = false): Blocks {
  checkReady(schema);
  const { rowCount, cellsOf } = readFeatures(source, schema.features, isQuiet);
  return {
    rowCount,
    forEach: (visit) =>
      withProgress(
        "Predicting",
        (report) =>
          forEachBlock(
            rowCount,
            schema.classes.length,
            schema.features.length,
            (start, end, scores) => {
              visit(cellsOf(start, end), scores, start);
              report(end / rowCount);
            },
          ),
      ),
  };
}

export interface Classification {
  label: Value;
  probability: number;
}

/** Returns what gives one row's most probable label. */
export function classifier(schema: Schema, score: Score): (row: Row) => Classification {
  checkReady(schema);
  const [scores, winner] = [newScores(schema.classes.length, 1), new Int32Array(1)];
  return (row) => {
    score(readRow(row, schema.features), scores);
    pickWinners(scores, winner);
    softmax(scores);
    return { label: schema.classes[winner[0]], probability: scores[winner[0]][0] };
  };
}

/**
 * The breakdown of a model that is no sum of columns. A column's share is what the scores would
 * lose if it alone were missing, and a last share holds whatever that leaves.
 */
export function breakdownOfWhatIfs(
  scores: number[],
  withoutEach: number[][],
  withoutAny: number[],
): Breakdown {
  const shares = withoutEach.map((without, feature) => (
    { features: [feature], scores: scores.map((score, label) => score - without[label]) }
  ));
  const rest = scores.map((score, label) =>
    shares.reduce((left, share) => left - share.scores[label], score - withoutAny[label])
  );
  return { prior: withoutAny, shares: [...shares, { features: [], scores: rest }] };
}

/** Finds the what-ifs by scoring the row again and again. */
export function breakdownByScoring(
  score: Score,
  schema: Schema,
  cells: readonly Cells[],
): Breakdown {
  const scoresOf = (row: readonly Cells[]): number[] => {
    const scores = newScores(schema.classes.length, 1);
    score(row, scores);
    return scores.map(([only]) => only);
  };
  const missing = cells.map(missingLike);
  const withoutEach = missing.map((blank, feature) => scoresOf(cells.with(feature, blank)));
  return breakdownOfWhatIfs(scoresOf(cells), withoutEach, scoresOf(missing));
}
