import { LIMITS } from "../checks/limits.ts";
import { checkOptions, oneOf } from "../checks/options.ts";
import type { Column } from "../data/column.ts";
import { type EncodedFeature, type Feature, NumberFeature } from "../data/features.ts";
import { times } from "../math/arrays.ts";
import { mergeMoments, type Moments, momentsOf, NO_MOMENTS } from "../math/moments.ts";
import { type Estimate, Likelihood, type Parameters } from "./likelihood.ts";
import { FLAT, parabola } from "./scorer.ts";
import { type Labels, Tally } from "./tally.ts";

export interface GaussianOptions {
  /** Divide by n, the maximum-likelihood estimate and the default, or by n − 1 as R does. */
  variance?: "population" | "sample";
}

/** A tally's slots: weight, mean and squares. */
const SLOTS = 3;

/** Any less, and a far value's squared distance over the variance could overflow. */
const LEAST_VARIANCE = 1 / LIMITS.magnitude;

function momentsIn({ sums }: Tally, label: number): Moments {
  const at = label * SLOTS;
  return { weight: sums[at], mean: sums[at + 1], squares: sums[at + 2] };
}

function include(tally: Tally, label: number, more: Moments): void {
  const { weight, mean, squares } = mergeMoments(momentsIn(tally, label), more);
  tally.sums[label * SLOTS] = weight;
  tally.sums[label * SLOTS + 1] = mean;
  tally.sums[label * SLOTS + 2] = squares;
}

/** A likelihood that needs only each class's weight, mean and spread. */
export abstract class MomentLikelihood extends Likelihood {
  encode(name: string, column: Column): EncodedFeature {
    return NumberFeature.learn(name, column, this.reads as NumberFeature["kind"]);
  }

  tallier(_: Feature, values: Float64Array, labels: Labels): (weights: Float64Array) => Tally {
    return (weights) => {
      const tally = new Tally(labels.classCount, SLOTS);
      for (const { label, rows } of labels.runs) {
        include(tally, label, momentsOf(values, weights, rows));
      }
      return tally;
    };
  }

  override merge(first: Tally, second: Tally): Tally {
    const merged = first.copy();
    second.byClass((_, label) => include(merged, label, momentsIn(second, label)));
    return merged;
  }

  override slotCount(): number {
    return SLOTS;
  }

  override isSound(tally: Tally): boolean {
    return tally.byClass((_, label) => momentsIn(tally, label)).every(({ weight, mean, squares }) =>
      weight >= 0 && squares >= 0 && Math.abs(mean) <= 2 * LIMITS.magnitude
    );
  }

  /** A class that has no value in the column borrows the whole column's moments. */
  protected moments(tally: Tally): { byClass: Moments[]; whole: Moments } {
    const own = times(tally.classCount, (label) => momentsIn(tally, label));
    const whole = own.reduce(mergeMoments, NO_MOMENTS);
    return { byClass: own.map((moments) => moments.weight > 0 ? moments : whole), whole };
  }
}

class Gaussian extends MomentLikelihood {
  declare readonly options: GaussianOptions;

  #bells(tally: Tally): { mean: number; variance: number }[] {
    const { byClass, whole } = this.moments(tally);
    const columnVariance = whole.squares / whole.weight || 0;
    const lostWeight = this.options.variance === "sample" ? 1 : 0;
    return byClass.map(({ weight, mean, squares }) => {
      const variance = weight > lostWeight ? squares / (weight - lostWeight) : 0;
      // Without a floor, a class whose values are all equal would veto every other value.
      return { mean, variance: Math.max(variance, columnVariance / ((weight + 1) * (weight + 1))) };
    });
  }

  estimate(tally: Tally): Estimate {
    const scorers = this.#bells(tally).map(({ mean, variance }) => {
      if (variance === 0) return FLAT; // the whole column is constant
      const usable = Math.max(variance, LEAST_VARIANCE);
      return parabola(mean, -0.5 * Math.log(2 * Math.PI * usable), 0, -0.5 / usable);
    });
    return { scorers };
  }

  parameters(tally: Tally): Parameters {
    const byClass = this.#bells(tally).map(({ mean, variance }) => [mean, Math.sqrt(variance)]);
    return { names: ["mean", "standard deviation"], byClass };
  }
}

/** A bell curve for each class: the default for number columns. */
export function gaussian(options: GaussianOptions = {}): Likelihood {
  const checked = checkOptions("gaussian", options, { variance: oneOf("population", "sample") });
  return new Gaussian("gaussian", checked, "number");
}
