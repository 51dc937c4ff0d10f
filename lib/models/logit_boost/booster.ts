// The course of a fit: single columns, then pairs in batches while they pay, then all the rows.
import { LIMITS } from "../../checks/limits.ts";
import { ClassMatrix } from "../../engine/class_matrix.ts";
import { Contests, scoreCountOf } from "../../engine/contests.ts";
import { type Scale, Smoother } from "../../engine/smoothing.ts";
import { type Span, tablesIn } from "../../engine/table_set.ts";
import { times, total } from "../../math/arrays.ts";
import { clamp } from "../../math/bins.ts";
import { Bag } from "./bag.ts";
import { cellsIn, type Layout } from "./layout.ts";
import { findPairs } from "./pair_search.ts";
import type { Plan } from "./splitting.ts";
import { FINISH, PACE, PAIRS, SCALES, STEPS, STOPPING } from "./tuning.ts";

/** The best tables so far, for each bag, and the rounds that led to them. */
interface Standing {
  layouts: Layout[];
  logsByBag: Float64Array[];
  wordScale: Scale;
  /** Summed over the held-out rows. */
  loss: number;
  history: { tables: number; heldOutLoss: number }[];
}

export class Booster {
  readonly #plan: Plan;
  readonly #classCount: number;
  readonly #contests: Contests;
  readonly #bags: Bag[];
  /** Whether every fold is held out by some bag, as in all but large data. */
  readonly #isCrossed: boolean;
  readonly #heldWeight: number;
  readonly #mostRounds: number;
  /** From 1 up: plenty of rows allow longer steps and more pairs at once, and show smaller gains. */
  readonly #boldness: number;
  readonly #report: (share: number) => void;
  #roundsRun = 0;

  constructor(plan: Plan, mostRounds: number, report: (share: number) => void) {
    const { problem, problem: { labels, weights, logPriors }, splits } = plan;
    this.#plan = plan;
    this.#classCount = logPriors.length;
    this.#contests = new Contests(labels, weights, logPriors.length);
    this.#bags = splits.map((split) => new Bag(problem, this.#contests, split));
    this.#isCrossed = splits.length === plan.foldCount;
    this.#heldWeight = this.#sumOverBags((bag) => total(weights.subarray(...bag.split.held)));
    this.#mostRounds = mostRounds;
    this.#boldness = clamp(Math.sqrt(weights.length / STEPS.boldRows), 1, STEPS.mostBoldness);
    this.#report = report;
  }

  run(mostPairs: number): Pick<Standing, "layouts" | "history"> & { tables: ClassMatrix[] } {
    const { singles } = this.#plan.problem;
    const hasText = singles.some(({ codes }) => !(codes instanceof Int32Array));
    const logsByBag = this.#bags.map(() => new Float64Array(0));
    let best = SCALES.words.slice(0, hasText ? undefined : 1)
      .map((wordScale) => this.#stage({ layouts: singles, logsByBag, wordScale, history: [] }, []))
      .reduce((first, second) => second.loss < first.loss ? second : first);

    const plenty = Math.sqrt(this.#classCount - 1) * Math.min(this.#boldness, PAIRS.mostBoldness);
    const most = Math.min(mostPairs, this.#roomForPairs());
    for (const size of this.#isCrossed ? PAIRS.batches : PAIRS.largeBatches) {
      const count = Math.min(
        Math.round(size * plenty),
        most - best.layouts.length + singles.length,
      );
      if (count <= 0 || best.history.length >= this.#mostRounds) break;
      const { pairs, luck } = this.#findPairs(best, count);
      if (pairs.length === 0) break;
      const next = this.#stage(best, pairs);
      const price = PAIRS.luckShare * luck + PAIRS.leastGain * best.loss / this.#boldness +
        PAIRS.leastLoss;
      const gain = best.loss - next.loss;
      if (gain > price) best = next;
      if (gain <= PAIRS.encouragement * price) break;
    }
    return { ...best, tables: this.#byClass(best.layouts, this.#finish(best)) };
  }

  #sumOverBags(measure: (bag: Bag) => number): number {
    return this.#bags.reduce((sum, bag) => sum + measure(bag), 0);
  }

  /** Boosts until the held-out loss stops falling, and returns the best standing on the way. */
  #stage(from: Omit<Standing, "loss">, pairs: Layout[]): Standing {
    const [layouts, history] = [[...from.layouts, ...pairs], [...from.history]];
    const { wordScale } = from;
    const standing = (loss: number): Standing => {
      const logsByBag = this.#bags.map((bag) => bag.snapshot());
      return { layouts, logsByBag, wordScale, loss, history: [...history] };
    };
    this.#bags.forEach((bag, index) => bag.restart(layouts, from.logsByBag[index]));
    let best = standing(this.#sumOverBags((bag) => bag.heldLoss()));
    const isTiny = pairs.length === 0 && this.#heldWeight < STOPPING.tiny;
    const pace = pairs.length > 0 ? PACE.pairs : PACE.singles;
    const firstRate = pace.firstRate * this.#boldness;
    const rounds = Math.min(STOPPING.mostRoundsAStage, this.#mostRounds - history.length);

    let [stalled, lastGain] = [0, 0];
    for (let round = 0; round < rounds && stalled < STOPPING.patience; round++) {
      this.#report(++this.#roundsRun / (this.#roundsRun + FINISH.usualRounds));
      const rate = Math.min(pace.mostRate, firstRate * (1 + STEPS.growth * round));
      const momentum = Math.min(STEPS.mostMomentum, round / (round + 3));
      for (const bag of this.#bags) bag.boost({ rate, momentum, wordScale });
      const loss = this.#sumOverBags((bag) => bag.heldLoss());
      history.push({ tables: layouts.length, heldOutLoss: loss / this.#heldWeight || 0 });

      const isForced = isTiny && round < STOPPING.roundsIfTiny;
      const gain = best.loss - loss;
      const enough = best.loss * pace.leastGain /
          Math.sqrt(this.#boldness) +
        STOPPING.smallGain;
      // While the steps lengthen, a faint pattern shows as a gain that is small but still growing.
      const isPaying = gain > Math.min(enough, Math.max(STOPPING.noGain, lastGain));
      stalled = isForced || isPaying ? 0 : stalled + 1;
      lastGain = gain > 0 ? gain : Infinity;
      if (isForced || gain > 0) best = standing(loss);
    }
    return best;
  }

  /** How many pairs could join, were each as large as any, and leave a model that can be saved. */
  #roomForPairs(): number {
    const { singles } = this.#plan.problem;
    const spare = LIMITS.parameters / 2 - this.#classCount * cellsIn(singles);
    const side = singles.reduce((most, { axes }) => Math.max(most, axes[0].groupCount), 1);
    return Math.floor(Math.min(spare, PAIRS.mostNumbers) / (this.#classCount * side * side));
  }

  #findPairs(best: Standing, count: number): ReturnType<typeof findPairs> {
    const [{ singles }, isCrossed] = [this.#plan.problem, this.#isCrossed];
    const smoother = new Smoother(scoreCountOf(this.#classCount));
    this.#contests.clear();
    // Mistakes on held-out rows are the honest ones. Large data has rows enough to keep those for
    // judging, and then luck plays no part.
    this.#bags.slice(0, isCrossed ? undefined : 1).forEach((bag, index) => {
      bag.restart(best.layouts, best.logsByBag[index]);
      bag.enter(isCrossed ? [bag.split.held] : bag.split.turns[0]);
    });
    const strengths = tablesIn(meanOf(best.logsByBag), singles, smoother.scoreCount)
      .map((logs) => total(logs.map((x) => x * x)) / logs.length);
    const leadingFirst = times(singles.length, (index) => index)
      .sort((a, b) => strengths[b] - strengths[a]).map((index) => singles[index]);
    const found = findPairs(leadingFirst, best.layouts, this.#contests, smoother, count);
    return isCrossed ? found : { ...found, luck: 0 };
  }

  /** The bags' average, boosted a little further with the held-out rows put back. */
  #finish({ layouts, logsByBag, wordScale, history }: Standing): Float64Array {
    const [bag] = this.#bags;
    const { held, turns } = bag.split;
    const all: Span[][] = turns.map((spans) => [...spans, held]);
    const earned = FINISH.rate * (history.length / FINISH.usualRounds) ** FINISH.power;
    const rate = Math.min(PACE.singles.mostRate, earned / this.#plan.foldCount);
    bag.restart(layouts, meanOf(logsByBag));
    for (let round = 0; round < FINISH.rounds; round++) {
      bag.boost({ rate, momentum: 0, wordScale }, all);
    }
    return bag.snapshot();
  }

  /** Two classes share their log-odds evenly. */
  #byClass(layouts: Layout[], logs: Float64Array): ClassMatrix[] {
    return tablesIn(logs, layouts, scoreCountOf(this.#classCount)).map((own, index) => {
      const table = new ClassMatrix(this.#classCount, layouts[index].cellCount);
      if (this.#classCount > 2) table.sums.set(own);
      else table.byClass((half, label) => half.set(own.map((logOdds) => logOdds * (label - 0.5))));
      return table;
    });
  }
}

function meanOf(lists: Float64Array[]): Float64Array {
  const mean = new Float64Array(lists[0].length);
  for (const list of lists) {
    for (let at = 0; at < list.length; at++) mean[at] += list[at] / lists.length;
  }
  return mean;
}
