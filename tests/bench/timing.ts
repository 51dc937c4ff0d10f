/** One side's result on one job. The peers print the same as lines of JSON. */
export interface Timing {
  job: string;
  seconds: number;
  /** The first rows' probabilities of the first class, where the models should be the same. */
  answer?: number[];
  logLoss?: number;
}

export function collectGarbage(): void {
  (globalThis as { gc?: () => void }).gc?.();
}

/** The shortest of a few runs, and the last one's result. */
export async function best<Result>(
  work: () => Result | Promise<Result>,
  runs: number = 5,
): Promise<{ seconds: number; result: Result }> {
  let seconds = Infinity;
  let result!: Result;
  // Once only: a forced collection also throws away compiled code, which short jobs would pay for.
  collectGarbage();
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    result = await work();
    seconds = Math.min(seconds, (performance.now() - start) / 1000);
  }
  return { seconds, result };
}

export function formatSeconds(seconds: number): string {
  const [scale, unit] = seconds >= 1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((seconds * scale).toPrecision(3))} ${unit}`;
}
