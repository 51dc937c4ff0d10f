import { counted } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import type { Dataset } from "../../data/dataset.ts";
import { Table } from "../../data/table.ts";
import { viewOf } from "../../display/displayable.ts";
import type { View } from "../../display/view.ts";
import { describeSchema } from "../describe.ts";
import { Model } from "../model.ts";
import { savedBody } from "../saving/format.ts";
import type { Workings } from "../workings.ts";
import { accuracyByRound, breakdownOfVote, type RoundAccuracy } from "./inspect.ts";
import { countVotes, type Member, type Stop, type Voted } from "./vote.ts";

const STOP_REASONS: Record<Stop, string> = {
  rounds: "it was the last round allowed",
  chance: "the model fitted was no better than chance",
  perfect: "its model made no mistake on the training rows",
  collapse: "the weights had collapsed onto a few rows; try a lower learningRate",
};

/** A weighted vote of models. */
export class AdaBoostModel<Base extends Model = Model> extends Model {
  readonly type = "adaBoost";
  readonly [internal]: Workings;
  /** The models that vote, in the order of their rounds. */
  readonly members: readonly Readonly<Member<Base>>[];
  readonly stopReason: string;

  /** What the votes are multiplied by before their softmax. */
  readonly scale: number;
  /** How many models were fitted, counting any that were discarded. */
  readonly roundsFitted: number;

  constructor({ members, scale, stop, roundsFitted }: Voted<Base>) {
    super();
    this.scale = scale;
    this.roundsFitted = roundsFitted;
    this.members = Object.freeze(members.map((member) => Object.freeze(member)));
    this.stopReason = `Stopped at round ${roundsFitted}: ${STOP_REASONS[stop]}.`;
    this[internal] = {
      schema: members[0].model[internal].schema,
      score: (cells, scores) => countVotes(this, cells, scores),
      breakdown: (cells) => breakdownOfVote(this, cells),
      saved: () => ({
        stop,
        roundsFitted,
        scale,
        members: members.map(({ model, ...rest }) => ({ ...rest, model: savedBody(model) })),
      }),
    };
  }

  /** A row for each round kept. */
  get history(): Table<Omit<Member<Base>, "model">> {
    const rows = this.members.map(({ round, error, alpha }) => ({ round, error, alpha }));
    return Table.from(rows);
  }

  /** For each round kept, the accuracy on `data` of the vote so far and of that member alone. */
  accuracyByRound(data: Dataset): Table<RoundAccuracy> {
    return accuracyByRound(this, this[internal].schema, data);
  }

  protected view(): View {
    const size = counted(this.members.length, "member");
    const summary = `AdaBoost with ${size}: ${describeSchema(this)}. ${this.stopReason}`;
    return [summary, ...viewOf(this.history)];
  }
}
