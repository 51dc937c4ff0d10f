// Finds the rows that agree in every column.
import type { Cells, WordCounts } from "../data/features.ts";

function mixed(hash: number, value: number, factor: number): number {
  const product = Math.imul(hash ^ value, factor);
  return product ^ product >>> 15;
}

/** Two 32-bit hashes a row, so that two different rows all but never share both. */
function mixIn(hashes: Int32Array, row: number, value: number): void {
  hashes[2 * row] = mixed(hashes[2 * row], value, 0x9e3779b1);
  hashes[2 * row + 1] = mixed(hashes[2 * row + 1] + 1, value, 0x85ebca6b);
}

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

function mixInNumbers(hashes: Int32Array, values: Float64Array): void {
  for (let row = 0; row < values.length; row++) {
    // −0 and the many forms of NaN each have other bits.
    number[0] = Number.isNaN(values[row]) ? Infinity : values[row] + 0;
    mixIn(hashes, row, halves[0]);
    mixIn(hashes, row, halves[1]);
  }
}

function mixInWords(hashes: Int32Array, { starts, codes }: WordCounts): void {
  for (let row = 0; row < starts.length - 1; row++) {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      mixIn(hashes, row, codes[entry]);
    }
    mixIn(hashes, row, -1);
  }
}

/** For each row, the first that has the same cells. Texts are alike if they have the same words. */
export function firstAlike(columns: readonly Cells[], rowCount: number): Int32Array {
  const hashes = new Int32Array(2 * rowCount);
  for (const cells of columns) {
    if (cells instanceof Float64Array) mixInNumbers(hashes, cells);
    else if (!(cells instanceof Int32Array)) mixInWords(hashes, cells as WordCounts);
    else for (let row = 0; row < rowCount; row++) mixIn(hashes, row, cells[row]);
  }
  const places = new Int32Array(2 ** Math.ceil(Math.log2(2 * rowCount + 1))).fill(-1);
  const firsts = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    for (let place = hashes[2 * row];; place++) {
      place &= places.length - 1;
      if (places[place] < 0) places[place] = row;
      const other = firsts[row] = places[place];
      if (hashes[2 * other] === hashes[2 * row] && hashes[2 * other + 1] === hashes[2 * row + 1]) {
        break;
      }
    }
  }
  return firsts;
}
