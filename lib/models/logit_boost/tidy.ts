// Moves evidence between tables so that each reads well on its own. No training row's score changes.
import type { ClassMatrix } from "../../engine/class_matrix.ts";
import { Labels, tallyCodes } from "../../engine/tallies.ts";
import { rowsWhere, times, total, zeros } from "../../math/arrays.ts";
import { momentsOf } from "../../math/moments.ts";
import type { Layout } from "./layout.ts";

/** Moves whatever a pair's table says about just one of its columns into that column's table. */
function purify(
  pair: Float64Array,
  cellWeights: Float64Array,
  { axes }: Layout,
  singles: Float64Array[],
): void {
  const width = axes[1].groupCount;
  for (let pass = 0; pass < 8; pass++) {
    const side = pass % 2;
    const groupOf = (cell: number): number =>
      1 + (side === 0 ? Math.floor((cell - 1) / width) : (cell - 1) % width);
    const [sums, weights] = times(2, () => zeros(axes[side].groupCount + 1));
    for (let cell = 1; cell < pair.length; cell++) {
      sums[groupOf(cell)] += cellWeights[cell] * pair[cell];
      weights[groupOf(cell)] += cellWeights[cell];
    }
    const meanOf = (group: number): number => sums[group] / weights[group] || 0;
    for (let cell = 1; cell < pair.length; cell++) pair[cell] -= meanOf(groupOf(cell));
    axes[side].groups.forEach((group, code) => singles[side][code] += meanOf(group));
  }
}

/**
 * Boosting leaves each table an arbitrary level. As in naive Bayes, a table should be off centre
 * only as far as it has something to say, so the levels are pooled and shared out by variance.
 */
function level(tables: ClassMatrix[], cellWeights: Float64Array[]): void {
  const moments = tables.map((table, index) => {
    const cells = rowsWhere(table.slotCount, () => true);
    return table.byClass((logs) => momentsOf(logs, cellWeights[index], cells));
  });
  const spreads = new Float64Array(
    moments.map((byClass) => byClass.reduce((sum, m) => sum + m.squares, 0)),
  );
  if (total(spreads) === 0) return;
  const pooled = times(
    tables[0].classCount,
    (label) => moments.reduce((sum, m) => sum + m[label].mean, 0),
  );
  const wholeSpread = total(spreads);
  tables.forEach((table, index) =>
    table.byClass((logs, label) => {
      const shift = pooled[label] * spreads[index] / wholeSpread - moments[index][label].mean;
      for (let cell = 1; cell < logs.length; cell++) logs[cell] += shift;
    })
  );
}

/** A text's table is left as it is: its rows have many cells each. */
export function tidy(layouts: Layout[], tables: ClassMatrix[], weights: Float64Array): void {
  const asOneClass = new Labels(new Int32Array(weights.length), 1);
  const coded = layouts.flatMap((layout, index) => {
    if (!(layout.codes instanceof Int32Array)) return [];
    const cellWeights = tallyCodes(layout.codes, tables[index].slotCount, asOneClass, weights).sums;
    return { layout, table: tables[index], cellWeights };
  });

  const tableOf = new Map(layouts.map(({ features }, index) => [features.join(), tables[index]]));
  for (const { layout, table, cellWeights } of coded) {
    if (layout.features.length === 1) continue;
    table.byClass((logs, label) =>
      purify(
        logs,
        cellWeights,
        layout,
        layout.features.map((at) => tableOf.get(`${at}`)!.of(label)),
      )
    );
  }
  level(coded.map(({ table }) => table), coded.map(({ cellWeights }) => cellWeights));
  // Five decimals are far finer than the evidence is known, and keep the saved model small.
  for (const { sums } of tables) {
    sums.forEach((sum, at) => sums[at] = Math.round(sum * 1e5) / 1e5 + 0);
  }
}
