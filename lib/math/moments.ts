/** A weighted summary of some numbers. `squares` sums their squared distances from the mean. */
export interface Moments {
  weight: number;
  mean: number;
  squares: number;
}

export const NO_MOMENTS: Moments = { weight: 0, mean: 0, squares: 0 };

/** The moments of the values in `rows`, skipping NaN, in one pass. */
export function momentsOf(values: Float64Array, weights: Float64Array, rows: Int32Array): Moments {
  // Measuring from one of the values keeps the precision when they all sit far from zero.
  let first = 0;
  while (first < rows.length && !(weights[rows[first]] > 0 && values[rows[first]] > -Infinity)) {
    first++;
  }
  if (first === rows.length) return NO_MOMENTS;
  const origin = values[rows[first]];

  // Two rows to a turn halves the wait for each running sum. If one is left over it is the origin's
  // own, which adds nothing but its weight.
  const odd = (rows.length - first) % 2;
  let weight = odd * weights[rows[first]];
  let sum = 0;
  let squares = 0;
  for (let index = first + odd + 1; index < rows.length; index += 2) {
    const rowA = rows[index - 1], rowB = rows[index];
    let offsetA = values[rowA] - origin, weightA = weights[rowA];
    let offsetB = values[rowB] - origin, weightB = weights[rowB];
    if (Number.isNaN(offsetA)) offsetA = weightA = 0;
    if (Number.isNaN(offsetB)) offsetB = weightB = 0;
    weight += weightA + weightB;
    sum += weightA * offsetA + weightB * offsetB;
    squares += weightA * offsetA * offsetA + weightB * offsetB * offsetB;
  }
  const shift = sum / weight;
  return { weight, mean: origin + shift, squares: Math.max(0, squares - sum * shift) };
}

/** The moments of two groups taken together. */
export function mergeMoments(first: Moments, second: Moments): Moments {
  if (first.weight === 0) return second;
  if (second.weight === 0) return first;
  const weight = first.weight + second.weight;
  const share = second.weight / weight;
  const gap = second.mean - first.mean;
  return {
    weight,
    mean: first.mean + gap * share,
    squares: first.squares + second.squares + gap * gap * first.weight * share,
  };
}
