// AdaBoost's votes rank the classes well, but say little about how sure to be. Its probabilities are
// softmax(scale × votes), with the one scale that gives the training rows the least log loss.
import { newScores } from "../../engine/blocks.ts";
import { total } from "../../math/arrays.ts";
import { clamp } from "../../math/bins.ts";
import { type Scores, softmax } from "../../math/softmax.ts";

/** The share of each label that is doubted. Otherwise a vote with no mistakes would be certain. */
const DOUBT = 0.005;
/** In log-odds, for a unanimous vote. Any less, and rounding could change a label. */
const LEAST_CONFIDENCE = 0.01;

/** `allVotes` is what each row's votes add up to. */
export function fitScale(
  votes: Scores,
  labels: Int32Array,
  weights: Float64Array,
  allVotes: number,
): number {
  // At the best scale, the votes of the class that is expected equal those of the true class.
  const totalWeight = total(weights);
  const doubt = Math.max(DOUBT, 1 / (totalWeight + 2));
  let ofTruth = 0;
  for (let row = 0; row < labels.length; row++) ofTruth += weights[row] * votes[labels[row]][row];
  const ofRival = (allVotes * totalWeight - ofTruth) / (votes.length - 1);
  const wanted = (1 - doubt) * ofTruth + doubt * ofRival;

  const room = newScores(votes.length, labels.length);
  let [low, high] = [LEAST_CONFIDENCE / allVotes, Infinity];
  let scale = Math.max(low, Math.min(2, 20 / allVotes));
  for (let step = 0; step < 60; step++) {
    const { mean, variance } = expectedVotes(votes, weights, scale, room);
    if (mean < wanted) low = scale;
    else high = scale;
    // Newton's method, kept within what is known.
    const next = clamp(scale + (wanted - mean) / variance, scale / 4, scale * 4);
    if (Math.abs(next - scale) < 0.01 * scale && next >= low) return next;
    scale = next > low && next < high ? next : Math.sqrt(low * Math.min(high, 4 * scale));
  }
  return scale;
}

/** The mean and variance of a class's votes, if it is drawn by its probability, summed over rows. */
function expectedVotes(
  votes: Scores,
  weights: Float64Array,
  scale: number,
  probabilities: Scores,
): { mean: number; variance: number } {
  votes.forEach((own, label) => {
    const scores = probabilities[label];
    for (let row = 0; row < own.length; row++) scores[row] = scale * own[row];
  });
  softmax(probabilities);
  let [mean, variance] = [0, 0];
  for (let row = 0; row < weights.length; row++) {
    let [sum, squares] = [0, 0];
    for (let label = 0; label < votes.length; label++) {
      const part = probabilities[label][row] * votes[label][row];
      sum += part;
      squares += part * votes[label][row];
    }
    mean += weights[row] * sum;
    variance += weights[row] * Math.max(0, squares - sum * sum);
  }
  return { mean, variance };
}
