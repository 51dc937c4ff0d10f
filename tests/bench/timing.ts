/** One side's result on one job. The peers print the same as lines of JSON. */
export interface Timing {
  job: string;
  seconds: number;
  /** Where the models should be the same: the first rows' probabilities, or the rounds' errors. */
  answer?: number[];
  logLoss?: number;
}

export function collectGarbage(): void {
  (globalThis as { gc?: () => void }).gc?.();
}

/** The shortest of a few runs, and the last one's result. */
export async function shortest<Result>(
  work: () => Result | Promise<Result>,
  runs: number = 5,
): Promise<{ seconds: number; result: Result }> {
  let seconds = Infinity;
  let result!: Result;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await work();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, result };
}

/** Collects garbage first, and once only: that also throws away compiled code. */
export const best: typeof shortest = (work, runs) => {
  collectGarbage();
  return shortest(work, runs);
};

export function formatSeconds(seconds: number): string {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}
