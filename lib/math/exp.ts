const STEPS = 32;
const REACH = 40;
const AT_STEPS = new Float64Array(2 * REACH * STEPS + 1).map((_, at) =>
  Math.exp(at / STEPS - REACH)
);
/** So large that a sum with it has no digits finer than a step: adding it rounds. */
const ROUNDER = 1.5 * 2 ** 52 / STEPS;

/** `Math.exp` to the last digit or so, but much faster: a table, and a series for the rest. */
export function exp(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.exp(x);
  const step = x + ROUNDER - ROUNDER;
  const r = x - step;
  // In pairs, so that the processor can work on several terms at once.
  const series = 1 / 2 + r * (1 / 6) + r * r * (1 / 24 + r * (1 / 120) + r * r * (1 / 720));
  return AT_STEPS[(step + REACH) * STEPS | 0] * (1 + (r + r * r * series));
}
