import { counted } from "../checks/errors.ts";
import { checkValue, wholeNumber } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { isUnseen, shownValue } from "../data/read_features.ts";
import type { Row } from "../data/source.ts";
import { Displayable } from "../display/displayable.ts";
import { formatPercent, type View } from "../display/view.ts";
import { IMPOSSIBLE } from "../engine/scorer.ts";
import type { Breakdown, Classification, Schema } from "./workings.ts";

/** What one column, or one pair of columns, says about a row. */
export interface Evidence {
  column: string;
  value: Value | null;
  /** Present if the value is a category that training lacked, and so counts as missing. */
  unseen?: true;
  /** Above 0 speaks for the explanation's `label`, below 0 for the class it is set `against`. */
  logOdds: number;
  /** What the column adds to each class's log-score, in the order of `classes`. */
  scores: number[];
  /** For text: the words, those that mattered most first. */
  words?: { word: string; logOdds: number }[];
}

const MOST_SHOWN = 25;

/** Why a model gave its answer: `prior` plus each `logOdds` is the log-odds of the answer. */
export class Explanation extends Displayable {
  readonly classes: readonly Value[];
  readonly label: Value;
  readonly probability: number;
  /** The second most probable class. */
  readonly against: Value;
  /** The log-odds of `label` against `against` before any column is seen. */
  readonly prior: number;
  readonly evidence: readonly Evidence[];
  /** The log-odds once every column is seen. */
  readonly logOdds: number;

  constructor(
    { classes, features }: Schema,
    row: Row,
    { label, probability }: Classification,
    { prior, shares }: Breakdown,
  ) {
    super();
    const values = features.map((feature) => shownValue(row, feature));
    const totals = prior.map((start, at) => shares.reduce((sum, s) => sum + s.scores[at], start));
    const winner = classes.indexOf(label);
    const rival = totals.reduce(
      (best, score, at) => at !== winner && score > totals[best] ? at : best,
      winner === 0 ? 1 : 0,
    );
    const logOddsOf = (scores: number[]): number => scores[winner] - scores[rival];
    this.classes = Object.freeze(classes);
    this.label = label;
    this.probability = probability;
    this.against = classes[rival];
    this.prior = logOddsOf(prior);
    this.logOdds = logOddsOf(totals);
    this.evidence = shares.map(({ features: read, scores, words }) => {
      const piece: Evidence = {
        column: read.map((at) => features[at].name).join(" × ") || "(columns together)",
        value: read.length > 1
          ? read.map((at) => values[at] ?? "missing").join(" × ")
          : values[read[0]] ?? null,
        logOdds: logOddsOf(scores),
        scores,
      };
      if (read.some((at) => isUnseen(values[at], features[at]))) piece.unseen = true;
      if (words) {
        piece.words = words.map(({ word, scores }) => ({ word, logOdds: logOddsOf(scores) })).sort(
          byStrength,
        );
      }
      return piece;
    });
  }

  /** At most `count` pieces of evidence: the strongest, and then the rest summed into one. */
  strongest(count: number): Pick<Evidence, "column" | "value" | "unseen" | "logOdds">[] {
    checkValue("strongest", "the count", count, wholeNumber(1, 1e9));
    const sorted = this.evidence.toSorted(byStrength);
    if (sorted.length <= count) return sorted;
    const rest = sorted.splice(count - 1);
    const logOdds = rest.reduce((sum, piece) => sum + piece.logOdds, 0);
    return [...sorted, { column: `(${counted(rest.length, "other")})`, value: null, logOdds }];
  }

  protected view(): View {
    const line = (name: string, value: Value | null, logOdds: number): unknown[] => [
      name,
      value === null ? null : String(value),
      isDecisive(logOdds) ? logOdds * Infinity : logOdds,
      logOdds > 0 ? String(this.label) : logOdds < 0 ? String(this.against) : "",
    ];
    const header = ["evidence", "value", "log-odds", "favours"];
    const words = this.evidence.flatMap(({ column, words = [] }) =>
      words.map(({ word, logOdds }) => ({ column, word, logOdds }))
    ).sort(byStrength).slice(0, 10);
    const wordLines = words.map(({ column, word, logOdds }) => line(column, word, logOdds));
    return [
      `${this.label}, with probability ${formatPercent(this.probability)}. ` +
      `The log-odds of ${this.label} against ${this.against} add up as follows.`,
      {
        header,
        rows: [
          line("(prior)", null, this.prior),
          ...this.strongest(MOST_SHOWN).map(({ column, value, unseen, logOdds }) =>
            line(column, unseen ? `${value} (unseen)` : value, logOdds)
          ),
          line("(total)", null, this.logOdds),
        ],
      },
      ...(words.length > 0 ? ["The words that mattered most:", { header, rows: wordLines }] : []),
    ];
  }
}

/** Whether log-odds come from a probability of zero, or are as good as that. */
export function isDecisive(logOdds: number): boolean {
  return Math.abs(logOdds) > -IMPOSSIBLE / 2;
}

function byStrength(first: { logOdds: number }, second: { logOdds: number }): number {
  return Math.abs(second.logOdds) - Math.abs(first.logOdds);
}
