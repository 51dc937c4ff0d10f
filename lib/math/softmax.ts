import { times } from "./arrays.ts";
import { exp } from "./exp.ts";

/** Finite log-scores of a block of rows: one array per class, one entry per row. */
export type Scores = Float64Array[];

/** Scores this close are a tie that rounding has blurred. */
const TIE = 1e-12;

let highest = new Float64Array(0);
let sums = new Float64Array(0);

/** Fills `highest`. Like the loops below it runs class by class, along arrays and not across them. */
function findHighest(scores: Scores): void {
  const rowCount = scores[0].length;
  if (highest.length < rowCount) [highest, sums] = times(2, () => new Float64Array(rowCount));
  const best = highest;
  best.set(scores[0]);
  for (const own of scores.slice(1)) {
    for (let row = 0; row < rowCount; row++) {
      // Math.max branches, and here the processor could only guess which way.
      const isHigher = +(own[row] > best[row]);
      best[row] = isHigher * own[row] + (1 - isHigher) * best[row];
    }
  }
}

/** Writes each row's highest-scoring class into `winners`. A tie goes to the first class. */
export function pickWinners(scores: Scores, winners: Int32Array): void {
  if (scores.length === 2) {
    const [first, second] = scores;
    for (let row = 0; row < winners.length; row++) winners[row] = +(second[row] - first[row] > TIE);
    return;
  }
  findHighest(scores);
  const best = highest;
  for (let label = scores.length - 1; label >= 0; label--) {
    const own = scores[label];
    for (let row = 0; row < winners.length; row++) {
      winners[row] += +(best[row] - own[row] <= TIE) * (label - winners[row]);
    }
  }
}

/** Turns log-scores into probabilities, in place, without overflow or underflow. */
export function softmax(scores: Scores): void {
  if (scores.length === 2) return logistic(scores[0], scores[1]);
  findHighest(scores);
  const rowCount = scores[0].length;
  const [best, sum] = [highest, sums.fill(0, 0, rowCount)];
  for (const own of scores) addRatios(own, best, sum);
  for (const own of scores) for (let row = 0; row < rowCount; row++) own[row] /= sum[row];
}

function addRatios(own: Float64Array, best: Float64Array, sum: Float64Array): void {
  for (let row = 0; row < own.length; row++) sum[row] += own[row] = ratio(own[row] - best[row]);
}

/** Two classes need one exponential a row, not two. */
function logistic(first: Float64Array, second: Float64Array): void {
  for (let row = 0; row < first.length; row++) {
    const odds = ratio(second[row] - first[row]);
    first[row] = 1 / (1 + odds);
    second[row] = odds < Infinity ? odds * first[row] : 1;
  }
}

function ratio(logRatio: number): number {
  // The test leaves out 0 itself, which is common, so that the processor can guess its outcome.
  const isBlurredTie = Math.abs(Math.abs(logRatio) - TIE / 2) < TIE / 2;
  return isBlurredTie ? 1 : exp(logRatio);
}
