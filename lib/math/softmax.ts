/** Log-scores of a block of rows: one array per class, one entry per row. */
export type Scores = Float64Array[];

/** Scores this close are a tie that rounding has blurred. */
const TIE = 1e-12;

function highestScore(scores: Scores, row: number): number {
  let highest = scores[0][row];
  for (let label = 1; label < scores.length; label++) {
    highest = Math.max(highest, scores[label][row]);
  }
  return highest;
}

/** Writes each row's highest-scoring class into `winners`. A tie goes to the first class. */
export function pickWinners(scores: Scores, winners: Int32Array): void {
  if (scores.length === 2) {
    const [first, second] = scores;
    for (let row = 0; row < winners.length; row++) winners[row] = +(second[row] - first[row] > TIE);
    return;
  }
  for (let row = 0; row < winners.length; row++) {
    const enough = highestScore(scores, row) - TIE;
    let label = 0;
    while (scores[label][row] < enough) label++;
    winners[row] = label;
  }
}

/** Turns log-scores into probabilities, in place, without overflow or underflow. */
export function softmax(scores: Scores): void {
  if (scores.length === 2) return logistic(scores[0], scores[1]);
  for (let row = 0; row < scores[0].length; row++) {
    const highest = highestScore(scores, row);
    let sum = 0;
    for (let label = 0; label < scores.length; label++) {
      sum += scores[label][row] = ratio(scores[label][row] - highest);
    }
    for (let label = 0; label < scores.length; label++) scores[label][row] /= sum;
  }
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
  return Math.abs(logRatio) > TIE ? Math.exp(logRatio) : 1;
}
