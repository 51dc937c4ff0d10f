import type { Column } from "../data/column.ts";
import { type EncodedFeature, NumberFeature } from "../data/features.ts";
import { Bins, cutsBetween, distinctValues, landmarks } from "../math/bins.ts";
import { Likelihood } from "./likelihood.ts";
import { type Labels, type Tally, tallyCodes } from "./tally.ts";

/** A likelihood whose tally sits on points that were chosen from the training rows. */
export abstract class GridLikelihood extends Likelihood {
  encode(name: string, column: Column): EncodedFeature {
    return NumberFeature.learn(name, column);
  }

  /** Tallies each row at the nearest of about `most` of the column's values, in slots from 1 up. */
  protected tallierOnGrid(
    values: Float64Array,
    labels: Labels,
    most: number,
  ): (weights: Float64Array) => Tally {
    const points = landmarks(distinctValues(values), most);
    const codes = new Bins(cutsBetween(points)).codesOf(values);
    return (weights) => tallyCodes(codes, points.length + 1, labels, weights, points);
  }

  /** Other rows would have chosen other points. */
  override merge(): undefined {
    return undefined;
  }
}
