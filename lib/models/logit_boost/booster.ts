// The course of a fit: smooth curves, then their sharp edges, then pairs in batches while they pay.
import { Progress } from "../../display/progress.ts";
import { ClassMatrix } from "../../engine/class_matrix.ts";
import { gather, times, total } from "../../math/arrays.ts";
import { clamp } from "../../math/bins.ts";
import type { Random } from "../../math/random.ts";
import type { Layout } from "./axis.ts";
import type { Bag, Problem } from "./bag.ts";
import { Contests } from "./contests.ts";
import { findPairs } from "./pair_search.ts";
import { splitIntoBags } from "./splitting.ts";
import type { Stride } from "./step.ts";
import { tidy } from "./tidy.ts";

const MOST_ROUNDS_A_STAGE = 60;
/** How far a bin's evidence reaches along its axis: see `Stride`. */
const REACH = { smooth: 0.23, sharp: 1e-8, pair: 0.008 };
/** Pairs join in batches that double between these sizes, times the root of the rival classes. */
const FIRST_BATCH = 6;
const LAST_BATCH = 72;
/** A stage ends after this many rounds in a row that gain less than `LEAST_GAIN` of the loss. */
const PATIENCE = 2;
const LEAST_GAIN = 0.004;
/** Pairs are chosen with the held-out rows in sight, so they must also beat this share of luck. */
const LUCK_SHARE = 0.07;
/** In summed held-out loss: a smaller gain from sharp edges is likely to be noise. */
const PRICE_OF_EDGES = 10;
/** Below this many rows the held-out loss is mostly noise, so a few rounds are always kept. */
const TINY = 30;
const ROUNDS_IF_TINY = 10;
const MOST_ROWS_SEARCHED = 12_000;

/** The best tables so far, for each bag, and the rounds that led to them. */
interface Standing {
  layouts: Layout[];
  tablesByBag: ClassMatrix[][];
  loss: number;
  history: { tables: number; heldOutLoss: number }[];
}

export class Booster {
  readonly #problem: Problem;
  readonly #bags: Bag[];
  readonly #contests: Contests;
  readonly #heldWeight: number;
  readonly #mostRounds: number;
  /** From 1 to 5: plenty of rows allow longer steps, and more pairs at once. */
  readonly #boldness: number;

  constructor(whole: Problem, random: Random, mostRounds: number) {
    const { problem, bags } = splitIntoBags(whole, random);
    this.#problem = problem;
    this.#bags = bags;
    this.#contests = new Contests(problem.labels, problem.weights);
    this.#heldWeight = this.#sumOverBags((bag) => total(gather(problem.weights, bag.heldRows))) ||
      1;
    this.#mostRounds = mostRounds;
    this.#boldness = clamp(Math.sqrt(problem.weights.length / 10_000), 1, 5);
  }

  /** The bags' tables, averaged. */
  run(mostPairs: number): Pick<Standing, "layouts" | "history"> & { tables: ClassMatrix[] } {
    const { singles, weights } = this.#problem;
    const progress = new Progress("Boosting");
    try {
      const batches = times(4, (stage) => FIRST_BATCH * Math.min(3, this.#boldness) * 2 ** stage)
        .filter((batch) => batch <= LAST_BATCH);
      const reporter = (stage: number) => (share: number): void =>
        progress.report((stage + share) / (batches.length + 1));
      const start = {
        layouts: singles,
        tablesByBag: this.#bags.map(() => []),
        loss: NaN,
        history: [],
      };
      let best = this.#stage(start, [], REACH.smooth, reporter(0));
      if (singles.some(({ axes }) => axes[0].bins)) {
        const sharper = this.#stage(best, [], REACH.sharp, () => reporter(1)(0));
        if ((best.loss - sharper.loss) * this.#heldWeight > PRICE_OF_EDGES) best = sharper;
      }

      for (let stage = 1; stage <= batches.length; stage++) {
        const rivals = this.#problem.labels.classCount - 1;
        const batch = Math.round(batches[stage - 1] * Math.sqrt(rivals));
        const count = Math.min(batch, mostPairs - (best.layouts.length - singles.length));
        if (count === 0 || best.history.length >= this.#mostRounds) break;
        const { pairs, luck } = this.#findPairs(best, singles, count);
        if (pairs.length === 0) break;
        const next = this.#stage(best, pairs, REACH.smooth, reporter(stage));
        if (next.loss + LUCK_SHARE * luck / this.#heldWeight >= best.loss * (1 - LEAST_GAIN)) break;
        best = next;
      }
      const tables = averaged(best.tablesByBag);
      tidy(best.layouts, tables, weights);
      return { ...best, tables };
    } finally {
      progress.end();
    }
  }

  #sumOverBags(measure: (bag: Bag, index: number) => number): number {
    return this.#bags.reduce((sum, bag, index) => sum + measure(bag, index), 0);
  }

  /** Puts every bag back to a standing, and returns the held-out loss there. */
  #restart(layouts: Layout[], tablesByBag: ClassMatrix[][]): number {
    this.#bags.forEach((bag, index) => bag.restart(layouts, tablesByBag[index]));
    return this.#sumOverBags((bag) => bag.rescore()) / this.#heldWeight;
  }

  /** Boosts until the held-out loss stops falling, and returns the best standing on the way. */
  #stage(
    from: Standing,
    pairs: Layout[],
    reach: number,
    report: (share: number) => void,
  ): Standing {
    const layouts = [...from.layouts, ...pairs];
    const history = [...from.history];
    const standing = (loss: number): Standing => (
      { layouts, loss, tablesByBag: this.#bags.map((bag) => bag.snapshot()), history: [...history] }
    );
    let best = standing(this.#restart(layouts, from.tablesByBag));
    const trainRows = this.#bags[0].trainRows.length;
    const forcedRounds = trainRows < TINY && history.length === 0 ? ROUNDS_IF_TINY : 0;
    // Short first steps let correlated columns share the credit.
    const firstRate = (Number.isNaN(from.loss) ? 0.06 : 0.1) * this.#boldness;
    const rounds = Math.min(MOST_ROUNDS_A_STAGE, this.#mostRounds - history.length);

    for (let round = 0, stalled = 0, lastGain = 0; round < rounds && stalled < PATIENCE; round++) {
      report(round / (round + 8));
      const rate = Math.min(0.6, firstRate * (1 + 0.3 * round));
      // Once pairs join, the single columns have had their turn and only make room for them.
      const single = { rate: pairs.length > 0 ? rate / 5 : rate, reach };
      const strideOf = ({ axes }: Layout): Stride =>
        axes.length === 1 ? single : { rate, reach: REACH.pair };
      const momentum = Math.min(0.8, round / (round + 3));
      const loss = this.#sumOverBags((bag) => {
        bag.boost(this.#contests, strideOf, momentum);
        return bag.rescore();
      }) / this.#heldWeight;

      history.push({ tables: layouts.length, heldOutLoss: loss });
      const isForced = round < forcedRounds;
      const gain = best.loss - loss;
      // While the steps lengthen, a faint pattern shows as a gain that is small but still growing.
      const isPaying = gain > Math.min(best.loss * LEAST_GAIN + 1e-4, Math.max(1e-6, lastGain));
      stalled = isForced || isPaying ? 0 : stalled + 1;
      lastGain = gain > 0 ? gain : Infinity;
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
function averaged(tablesByBag: ClassMatrix[][]): ClassMatrix[] {
  const share = tablesByBag.length > 1 ? 1.04 / tablesByBag.length : 1;
  return tablesByBag[0].map(({ classCount, slotCount }, index) => {
    const mean = new ClassMatrix(classCount, slotCount);
    for (const tables of tablesByBag) {
      tables[index].sums.forEach((sum, at) => mean.sums[at] += share * sum);
    }
    return mean;
  });
}
