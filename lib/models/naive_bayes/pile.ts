// Merging costs as much as the whole model, so doing it for every small piece would take quadratic
// time. Pieces are checked at once, and then wait in a pile until they are worth merging.
import { fail, quote, suggest } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { LIMITS } from "../../checks/limits.ts";
import type { Dataset } from "../../data/dataset.ts";
import { CategoryFeature, type Feature } from "../../data/features.ts";
import { readAs } from "../../data/read_as.ts";
import { isSameMeasure } from "../../data/reading.ts";
import { keepSpellings, MOST_SPELLINGS } from "../../data/spellings.ts";
import type { Likelihood } from "../../likelihoods/likelihood.ts";
import { namedPriors } from "../priors.ts";
import type { Counts, Recipe } from "./counts.ts";
import { columnsByName, type CountedColumn, hasSeenValues } from "./merge.ts";
import { joinFeatures, mergeCounts } from "./merge.ts";

/** The latest piece first. Piles share their earlier pieces. */
interface Waiting {
  piece: Counts;
  earlier?: Waiting;
  /** Of this piece and the earlier ones. */
  codeCount: number;
}

function codeCountOf({ features }: Counts): number {
  return features.reduce((sum, { categories }) => sum + categories.length + 1, 0);
}

export class Pile {
  /** It has every class, and the type of every column, that any waiting piece has. */
  #base: Counts;
  #waiting: Waiting | undefined;

  constructor(base: Counts, waiting?: Waiting) {
    this.#base = base;
    this.#waiting = waiting;
  }

  /** Whether there is something to estimate from, and nothing waits. A chunk may have no label. */
  get isMerged(): boolean {
    return !this.#waiting && this.#base.classes.length > 0;
  }

  merged(): Counts {
    if (!this.#waiting) return this.#base;
    const pieces: Counts[] = [];
    for (let next: Waiting | undefined = this.#waiting; next; next = next.earlier) {
      pieces.push(next.piece);
    }
    this.#base = mergeCounts([this.#base, ...pieces.reverse()]);
    this.#waiting = undefined;
    return this.#base;
  }

  /** New rows are read the way that the model reads, however their own columns happen to be typed. */
  read(data: Dataset): Dataset {
    return readAs(data, this.#base.features);
  }

  /** The likelihoods that the model has given its columns. */
  settledFor(data: Dataset): Map<string, Likelihood> {
    const columns = columnsByName(this.#base);
    checkSameFeatures("update", [...columns.keys()], data.features);
    const seen = [...columns].filter(([, { feature }]) => hasSeenValues(feature));
    return new Map(seen.map(([name, { likelihood }]) => [name, likelihood]));
  }

  with(piece: Counts): Pile {
    const base = this.#base;
    const [own, other] = [columnsByName(base), columnsByName(piece)];
    checkSameFeatures("merge", [...own.keys()], [...other.keys()]);
    let isNews = piece.classes.some((label) => !base.classes.includes(label));
    for (const [name, column] of own) {
      const sides = [column, other.get(name)!].filter(({ feature }) => hasSeenValues(feature));
      checkMergeable(sides.length > 0 ? sides : [column]);
      isNews ||= sides.length === 1 && sides[0] !== column;
      // Another spelling may be refused, and that must happen now.
      isNews ||= isRespelt(column.feature, other.get(name)!.feature);
    }
    const codeCount = codeCountOf(piece) + (this.#waiting?.codeCount ?? 0);
    const pile = new Pile(base, { piece, earlier: this.#waiting, codeCount });
    const mostCodes = Math.min(LIMITS.categories, LIMITS.parameters / base.classes.length);
    const mayPassLimit = codeCount + codeCountOf(base) > mostCodes;
    if (isNews || mayPassLimit || codeCount >= codeCountOf(base)) pile.merged();
    return pile;
  }
}

/** Whether a later feature has one of the first's categories in another spelling. */
function isRespelt(first: Feature, { categories }: Feature): boolean {
  return first instanceof CategoryFeature && first.categories.length <= MOST_SPELLINGS &&
    !keepSpellings.has(categories) &&
    categories.some((value) => !first.index.same(value) && first.index.nearest(value));
}

function checkSameFeatures(action: string, own: string[], other: readonly string[]): void {
  const [ownNames, otherNames] = [new Set(own), new Set(other)];
  const lacking = own.find((name) => !otherNames.has(name));
  const extras = other.filter((name) => !ownNames.has(name));
  if (lacking !== undefined) {
    const hint = extras.length > 0 ? suggest(lacking, extras) : "Add it.";
    fail(`${action}: the model has a feature ${quote(lacking)} that the new data lacks. ${hint}`);
  }
  if (extras.length > 0) {
    fail(`${action}: the model has no feature ${quote(extras[0])}. List it under ignore.`);
  }
}

function checkMergeable(sides: CountedColumn[]): void {
  const [first, second] = sides.map(({ likelihood }) => likelihood);
  const name = quote(sides[0].feature.name);
  if (!first[internal].merge) {
    fail(
      `${first} on ${name} cannot update or merge exactly: it depends on all the training rows ` +
        "at once. Fit on all of them, or use gaussian() or categorical().",
    );
  }
  if (second && !isSameMeasure(sides[0].feature.reading ?? {}, sides[1].feature.reading ?? {})) {
    const [a, b] = sides.map(({ feature }) => quote(feature.format(1)));
    fail(`merge: ${name} holds values like ${a} in one model and ${b} in the other. Convert one.`);
  }
  if (!second || String(first) === String(second)) return;
  if (first.name === second.name) {
    const { feature } = joinFeatures(sides);
    const [a, b] = [first, second].map((each) =>
      JSON.stringify(each[internal].settings?.(feature))
    );
    if (a === b) return;
  }
  fail(
    `merge: ${name} is ${first} in one model and ${second} in the other. Fit both with the same ` +
      "learner, and the same categorical and text columns.",
  );
}

/** However they are written: by name in any order, as a list, or as "uniform". */
export function checkSamePriors(first: Recipe, second: Recipe, pile: Pile): void {
  const given = [first.options.priors, second.options.priors];
  if (JSON.stringify(given[0]) === JSON.stringify(given[1])) return;
  const [a, b] = given.map((priors) => priors && namedPriors(priors, pile.merged().classes));
  if (a && b && a.size === b.size && [...a].every(([label, share]) => b.get(label) === share)) {
    return;
  }
  fail("merge: the two models were given different priors. Fit both with the same learner.");
}
