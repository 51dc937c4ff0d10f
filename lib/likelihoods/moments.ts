// The tally of likelihoods that need only each class's weight, mean and spread.
import * as v from "valibot";
import { LIMITS } from "../checks/limits.ts";
import { also, type Form, listOf, MOST_WEIGHT, within } from "../checks/saved.ts";
import { times } from "../math/arrays.ts";
import { mergeMoments, type Moments, NO_MOMENTS } from "../math/moments.ts";
import type { Piece, Shape } from "./pieces.ts";

export interface MomentTally {
  byClass: Moments[];
}

export function mergeByClass(pieces: Piece<MomentTally>[], { classCount }: Shape): Moments[] {
  const merged = times(classCount, () => NO_MOMENTS);
  for (const { tally, classPlaces } of pieces) {
    classPlaces.forEach((place, label) => {
      merged[place] = mergeMoments(merged[place], tally.byClass[label]);
    });
  }
  return merged;
}

export function wholeColumn({ byClass }: MomentTally): Moments {
  return byClass.reduce(mergeMoments, NO_MOMENTS);
}

/** A class that has no value in the column borrows the whole column's moments. */
export function ownOrBorrowed({ byClass }: MomentTally, whole: Moments): Moments[] {
  return byClass.map((moments) => moments.weight > 0 ? moments : whole);
}

const REACH = 2 * LIMITS.magnitude;
const MOMENTS = also(
  v.strictObject({
    weight: within(0, MOST_WEIGHT),
    mean: within(-REACH, REACH),
    squares: within(0, 1e300),
  }),
  "a spread that numbers can have",
  ({ weight, squares }) => squares <= weight * REACH ** 2,
);

export function savedMoments({ classCount }: Shape): Form<Moments[]> {
  return listOf(MOMENTS, classCount);
}
