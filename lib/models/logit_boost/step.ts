// One boosting step for one table.
import { ClassMatrix } from "../../engine/class_matrix.ts";
import type { Axis } from "./axis.ts";
import type { Pull } from "./contests.ts";

/** How long a step is, and the part of a bin's evidence that reaches across a whole axis. */
export interface Stride {
  rate: number;
  reach: number;
}

let forward = new Float64Array(0);

/** Along one line of cells, adds to each cell all the others, fading with every step away. */
function blurLine(
  sums: Float64Array,
  first: number,
  stride: number,
  count: number,
  fade: number,
): void {
  if (forward.length < count) forward = new Float64Array(count);
  let carried = 0;
  for (let index = 0; index < count; index++) {
    forward[index] = carried = sums[first + index * stride] + fade * carried;
  }
  carried = 0;
  for (let index = count - 1; index >= 0; index--) {
    const own = sums[first + index * stride];
    sums[first + index * stride] = forward[index] + fade * carried;
    carried = own + fade * carried;
  }
}

/** Neighbouring bins share their evidence, so curves start smooth. Categories have no neighbours. */
function blur(
  { sums, slotCount, classCount }: ClassMatrix,
  [down, across]: readonly Axis[],
  reach: number,
): void {
  if (!down.bins && !across?.bins) return;
  const [height, width] = across ? [down.groupCount, across.groupCount] : [slotCount - 1, 1];
  const [fadeDown, fadeAcross] = [reach ** (1 / height), reach ** (1 / width)];
  for (let label = 0; label < classCount; label++) {
    const first = label * slotCount + 1;
    for (let column = 0; down.bins && column < width; column++) {
      blurLine(sums, first + column, width, height, fadeDown);
    }
    for (let row = 0; across?.bins && row < height; row++) {
      blurLine(sums, first + row * width, 1, width, fadeAcross);
    }
  }
}

/** Weight that pulls neither way. More categories get more, or an identifier would be learned. */
function dampingOf(axes: readonly Axis[]): number {
  if (axes.length > 1) return 1;
  return axes[0].bins ? 0.4 : Math.max(1, Math.sqrt(axes[0].groups.length - 1) / 2);
}

/**
 * Moves each cell of `table` the way that it is pulled, by less than `rate`: a damped Newton step
 * on log loss. Cell 0, for missing values, stays 0. Returns the factors by which the odds change.
 */
export function takeStep(
  table: ClassMatrix,
  axes: readonly Axis[],
  pull: Pull,
  { rate, reach }: Stride,
): ClassMatrix {
  blur(pull.higher, axes, reach);
  blur(pull.lower, axes, reach);
  const { classCount, slotCount, sums } = table;
  const [higher, lower] = [pull.higher.sums, pull.lower.sums];
  const damping = dampingOf(axes);
  const factors = new ClassMatrix(classCount, slotCount);
  for (let label = 0; label < classCount; label++) {
    factors.sums[label * slotCount] = 1;
    for (let at = label * slotCount + 1; at < (label + 1) * slotCount; at++) {
      const step = rate * (higher[at] - lower[at]) / (higher[at] + lower[at] + damping);
      sums[at] += step;
      // Close to exp(step) and much cheaper. The odds are worked out afresh every round.
      factors.sums[at] = (2 + step) / (2 - step);
    }
  }
  return factors;
}
