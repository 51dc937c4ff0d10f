import { times, zeros } from "../math/arrays.ts";

/** The same number of slots for each class, in one array. */
export class ClassMatrix {
  constructor(
    readonly classCount: number,
    readonly slotCount: number,
    /** The first class's slots, then the second's, and so on. */
    readonly sums: Float64Array = zeros(classCount * slotCount),
  ) {}

  of(label: number): Float64Array {
    return this.sums.subarray(label * this.slotCount, (label + 1) * this.slotCount);
  }

  copy(): ClassMatrix {
    const copy = new ClassMatrix(this.classCount, this.slotCount);
    copy.sums.set(this.sums);
    return copy;
  }

  byClass<Result>(convert: (slots: Float64Array, label: number) => Result): Result[] {
    return times(this.classCount, (label) => convert(this.of(label), label));
  }

  /** Each slot's sum over the classes. */
  pooled(): Float64Array {
    const pooled = zeros(this.slotCount);
    this.sums.forEach((sum, index) => pooled[index % this.slotCount] += sum);
    return pooled;
  }

  toJSON(): Float64Array[] {
    return this.byClass((slots) => slots);
  }
}
