import { checkDataset, type Dataset } from "../data/dataset.ts";
import { pickRows, Table } from "../data/table.ts";
import { missingLike, newScores } from "../engine/blocks.ts";
import { evenSample, times, total } from "../math/arrays.ts";
import { clamp } from "../math/bins.ts";
import type { Scores } from "../math/softmax.ts";
import { evidenceOf, isAdditive, tableNames } from "./additive.ts";
import { blocksOf, type Workings } from "./workings.ts";

export type TableImportance = {
  table: string;
  /** The mean distance of its log-odds from their mean, averaged over the classes. */
  importance: number;
};

const MOST_ROWS = 10_000;
/** Evidence beyond this is certainty, and more of it should not count for more. */
const MOST_LOG_ODDS = 30;

export function importanceOf(workings: Workings, data: Dataset): Table<TableImportance> {
  checkDataset("importance", data);
  const { features } = workings.schema;
  // Other models must be scored whole for each column, so a wide one gets fewer rows.
  const most = isAdditive(workings) ? MOST_ROWS : clamp(1e7 / features.length ** 2, 100, MOST_ROWS);
  const sample = pickRows(data.table, evenSample(data.rowCount, Math.floor(most)));
  blocksOf(workings.schema, sample); // tells of unseen values once, and not for each table
  const names = isAdditive(workings) ? tableNames(workings) : features.map(({ name }) => name);
  const rows = names.map((table, at) => {
    const evidence = isAdditive(workings)
      ? evidenceOf(workings, at, sample, true)
      : lossWithout(workings, at, sample);
    return { table, importance: spreadOf(evidence) };
  });
  return Table.from(rows.sort((a, b) => b.importance - a.importance));
}

/** What each class's score would lose if one feature were missing. */
function lossWithout({ schema, score }: Workings, feature: number, sample: Table): Scores {
  const losses = newScores(schema.classes.length, sample.rowCount);
  blocksOf(schema, sample, true).forEach((cells, scores, start) => {
    score(cells, scores);
    losses.forEach((own, label) => own.set(scores[label], start));
    score(cells.with(feature, missingLike(cells[feature])), scores);
    losses.forEach((own, label) => scores[label].forEach((lost, at) => own[start + at] -= lost));
  });
  return losses;
}

/** Each class is set against the mean of the others, which for two classes gives the log-odds. */
function spreadOf(evidence: Scores): number {
  const [classCount, rowCount] = [evidence.length, evidence[0].length];
  for (let row = 0; row < rowCount; row++) {
    const highest = evidence.reduce((most, own) => Math.max(most, own[row]), -Infinity);
    let sum = 0;
    for (const own of evidence) sum += own[row] = Math.max(own[row] - highest, -MOST_LOG_ODDS);
    for (const own of evidence) own[row] -= (sum - own[row]) / (classCount - 1);
  }
  const spreads = times(classCount, (label) => {
    const mean = total(evidence[label]) / rowCount;
    return total(evidence[label].map((logOdds) => Math.abs(logOdds - mean))) / rowCount;
  });
  return total(Float64Array.from(spreads)) / classCount;
}
