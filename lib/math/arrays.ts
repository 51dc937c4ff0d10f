const SLAB_LENGTH = 1024;
let slab = new ArrayBuffer(0);
let slabUsed = SLAB_LENGTH;

/**
 * A new array of zeros. Small ones are cut from a shared slab, because a buffer of their own costs
 * ten times as much and every boosting round needs dozens.
 */
export function zeros(length: number): Float64Array {
  if (length > SLAB_LENGTH / 4) return new Float64Array(length);
  if (slabUsed + length > SLAB_LENGTH) {
    slab = new ArrayBuffer(SLAB_LENGTH * 8);
    slabUsed = 0;
  }
  slabUsed += length;
  return new Float64Array(slab, (slabUsed - length) * 8, length);
}

/** `[make(0), make(1), …]`, several times as fast as `Array.from`. */
export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

export function total(values: Float64Array, from: number = 0): number {
  let sum = 0;
  for (let index = from; index < values.length; index++) sum += values[index];
  return sum;
}

/** The least and greatest value, skipping NaN. With no values, least is above greatest. */
export function extent(values: Float64Array): [least: number, greatest: number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let index = 0; index < values.length; index++) {
    if (values[index] < least) least = values[index];
    if (values[index] > greatest) greatest = values[index];
  }
  return [least, greatest];
}

export function gather<Values extends Float64Array | Int32Array>(
  values: Values,
  rows: Int32Array,
): Values {
  const picked = new (values.constructor as new (length: number) => Values)(rows.length);
  for (let index = 0; index < rows.length; index++) picked[index] = values[rows[index]];
  return picked;
}

/** The row numbers below `count` that pass `test`. */
export function rowsWhere(count: number, test: (row: number) => boolean): Int32Array {
  const rows = new Int32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (test(row)) rows[found++] = row;
  return rows.subarray(0, found);
}

/**
 * The array itself if it has room for `needed` values, or else a copy of length `wanted`. Room that
 * is never written takes no memory. Do not use `ArrayBuffer.transfer` here: once a buffer has been
 * detached, typed-array loops run about a tenth slower.
 */
export function withRoom<Values extends Float64Array | Int32Array>(
  values: Values,
  needed: number,
  wanted: number = 2 * needed,
): Values {
  if (needed <= values.length) return values;
  const copy = new (values.constructor as new (length: number) => Values)(Math.max(needed, wanted));
  copy.set(values);
  return copy;
}

/** At most `most` of the row numbers below `count`, spread evenly but out of step with any pattern. */
export function evenSample(count: number, most: number): Int32Array {
  if (count <= most) return rowsWhere(count, () => true);
  return new Int32Array(most).map((_, index) =>
    (index + index * 0.618_033_988_75 % 1) * count / most
  );
}
