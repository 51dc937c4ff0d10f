import { rowsWhere } from "./arrays.ts";

const DIGIT_BITS = 11;

/**
 * The rows from the least value to the greatest, with NaN last. It is a radix sort on the numbers'
 * bits, several times as fast as sorting rows with a comparison.
 */
export function sortedRows(values: Float64Array): Int32Array {
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  let [rows, spare] = [
    rowsWhere(values.length, () => true),
    new Int32Array(values.length) as Int32Array,
  ];
  const keys = new Int32Array(values.length);
  const next = new Int32Array(2 ** DIGIT_BITS + 1);
  for (const half of [0, 1]) {
    for (let row = 0; row < keys.length; row++) {
      // Negative numbers' bits run the other way, and the sign must put them first.
      const flipped = halves[2 * row + half] ^ (halves[2 * row + 1] >> 31 | half << 31);
      keys[row] = Number.isNaN(values[row]) ? -1 : flipped;
    }
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      const digitOf = (row: number): number => keys[row] >>> shift & (1 << DIGIT_BITS) - 1;
      next.fill(0);
      for (let row = 0; row < keys.length; row++) next[digitOf(row) + 1]++;
      if (next[digitOf(0) + 1] === keys.length) continue;
      for (let digit = 1; digit < next.length; digit++) next[digit] += next[digit - 1];
      for (let place = 0; place < rows.length; place++) {
        spare[next[digitOf(rows[place])]++] = rows[place];
      }
      [rows, spare] = [spare, rows];
    }
  }
  return rows;
}
