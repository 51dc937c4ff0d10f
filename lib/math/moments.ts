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

  let weight = 0;
  let sum = 0;
  let squares = 0;
  for (let index = first; index < rows.length; index++) {
    const row = rows[index];
    const offset = values[row] - origin;
    if (Number.isNaN(offset)) continue;
    const rowWeight = weights[row];
    weight += rowWeight;
    sum += rowWeight * offset;
    squares += rowWeight * offset * offset;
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
