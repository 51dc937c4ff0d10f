import type { Grid, Side } from "../../engine/smoothing.ts";
import type { Input } from "../../engine/table_set.ts";
import { type Axis, cellCount } from "./axis.ts";

/** A table in training: its features, one or two, and the rows' cells in it. */
export interface Layout extends Input, Grid {
  features: number[];
  axes: Axis[];
}

/** What all the bags share. */
export interface Problem {
  labels: Int32Array;
  weights: Float64Array;
  logPriors: number[];
  singles: Layout[];
}

export function layoutOf(features: number[], axes: Axis[], codes: Input["codes"]): Layout {
  const [down, across = { length: 1, ordered: 0 }] = axes.map((axis): Side => {
    const length = axes.length > 1 ? axis.groupCount : axis.groups.length - 1;
    const binCount = axis.bins ? length - +axis.hasMissing : 0;
    // Two values are no more neighbours than two categories are.
    return { length, ordered: binCount > 2 ? binCount : 0 };
  });
  const { scorerOf } = axes[0];
  return { features, axes, codes, down, across, cellCount: cellCount(axes), scorerOf };
}

export function cellsIn(layouts: readonly Layout[]): number {
  return layouts.reduce((sum, layout) => sum + layout.cellCount, 0);
}
