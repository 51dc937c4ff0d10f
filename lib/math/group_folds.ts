import { rowsWhere, times } from "./arrays.ts";
import type { Random } from "./random.ts";

/**
 * Each row's fold, from 1 up, with every group whole. Shuffled groups go, largest first, to the fold
 * that has least of their classes so far, or else fewest rows. Groups are numbered from 0.
 */
export function dealGroups(
  groups: Int32Array,
  labels: Int32Array,
  classCount: number,
  foldCount: number,
  random: Random,
): Int32Array {
  const rowsOf = times(groups.reduce((a, b) => Math.max(a, b), 0) + 1, (): number[] => []);
  const classSizes = new Float64Array(classCount);
  groups.forEach((group, row) => {
    rowsOf[group].push(row);
    classSizes[labels[row]]++;
  });
  const order = rowsWhere(rowsOf.length, (group) => rowsOf[group].length > 0);
  random.shuffle(order);

  const counts = times(foldCount, () => new Float64Array(classCount));
  const sizes = new Float64Array(foldCount);
  const foldOfRow = new Int32Array(groups.length);
  for (
    const rows of Array.from(order, (group) => rowsOf[group]).sort((a, b) => b.length - a.length)
  ) {
    let [best, least] = [0, Infinity];
    for (let fold = 0; fold < foldCount; fold++) {
      let crowding = 0;
      for (const row of rows) crowding += counts[fold][labels[row]] / classSizes[labels[row]];
      if (crowding < least || (crowding === least && sizes[fold] < sizes[best])) {
        [best, least] = [fold, crowding];
      }
    }
    sizes[best] += rows.length;
    for (const row of rows) {
      counts[best][labels[row]]++;
      foldOfRow[row] = best + 1;
    }
  }
  return foldOfRow;
}
