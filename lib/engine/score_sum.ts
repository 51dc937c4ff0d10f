// The loops that add scorers to rows' scores: one for each shape.
import type { Cells, Strings, WordCounts } from "../data/features.ts";
import { zeros } from "../math/arrays.ts";
import { clamp } from "../math/bins.ts";
import { FLAT, lookup } from "./scorer.ts";
import type { Formula, Lookup, Parabola, Polyline, Scorer, WordSum } from "./scorer.ts";

/** A scorer, and which of a block's arrays of cells it reads. */
export interface Part<Shape extends Scorer = Scorer> {
  input: number;
  scorer: Shape;
}

/** One score for every row: a starting value plus a part for each column. */
export class ScoreSum {
  readonly #start: number;
  readonly #lookups: Part<Lookup>[] = [];
  readonly #parabolas: Part<Parabola>[] = [];
  readonly #others: Part<Polyline | WordSum | Formula>[] = [];

  constructor(start: number, parts: Part[]) {
    this.#start = start;
    for (const part of parts) {
      if (part.scorer.shape === "lookup") this.#lookups.push(part as Part<Lookup>);
      else if (part.scorer.shape === "parabola") this.#parabolas.push(part as Part<Parabola>);
      else this.#others.push(part as Part<Polyline | WordSum | Formula>);
    }
    // Four columns to a pass is three times as fast as one. Parts that add nothing fill the last.
    while (this.#lookups.length % 4 > 0) {
      const { input, scorer } = this.#lookups.at(-1)!;
      this.#lookups.push({ input, scorer: lookup(zeros(scorer.logs.length)) });
    }
    while (this.#parabolas.length % 4 > 0) {
      this.#parabolas.push({ input: this.#parabolas.at(-1)!.input, scorer: FLAT });
    }
  }

  write(inputs: readonly Cells[], scores: Float64Array): void {
    scores.fill(this.#start);
    for (let first = 0; first < this.#lookups.length; first += 4) {
      addLookups(this.#lookups, first, inputs as Int32Array[], scores);
    }
    for (let first = 0; first < this.#parabolas.length; first += 4) {
      addParabolas(this.#parabolas, first, inputs as Float64Array[], scores);
    }
    for (const { input, scorer } of this.#others) {
      if (scorer.shape === "words") addWords(scorer, inputs[input] as WordCounts, scores);
      else if (scorer.shape === "formula") addFormula(scorer, inputs[input] as Strings, scores);
      else addPolyline(scorer, inputs[input] as Float64Array, scores);
    }
  }
}

function addLookups(
  parts: Part<Lookup>[],
  first: number,
  inputs: Int32Array[],
  scores: Float64Array,
): void {
  const codesA = inputs[parts[first].input], logsA = parts[first].scorer.logs;
  const codesB = inputs[parts[first + 1].input], logsB = parts[first + 1].scorer.logs;
  const codesC = inputs[parts[first + 2].input], logsC = parts[first + 2].scorer.logs;
  const codesD = inputs[parts[first + 3].input], logsD = parts[first + 3].scorer.logs;
  for (let row = 0; row < scores.length; row++) {
    scores[row] += logsA[codesA[row]] + logsB[codesB[row]] + logsC[codesC[row]] +
      logsD[codesD[row]];
  }
}

function bend(distance: number, slope: number, curvature: number): number {
  return distance * (slope + distance * curvature);
}

/** A missing value adds nothing. */
export function parabolaAt({ centre, height, slope, curvature }: Parabola, value: number): number {
  return Number.isNaN(value) ? 0 : height + bend(value - centre, slope, curvature);
}

function addParabolas(
  parts: Part<Parabola>[],
  first: number,
  inputs: Float64Array[],
  scores: Float64Array,
): void {
  const valuesA = inputs[parts[first].input], a = parts[first].scorer;
  const valuesB = inputs[parts[first + 1].input], b = parts[first + 1].scorer;
  const valuesC = inputs[parts[first + 2].input], c = parts[first + 2].scorer;
  const valuesD = inputs[parts[first + 3].input], d = parts[first + 3].scorer;
  // Read once, so that the loop has them in registers.
  const { centre: centreA, slope: slopeA, curvature: curvatureA } = a;
  const { centre: centreB, slope: slopeB, curvature: curvatureB } = b;
  const { centre: centreC, slope: slopeC, curvature: curvatureC } = c;
  const { centre: centreD, slope: slopeD, curvature: curvatureD } = d;
  const heights = a.height + b.height + c.height + d.height;
  for (let row = 0; row < scores.length; row++) {
    const sum = heights + bend(valuesA[row] - centreA, slopeA, curvatureA) +
      bend(valuesB[row] - centreB, slopeB, curvatureB) +
      bend(valuesC[row] - centreC, slopeC, curvatureC) +
      bend(valuesD[row] - centreD, slopeD, curvatureD);
    scores[row] += !Number.isNaN(sum) ? sum : parabolaAt(a, valuesA[row]) +
      parabolaAt(b, valuesB[row]) + parabolaAt(c, valuesC[row]) + parabolaAt(d, valuesD[row]);
  }
}

function addPolyline(line: Polyline, values: Float64Array, scores: Float64Array): void {
  const { origin, grid, grid: { cuts }, logs } = line;
  const last = cuts.length - 1;
  for (let row = 0; row < scores.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const place = clamp(values[row] - origin, cuts[0], cuts[last]);
    const right = Math.max(1, grid.indexOf(place));
    const share = (cuts[right] - place) / (cuts[right] - cuts[right - 1]);
    scores[row] += logs[right] + share * (logs[right - 1] - logs[right]);
  }
}

export function wordScore({ logs, mostRepeats }: WordSum, code: number, count: number): number {
  return logs[code] * Math.min(count, mostRepeats);
}

function addWords(sum: WordSum, { starts, codes, counts }: WordCounts, scores: Float64Array): void {
  for (let row = 0; row < scores.length; row++) {
    let score = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      score += wordScore(sum, codes[entry], counts[entry]);
    }
    scores[row] += score;
  }
}

function addFormula(formula: Formula, values: Float64Array | Strings, scores: Float64Array): void {
  for (let row = 0; row < scores.length; row++) {
    const value = values[row];
    if (value !== null && !Number.isNaN(value)) scores[row] += formula.logOf(value);
  }
}
