import { fail, quote, quoteList } from "../checks/errors.ts";
import { isRecord, type Rule, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { total } from "../math/arrays.ts";

/** Probabilities by class, or in the order of `classes`, or "uniform" for equal ones. */
export type Priors = Readonly<Record<string, number>> | readonly number[] | "uniform";

export const PRIORS: Rule = rule(
  'probabilities that sum to 1, like { yes: 0.3, no: 0.7 }, or "uniform"',
  (priors) => {
    if (!isRecord(priors) && !Array.isArray(priors)) return priors === "uniform";
    const shares = Object.values(priors);
    return shares.every((share) => typeof share === "number" && share >= 0) &&
      Math.abs(total(Float64Array.from(shares)) - 1) < 1e-6;
  },
);

/** Priors may name classes that have yet to arrive, so the ones in use are scaled to sum to 1. */
export function classPriors(
  priors: Priors | undefined,
  classes: readonly Value[],
  classWeights: Float64Array,
): number[] {
  const shares = priors === undefined ? classWeights : givenShares(priors, classes);
  const sum = total(shares);
  if (sum === 0) fail(`priors gives 0 to all of ${quoteList(classes)}. Give one of them more.`);
  return classes.map((_, label) => shares[label] / sum);
}

/** By the text of each class's label. */
export function namedPriors(priors: Priors, classes: readonly Value[]): Map<string, number> {
  if (isRecord(priors)) return new Map(Object.entries(priors));
  const shares = priors === "uniform" ? classes.map(() => 1 / classes.length) : priors as number[];
  if (shares.length !== classes.length) {
    fail(`priors has ${shares.length} numbers for the classes ${quoteList(classes)}. Name them.`);
  }
  return new Map(classes.map((label, at) => [String(label), shares[at]]));
}

function givenShares(priors: Priors, classes: readonly Value[]): Float64Array {
  const byClass = namedPriors(priors, classes);
  return Float64Array.from(classes, (label) =>
    byClass.get(String(label)) ??
      fail(`priors names ${quoteList([...byClass.keys()])} but not ${quote(label)}. Add it.`));
}

/** A prior of 0 gets a logarithm that is finite, yet below anything that columns can add up to. */
export function logOfPrior(prior: number): number {
  return prior > 0 ? Math.log(prior) : -1e306;
}
