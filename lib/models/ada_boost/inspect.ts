// Looks inside a vote: column by column for one row, and round by round for many.
import { internal } from "../../checks/internal.ts";
import { CategoryIndex } from "../../data/category_index.ts";
import { checkDataset, type Dataset, labelsOf } from "../../data/dataset.ts";
import type { Cells } from "../../data/features.ts";
import { Table } from "../../data/table.ts";
import { newScores } from "../../engine/blocks.ts";
import { times } from "../../math/arrays.ts";
import { pickWinners } from "../../math/softmax.ts";
import type { Model } from "../model.ts";
import { blocksOf, type Breakdown, breakdownOfWhatIfs, type Schema } from "../workings.ts";
import { countVotes, type Vote } from "./vote.ts";

/** Each member's own breakdown tells how it would vote without a column, with no more scoring. */
export function breakdownOfVote(
  { members, scale }: Vote<Model>,
  cells: readonly Cells[],
): Breakdown {
  const classCount = members[0].model.classes.length;
  // One what-if a row: each feature missing in turn, then all of them, then none.
  const [allMissing, noneMissing] = [cells.length, cells.length + 1];
  const [votes, scores] = times(2, () => newScores(classCount, cells.length + 2));
  const winners = new Int32Array(cells.length + 2);
  for (const { model, alpha } of members) {
    const { prior, shares } = model[internal].breakdown(cells);
    scores.forEach((whatIfs, label) => {
      whatIfs.fill(shares.reduce((sum, share) => sum + share.scores[label], prior[label]));
      whatIfs[allMissing] = prior[label];
      for (const share of shares) {
        for (const feature of share.features) whatIfs[feature] -= share.scores[label];
      }
    });
    pickWinners(scores, winners);
    winners.forEach((winner, whatIf) => votes[winner][whatIf] += scale * alpha);
  }
  const votesIf = (whatIf: number): number[] => votes.map((own) => own[whatIf]);
  return breakdownOfWhatIfs(
    votesIf(noneMissing),
    times(cells.length, votesIf),
    votesIf(allMissing),
  );
}

export type RoundAccuracy = {
  round: number;
  /** Of the vote so far. */
  accuracy: number;
  memberAccuracy: number;
};

export function accuracyByRound(
  vote: Vote<Model>,
  schema: Schema,
  data: Dataset,
): Table<RoundAccuracy> {
  checkDataset("accuracyByRound", data);
  const index = new CategoryIndex(schema.classes);
  const ownLabels = data.classes.map((label) => index.nearest(label) - 1);
  const labels = labelsOf(data).map((label) => ownLabels[label]);
  const [together, alone] = times(2, () => new Float64Array(vote.members.length));
  blocksOf(schema, data).forEach((cells, scores, start) => {
    const countRight = (winners: Int32Array): number => {
      let right = 0;
      for (let row = 0; row < winners.length; row++) {
        right += +(winners[row] === labels[start + row]);
      }
      return right;
    };
    countVotes(vote, cells, scores, (member, winners) => {
      alone[member] += countRight(winners);
      pickWinners(scores, winners);
      together[member] += countRight(winners);
    });
  });
  return Table.from({
    round: vote.members.map(({ round }) => round),
    accuracy: together.map((right) => right / data.rowCount),
    memberAccuracy: alone.map((right) => right / data.rowCount),
  });
}
