// One round of boosting, for one set of tables.
import { type Contests, scoreCountOf } from "../../engine/contests.ts";
import { type Scale, Smoother } from "../../engine/smoothing.ts";
import { type Span, TableSet } from "../../engine/table_set.ts";
import { clamp } from "../../math/bins.ts";
import type { Layout, Problem } from "./layout.ts";
import type { Split } from "./splitting.ts";
import { SCALES, STEPS, STOPPING } from "./tuning.ts";

export interface Stride {
  rate: number;
  momentum: number;
  wordScale: Scale;
}

function scalesOf({ axes, codes, down }: Layout, wordScale: Scale, { turns }: Split): Scale[] {
  if (!(codes instanceof Int32Array)) return [wordScale];
  if (axes.length > 1) return turns.length > 1 ? SCALES.pairInTurns : SCALES.pair;
  if (down.ordered > 0) return SCALES.number;
  const [clear, faint] = SCALES.category;
  return [clear, { ...faint, damping: faint.damping * Math.sqrt(Math.max(1, down.length / 4)) }];
}

/** A set of tables that is boosted on most of the rows and judged on the rest. */
export class Bag {
  readonly #problem: Problem;
  readonly #contests: Contests;
  readonly #smoother: Smoother;
  #layouts: Layout[] = [];
  #tables: TableSet;
  /** Each table's last share of the rate, and the shares that it has let pass since. */
  #shares: number[] = [];
  #owed: number[] = [];
  #bestGain = 0;
  #round = 0;
  /** The weight of all the last round's contests. */
  #mistaken = Infinity;

  constructor(problem: Problem, contests: Contests, readonly split: Split) {
    this.#problem = problem;
    this.#contests = contests;
    this.#smoother = new Smoother(scoreCountOf(problem.logPriors.length));
    this.#tables = new TableSet(problem.logPriors, [], new Float64Array(0));
  }

  snapshot(): Float64Array {
    return this.#tables.logs.slice();
  }

  /** Goes on from a snapshot. Layouts beyond its end start as empty tables. */
  restart(layouts: Layout[], snapshot: Float64Array): void {
    this.#layouts = layouts;
    this.#tables = new TableSet(this.#problem.logPriors, layouts, snapshot);
    [this.#shares, this.#owed] = [1, 0].map((start) => layouts.map(() => start));
    this.#bestGain = 0;
  }

  /** The held-out rows' summed log loss. */
  heldLoss(): number {
    const { labels, weights } = this.#problem;
    return this.#tables.sumOver(this.split.held, (probabilities, start) => {
      let loss = 0;
      for (let at = 0; at < probabilities[0].length; at++) {
        const probability = probabilities[labels[start + at]][at];
        loss -= weights[start + at] * Math.log(Math.max(probability, STOPPING.leastProbability));
      }
      return loss;
    });
  }

  /** Adds some rows' contests, at this bag's probabilities, and returns their weight. */
  enter(spans: Span[]): number {
    const least = clamp(this.#mistaken / STEPS.fewestContests, 1e-6, STEPS.lightestContest);
    const weightOf = (span: Span): number =>
      this.#tables.sumOver(span, (block, start) => this.#contests.enter(block, start, least));
    return spans.reduce((sum, span) => sum + weightOf(span), 0);
  }

  /** A round: a step for each table in turn. Those that gain little take short ones, or wait. */
  boost(stride: Stride, turns: Span[][] = this.split.turns): void {
    this.#contests.clear();
    this.#mistaken = this.enter(turns[this.#round++ % turns.length]);
    let bestGain = 0;
    this.#layouts.forEach((_, table) => {
      if (this.#owed[table] + this.#shares[table] < STEPS.leastShare) {
        this.#owed[table] += this.#shares[table];
      } else bestGain = Math.max(bestGain, this.#step(table, stride));
    });
    this.#bestGain = bestGain;
  }

  /** Returns what a whole step would have gained. */
  #step(table: number, { rate, momentum, wordScale }: Stride): number {
    const [layout, contests] = [this.#layouts[table], this.#contests];
    const { codes, cellCount, axes } = layout;
    const isText = !(codes instanceof Int32Array);
    const pull = isText ? contests.tallyWords(codes, cellCount) : contests.tally(codes, cellCount);
    const scales = scalesOf(layout, wordScale, this.split);
    const { step, gain, chance } = this.#smoother.step(pull, layout, scales);
    if (isText) {
      const multiple = contests.absorbWords(codes, step, Math.min(1, STEPS.wordRate * rate));
      this.#tables.move(table, step, multiple, momentum);
      // Words that come together all claim the same gain, so it is no measure for other tables.
      return 0;
    }
    const realGain = Math.max(0, gain - STEPS.chanceShare * chance) + STEPS.leastGain;
    const greed = axes.length > 1 ? STEPS.pairGreed : STEPS.greed;
    this.#shares[table] = Math.min(1, realGain / this.#bestGain) ** greed;
    const share = Math.min(1, this.#owed[table] + this.#shares[table]);
    this.#owed[table] = 0;
    // The log-odds of two classes take both their steps.
    const sides = this.#smoother.scoreCount === 1 ? 2 : 1;
    this.#tables.move(table, step, sides * rate * share, momentum);
    contests.absorb(step, cellCount);
    return realGain;
  }
}
