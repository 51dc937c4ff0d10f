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

export function copyPriors(priors: Priors): Priors {
  if (priors === "uniform") return priors;
  return Object.freeze(Array.isArray(priors) ? [...priors] : { ...priors });
}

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

function givenShares(priors: Priors, classes: readonly Value[]): Float64Array {
  if (priors === "uniform") return new Float64Array(classes.length).fill(1);
  if (Array.isArray(priors)) {
    if (priors.length === classes.length) return Float64Array.from(priors);
    fail(`priors has ${priors.length} numbers for the classes ${quoteList(classes)}. Name them.`);
  }
  const byClass = new Map(Object.entries(priors));
  return Float64Array.from(classes, (label) =>
    byClass.get(String(label)) ??
      fail(`priors names ${quoteList([...byClass.keys()])} but not ${quote(label)}. Add it.`));
}

/** A prior of 0 gets a logarithm that is finite, yet below anything that columns can add up to. */
export function logOfPrior(prior: number): number {
  return prior > 0 ? Math.log(prior) : -1e306;
}
