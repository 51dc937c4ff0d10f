// More rows for a model are read the way that the model reads, whatever they seemed on their own.
import { internal } from "../checks/internal.ts";
import type { Column } from "./column.ts";
import { categoriesIn, numbersIn } from "./column_reader.ts";
import type { Dataset } from "./dataset.ts";
import { CategoryFeature, type Feature, NumberFeature } from "./features.ts";
import { columnsOf, tableOf } from "./table.ts";

export function readAs(data: Dataset, features: readonly Feature[]): Dataset {
  const byName = new Map(features.map((feature) => [feature.name, feature]));
  const decisions = new Map(data[internal].decisions);
  const columns = columnsOf(data).map((column, at): Column => {
    const name = data.table.columns[at];
    const [feature, { kind, why, mayIdentify }] = [byName.get(name), decisions.get(name)!];
    // A piece may be too short to show that a column is an identifier, or to show that it is not.
    if (!feature && mayIdentify) decisions.set(name, { kind: "identifier", why });
    if (!feature || ["target", "group", "ignored"].includes(kind)) return column;
    if (kind === "identifier") decisions.set(name, { kind: "category", why });
    if (feature instanceof CategoryFeature && feature.categories.length > 0) {
      return categoriesIn(feature, column);
    }
    if (!(feature instanceof NumberFeature)) return column;
    const own = column.kind === "number" ? column.reading : undefined;
    const values = numbersIn(feature, column);
    const flag = feature.reading?.flag && values.every((value) => !value || value === 1);
    return { kind: "number", values, reading: { ...own, ...feature.reading, flag } };
  });
  return new (data.constructor as typeof Dataset)(
    tableOf(data.table.columns, columns),
    data.target,
    decisions,
  );
}
