import { newScores } from "../../engine/blocks.ts";
import type { Labels } from "../../engine/tallies.ts";
import { evenSample, gather, rowsWhere } from "../../math/arrays.ts";
import type { Scores } from "../../math/softmax.ts";
import type { Model } from "../model.ts";
import { savedBody } from "../saving/format.ts";
import { checkSize, sizeOf } from "../saving/size.ts";
import { AdaBoostModel } from "./model.ts";
import type { Member, Stop } from "./vote.ts";
import { fitScale } from "./scale.ts";

/** The vote of a lone member that is no better than chance: it decides, with no confidence. */
const TOKEN_VOTE = 1e-3;
/** One number is fitted to these rows' votes, so more would only cost time. */
const MOST_ROWS = 20_000;

/** The members so far, and the votes that they have cast on the training rows. */
export class Ensemble<Base extends Model> {
  /** The sum of the members' α. */
  votes = 0;
  readonly #members: Member<Base>[] = [];
  #memberSize = 0;
  #bestDiscarded: Member<Base> | undefined;
  readonly #rows: Int32Array;
  readonly #labels: Int32Array;
  readonly #weights: Float64Array;
  readonly #cast: Scores;

  constructor({ ofRow, classCount }: Labels, weights: Float64Array) {
    const counting = rowsWhere(ofRow.length, (row) => weights[row] > 0);
    this.#rows = gather(counting, evenSample(counting.length, MOST_ROWS));
    this.#labels = gather(ofRow, this.#rows);
    this.#weights = gather(weights, this.#rows);
    this.#cast = newScores(classCount, this.#rows.length);
  }

  add(member: Member<Base>, answers: Int32Array): void {
    this.#memberSize ||= sizeOf(savedBody(member.model));
    checkSize(this.#memberSize * this.#members.push(member));
    const [rows, cast, { alpha }] = [this.#rows, this.#cast, member];
    for (let at = 0; at < rows.length; at++) cast[answers[rows[at]]][at] += alpha;
    this.votes += alpha;
  }

  /** The best model that was no better than chance is kept in case no other is. */
  discard(fitted: Omit<Member<Base>, "alpha">): void {
    if (fitted.error >= (this.#bestDiscarded?.error ?? Infinity)) return;
    this.#bestDiscarded = { ...fitted, alpha: TOKEN_VOTE };
  }

  toModel(stop: Stop, roundsFitted: number): AdaBoostModel<Base> {
    if (this.#members.length === 0) {
      return new AdaBoostModel({
        members: [this.#bestDiscarded!],
        scale: 1,
        stop: "chance",
        roundsFitted,
      });
    }
    const scale = fitScale(this.#cast, this.#labels, this.#weights, this.votes);
    return new AdaBoostModel({ members: this.#members, scale, stop, roundsFitted });
  }
}
