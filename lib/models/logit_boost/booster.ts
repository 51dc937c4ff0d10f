// The course of a fit: single columns first, then pairs in growing batches while they pay.
import { Progress } from "../../display/progress.ts";
import { Tally } from "../../likelihoods/tally.ts";
import { gather, rowsWhere, times, total } from "../../math/arrays.ts";
import { countCodes } from "../../data/summary.ts";
import { dealFolds, type Random } from "../../math/random.ts";
import type { Layout } from "./axis.ts";
import { Bag, type Problem } from "./bag.ts";
import { Contests } from "./contests.ts";
import { findPairs } from "./pair_search.ts";

const MOST_ROUNDS_A_STAGE = 60;
const PAIR_STAGES = 4;
const FIRST_BATCH = 6;
/** A stage ends after this many rounds in a row that gain less than `LEAST_GAIN` of the loss. */
const PATIENCE = 2;
const LEAST_GAIN = 0.004;
/** Pairs are chosen with the held-out rows in sight, so they must also beat this share of luck. */
const LUCK_SHARE = 0.07;
/** Below this many rows the held-out loss is mostly noise, so a few rounds are always kept. */
const TINY = 30;
const ROUNDS_IF_TINY = 10;
const MOST_ROWS_SEARCHED = 12_000;

/** The best tables so far, for each bag, and the rounds that led to them. */
interface Standing {
  layouts: Layout[];
  tablesByBag: Tally[][];
  loss: number;
  history: { tables: number; heldOutLoss: number }[];
}

/** Small data needs many splits to be judged fairly, and can afford them. Large data needs one. */
function makeBags(problem: Problem, random: Random): Bag[] {
  const { labels: { ofRow, classCount }, weights } = problem;
  const rows = rowsWhere(weights.length, (row) => weights[row] > 0);
  const labels = gather(ofRow, rows);
  const isLarge = rows.length > 10_000;
  const foldCount = isLarge ? 10 : Math.min(rows.length, rows.length < 1200 ? 8 : 4);
  const folds = dealFolds(labels, classCount, foldCount, random);
  // A class's only row is never held out: nothing could be learned about it.
  const classSizes = countCodes(labels, classCount);
  return times(isLarge ? 1 : foldCount, (bag) => {
    const isHeld = (at: number): boolean => folds[at] === bag + 1 && classSizes[labels[at]] > 1;
    const trainRows = gather(rows, rowsWhere(rows.length, (at) => !isHeld(at)));
    return new Bag(problem, trainRows, gather(rows, rowsWhere(rows.length, isHeld)));
  });
}

export class Booster {
  readonly #problem: Problem;
  readonly #bags: Bag[];
  readonly #contests: Contests;
  readonly #heldWeight: number;
  readonly #mostRounds: number;

  constructor(problem: Problem, random: Random, mostRounds: number) {
    this.#problem = problem;
    this.#bags = makeBags(problem, random);
    this.#contests = new Contests(problem.labels, problem.weights);
    this.#heldWeight = this.#sumOverBags((bag) => total(gather(problem.weights, bag.heldRows))) ||
      1;
    this.#mostRounds = mostRounds;
  }

  /** The bags' tables, averaged. */
  run(singles: Layout[], mostPairs: number): Omit<Standing, "tablesByBag"> & { tables: Tally[] } {
    using progress = new Progress("Boosting");
    const reporter = (stage: number) => (share: number): void =>
      progress.report((stage + share) / (PAIR_STAGES + 1));
    const start = {
      layouts: singles,
      tablesByBag: this.#bags.map(() => []),
      loss: NaN,
      history: [],
    };
    let best = this.#stage(start, [], reporter(0));

    for (let stage = 1; stage <= PAIR_STAGES; stage++) {
      const rivals = this.#problem.labels.classCount - 1;
      const batch = Math.round(FIRST_BATCH * 2 ** (stage - 1) * Math.sqrt(rivals));
      const count = Math.min(batch, mostPairs - (best.layouts.length - singles.length));
      if (count === 0 || best.history.length >= this.#mostRounds) break;
      const { pairs, luck } = this.#findPairs(best, singles, count);
      if (pairs.length === 0) break;
      const next = this.#stage(best, pairs, reporter(stage));
      if (next.loss + LUCK_SHARE * luck / this.#heldWeight >= best.loss * (1 - LEAST_GAIN)) break;
      best = next;
    }
    return { ...best, tables: averaged(best.tablesByBag) };
  }

  #sumOverBags(measure: (bag: Bag, index: number) => number): number {
    return this.#bags.reduce((sum, bag, index) => sum + measure(bag, index), 0);
  }

  /** Puts every bag back to a standing, and returns the held-out loss there. */
  #restart(layouts: Layout[], tablesByBag: Tally[][]): number {
    this.#bags.forEach((bag, index) => bag.restart(layouts, tablesByBag[index]));
    return this.#sumOverBags((bag) => bag.rescore()) / this.#heldWeight;
  }

  /** Boosts until the held-out loss stops falling, and returns the best standing on the way. */
  #stage(from: Standing, pairs: Layout[], report: (share: number) => void): Standing {
    const layouts = [...from.layouts, ...pairs];
    const history = [...from.history];
    const standing = (loss: number): Standing => (
      { layouts, loss, tablesByBag: this.#bags.map((bag) => bag.snapshot()), history: [...history] }
    );
    let best = standing(this.#restart(layouts, from.tablesByBag));
    const trainRows = this.#bags[0].trainRows.length;
    const forcedRounds = trainRows < TINY && pairs.length === 0 ? ROUNDS_IF_TINY : 0;
    // Short first steps let correlated columns share the credit. Plenty of rows need less care.
    const boldness = Math.max(1, Math.sqrt(trainRows / 10_000));
    const rounds = Math.min(MOST_ROUNDS_A_STAGE, this.#mostRounds - history.length);

    for (let round = 0, stalled = 0; round < rounds && stalled < PATIENCE; round++) {
      report(round / (round + 8));
      const rate = Math.min(0.6, (pairs.length > 0 ? 0.1 : 0.06) * boldness * (1 + 0.3 * round));
      // Once pairs join, the single columns have had their turn and only make room for them.
      const rateOf = ({ axes }: Layout): number =>
        pairs.length > 0 && axes.length === 1 ? rate / 5 : rate;
      const momentum = Math.min(0.8, round / (round + 3));
      const loss = this.#sumOverBags((bag) => {
        bag.boost(this.#contests, rateOf, momentum);
        return bag.rescore();
      }) / this.#heldWeight;

      history.push({ tables: layouts.length, heldOutLoss: loss });
      const isForced = round < forcedRounds;
      stalled = isForced || loss < best.loss * (1 - LEAST_GAIN) - 1e-4 ? 0 : stalled + 1;
      if (isForced || loss < best.loss) best = standing(loss);
    }
    return best;
  }

  #findPairs(best: Standing, singles: Layout[], count: number): ReturnType<typeof findPairs> {
    this.#restart(best.layouts, best.tablesByBag);
    const contests = this.#contests.clear();
    const [only, ...others] = this.#bags;
    // Mistakes on held-out rows are the honest ones. A lone bag has rows enough to keep those for
    // judging, and then luck plays no part.
    if (others.length > 0) {
      for (const bag of this.#bags) contests.enter(bag.probabilities, bag.heldRows);
    } else {
      const stride = Math.ceil(only.trainRows.length / MOST_ROWS_SEARCHED);
      contests.enter(only.probabilities, only.trainRows.filter((_, at) => at % stride === 0));
    }
    const strengths = averaged(best.tablesByBag).map(({ sums }) =>
      total(sums.map((x) => x * x)) / sums.length
    );
    const order = times(singles.length, (index) => index).sort((a, b) =>
      strengths[b] - strengths[a]
    );
    const found = findPairs(order.map((index) => singles[index]), best.layouts, contests, count);
    return others.length > 0 ? found : { ...found, luck: 0 };
  }
}

/** An average is less noisy than its members, so it can bear a little more confidence. */
function averaged(tablesByBag: Tally[][]): Tally[] {
  const share = tablesByBag.length > 1 ? 1.04 / tablesByBag.length : 1;
  return tablesByBag[0].map(({ classCount, slotCount }, index) => {
    const mean = new Tally(classCount, slotCount);
    for (const tables of tablesByBag) {
      tables[index].sums.forEach((sum, at) => mean.sums[at] += share * sum);
    }
    return mean;
  });
}
