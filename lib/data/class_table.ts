import type { Value } from "./column.ts";
import { ColumnBuilder } from "./column_builder.ts";
import { type Table, tableOf } from "./table.ts";

/** A table with some leading columns, and then a column of numbers for each class. */
export function classTable(
  leading: [name: string, cells: ArrayLike<unknown>][],
  classes: readonly Value[],
  byClass: ArrayLike<unknown>[],
): Table {
  const classNames = classes.map(String);
  const names = leading.map(([name]) => {
    while (classNames.includes(name)) name += "_";
    return name;
  });
  const columns = [...leading.map(([, cells]) => cells), ...byClass]
    .map((cells) => new ColumnBuilder((text) => text).add(cells).finish());
  return tableOf([...names, ...classNames], columns);
}
