import { viewOf } from "../display/displayable.ts";
import { counted } from "../checks/errors.ts";
import { CategoryIndex } from "../data/category_index.ts";
import { checkDataset, type Dataset, labelsOf } from "../data/dataset.ts";
import type { Cells } from "../data/features.ts";
import { Table } from "../data/table.ts";
import type { View } from "../display/view.ts";
import { times } from "../math/arrays.ts";
import { pickWinners, type Scores } from "../math/softmax.ts";
import { newScores } from "./blocks.ts";
import type { Breakdown } from "./explanation.ts";
import { Model } from "./model.ts";
import type { SavedAdaBoost, SavedBody } from "./saved_format.ts";

export interface Member<Base extends Model = Model> {
  model: Base;
  round: number;
  /** ε: the weighted share of the training rows that it got wrong. */
  error: number;
  /** α: the weight of its vote. */
  alpha: number;
}

export type Stop = SavedAdaBoost["stop"];

const STOP_REASONS: Record<Stop, string> = {
  rounds: "it was the last round allowed",
  chance: "the model fitted was no better than chance",
  perfect: "its model made no mistake on the training rows",
  collapse: "the weights had collapsed onto a few rows; try a lower learningRate",
};

/** A weighted vote of models. */
export class AdaBoostModel<Base extends Model = Model> extends Model {
  /** The models that vote, in the order of their rounds. */
  readonly members: readonly Readonly<Member<Base>>[];
  readonly #stop: Stop;
  #room: { scores: Scores; winners: Int32Array } | undefined;

  /** @internal */
  constructor(
    members: Member<Base>[],
    stop: Stop,
    /** How many models were fitted, counting any that were discarded. */
    readonly roundsFitted: number,
  ) {
    super(members[0].model.schema);
    this.members = Object.freeze(members.map((member) => Object.freeze(member)));
    this.#stop = stop;
  }

  /** A row for each round kept: `round`, `error` and `alpha`. */
  get history(): Table {
    return Table.from(this.members.map(({ round, error, alpha }) => ({ round, error, alpha })));
  }

  get stopReason(): string {
    return `Stopped at round ${this.roundsFitted}: ${STOP_REASONS[this.#stop]}.`;
  }

  /** For each round kept, the accuracy on `data` of the vote so far and of that member alone. */
  accuracyByRound(data: Dataset): Table {
    checkDataset("accuracyByRound", data);
    const index = new CategoryIndex(this.classes);
    const ownLabels = data.classes.map((label) => index.nearest(label) - 1);
    const labels = labelsOf(data).map((label) => ownLabels[label]);
    const [together, alone] = times(2, () => new Float64Array(this.members.length));
    this.blocksOf(data).forEach((cells, scores, start) => {
      const countRight = (winners: Int32Array): number => {
        let right = 0;
        for (let row = 0; row < winners.length; row++) {
          right += +(winners[row] === labels[start + row]);
        }
        return right;
      };
      this.#vote(cells, scores, (member, winners) => {
        alone[member] += countRight(winners);
        pickWinners(scores, winners);
        together[member] += countRight(winners);
      });
    });
    return Table.from({
      round: this.members.map(({ round }) => round),
      accuracy: together.map((right) => right / data.rowCount),
      memberAccuracy: alone.map((right) => right / data.rowCount),
    });
  }

  /** @internal Twice the votes, so that their softmax is the probabilities. */
  score(cells: readonly Cells[], scores: Scores): void {
    this.#vote(cells, scores);
  }

  #vote(
    cells: readonly Cells[],
    votes: Scores,
    afterMember?: (member: number, winners: Int32Array) => void,
  ): void {
    const rowCount = votes[0].length;
    if (this.#room?.winners.length !== rowCount) {
      this.#room = { scores: newScores(votes.length, rowCount), winners: new Int32Array(rowCount) };
    }
    const { scores, winners } = this.#room;
    for (const classVotes of votes) classVotes.fill(0);
    this.members.forEach(({ model, alpha }, member) => {
      model.score(cells, scores);
      pickWinners(scores, winners);
      for (let row = 0; row < rowCount; row++) votes[winners[row]][row] += 2 * alpha;
      afterMember?.(member, winners);
    });
  }

  /**
   * @internal A vote is no sum of columns. A column's share is the votes that would move if it
   * alone were missing, and a last share holds whatever that leaves.
   */
  breakdown(cells: readonly Cells[]): Breakdown {
    const featureCount = this.schema.features.length;
    // One what-if a row: each feature missing in turn, then all of them, then none.
    const [allMissing, noneMissing] = [featureCount, featureCount + 1];
    const votes = newScores(this.classes.length, featureCount + 2);
    const scores = newScores(this.classes.length, featureCount + 2);
    const winners = new Int32Array(featureCount + 2);
    for (const { model, alpha } of this.members) {
      const { prior, shares } = model.breakdown(cells);
      scores.forEach((whatIfs, label) => {
        whatIfs.fill(shares.reduce((sum, share) => sum + share.scores[label], prior[label]));
        whatIfs[allMissing] = prior[label];
        for (const share of shares) {
          for (const feature of share.features) whatIfs[feature] -= share.scores[label];
        }
      });
      pickWinners(scores, winners);
      winners.forEach((winner, whatIf) => votes[winner][whatIf] += 2 * alpha);
    }
    const shares = times(featureCount, (feature) => ({
      features: [feature],
      scores: votes.map((whatIfs) => whatIfs[noneMissing] - whatIfs[feature]),
    }));
    const rest = votes.map((whatIfs, label) =>
      shares.reduce(
        (left, { scores }) => left - scores[label],
        whatIfs[noneMissing] - whatIfs[allMissing],
      )
    );
    return {
      prior: votes.map((whatIfs) => whatIfs[allMissing]),
      shares: [...shares, { features: [], scores: rest }],
    };
  }

  /** @internal */
  body(): SavedBody {
    const members = this.members.map(({ model, ...vote }) => ({ ...vote, model: model.body() }));
    return { type: "adaBoost", stop: this.#stop, roundsFitted: this.roundsFitted, members };
  }

  protected view(): View {
    const size = counted(this.members.length, "member");
    return [
      `AdaBoost with ${size}: ${this.describeSchema()}. ${this.stopReason}`,
      ...viewOf(this.history),
    ];
  }
}
