const STEPS = 32;
const REACH = 40;
const AT_STEPS = new Float64Array(2 * REACH * STEPS + 1).map((_, at) =>
  Math.exp(at / STEPS - REACH)
);

/** `Math.exp` to the last digit or so, at a third of the time: a table, and a series for the rest. */
export function exp(x: number): number {
  if (!(Math.abs(x) < REACH)) return Math.exp(x);
  const at = (x + REACH) * STEPS + 0.5 | 0;
  const r = x - (at / STEPS - REACH);
  const series = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))));
  return AT_STEPS[at] * (1 + r * (1 + r * series));
}
