// A scorer is one class's log-likelihood for one column, as data: a shape and its numbers. Every
// likelihood comes down to a few shapes, so the loops over rows are written once for them all.
import type { Bins } from "../math/bins.ts";

/** `logs[code]`. With `bins`, which all the classes share, a number's code is its bin. */
export interface Lookup {
  shape: "lookup";
  logs: Float64Array;
  bins?: Bins;
}

/** `height + slope·d + curvature·d²`, where d is the distance from `centre`. */
export interface Parabola {
  shape: "parabola";
  centre: number;
  height: number;
  slope: number;
  curvature: number;
}

/** Straight lines through `logs` at the grid's cuts, which are measured from `origin`. */
export interface Polyline {
  shape: "polyline";
  origin: number;
  grid: Bins;
  logs: number[];
}

/** The sum of `logs[code]` over a text's words, counting each word at most `mostRepeats` times. */
export interface WordSum {
  shape: "words";
  logs: Float64Array;
  mostRepeats: number;
}

/** Any function of a number or a text. It is called for every row, so it is the slowest. */
export interface Formula {
  shape: "formula";
  logOf(value: number | string): number;
}

/** A missing value adds nothing, whatever the shape. */
export type Scorer = Lookup | Parabola | Polyline | WordSum | Formula;

/** One class's log-score: `start`, plus one scorer for each input. */
export interface Sum {
  start: number;
  plus: readonly Scorer[];
}

/**
 * Stands for the logarithm of zero. It rules a class out, yet when every class is ruled out the
 * ones with the fewest zeros can still be compared on their other columns.
 */
export const IMPOSSIBLE = -1e6;

export function logOf(probability: number): number {
  return probability > 0 ? Math.log(probability) : IMPOSSIBLE;
}

export function lookup(logs: Float64Array, bins?: Bins): Lookup {
  return { shape: "lookup", logs, bins };
}

export function parabola(
  centre: number,
  height: number,
  slope: number,
  curvature: number,
): Parabola {
  return { shape: "parabola", centre, height, slope, curvature };
}

/** No evidence, whatever the number. */
export const FLAT: Parabola = parabola(0, 0, 0, 0);
