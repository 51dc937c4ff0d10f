import type { Value } from "../data/column.ts";
import { ColumnBuilder } from "../data/column_builder.ts";
import { type Table, tableOf } from "../data/table.ts";

/** A table with some leading columns, and then a column of numbers for each class. */
export function classTable(
  leading: [name: string, cells: ArrayLike<unknown>][],
  classes: readonly Value[],
  byClass: ArrayLike<number>[],
): Table {
  const classNames = classes.map(String);
  const names = leading.map(([name]) => {
    while (classNames.includes(name)) name += "_";
    return name;
  });
  const columns = [...leading.map(([, cells]) => cells), ...byClass]
    .map((cells) => new ColumnBuilder().add(cells).finish());
  return tableOf([...names, ...classNames], columns);
}
