// The tally of likelihoods that count numbers at points chosen from the training rows. Other rows
// would have chosen other points, so these tallies do not merge.
import * as v from "valibot";
import { ANYTHING, ascending, type Form, read } from "../checks/saved.ts";
import type { ClassMatrix } from "../engine/class_matrix.ts";
import { tallyCodes } from "../engine/tallies.ts";
import { Bins, cutsBetween, distinctValues, landmarks } from "../math/bins.ts";
import { savedCounts } from "./counts.ts";
import type { TrainingColumn } from "./likelihood.ts";
import type { Shape } from "./pieces.ts";

export interface GridTally {
  points: readonly number[];
  counts: ClassMatrix;
}

/** Tallies each row at the nearest of about `most` of the column's values, with codes from 1 up. */
export function tallierOnGrid(
  { cells, labels }: TrainingColumn,
  most: number,
): (weights: Float64Array) => GridTally {
  const values = cells as Float64Array;
  const points = landmarks(distinctValues(values), most);
  const codes = new Bins(cutsBetween(points)).codesOf(values);
  return (weights) => ({ points, counts: tallyCodes(codes, points.length + 1, labels, weights) });
}

export function savedGrid(shape: Shape, codesFor: (pointCount: number) => number): Form<GridTally> {
  return v.pipe(
    v.strictObject({ points: ascending(), counts: ANYTHING }),
    v.transform(({ points, counts }) => ({
      points,
      counts: read(savedCounts(shape, codesFor(points.length)), counts, "a tally's counts"),
    })),
  );
}
