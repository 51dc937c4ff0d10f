// Seeded tables whose truth is known, for the tests of logitBoost.
import { logitBoost, type Model, type Source } from "bayesboost";
import { Random } from "../../lib/math/random.ts";
import { labelled } from "../helpers.ts";

export type Draw = () => number;

export function simulate<Row>(count: number, make: (draw: Draw, row: number) => Row, seed = 5) {
  const random = new Random(seed);
  const draw = () => random.next();
  return Array.from({ length: count }, (_, row) => make(draw, row));
}

export const normal = (draw: Draw) =>
  Math.sqrt(-2 * Math.log(1 - draw())) * Math.cos(2 * Math.PI * draw());

export const logistic = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

export const fit = (rows: Source, options = {}) => logitBoost().fit(labelled(rows, options));

/** Each row's probability of the class `true`. */
export const chances = (model: Model, rows: Source) =>
  Array.from(model.probabilities(rows).column("true"));

/** The mean log loss, where each row is positive with the probability in `truths`. */
export const lossOf = (said: number[], truths: number[]) =>
  said.reduce(
    (sum, p, at) => sum - truths[at] * Math.log(p) - (1 - truths[at]) * Math.log(1 - p),
    0,
  ) / said.length;
