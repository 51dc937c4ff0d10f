import { counted, shorten } from "../checks/errors.ts";
import { extent } from "../math/arrays.ts";
import type { Column } from "./column.ts";
import { formatReading } from "./reading.ts";

export interface ColumnSummary {
  column: string;
  kind: string;
  missing: number;
  values: string;
}

/** How many rows have each code. */
export function countCodes(codes: Int32Array, codeCount: number): Float64Array {
  // Whole numbers add up about twice as fast.
  const counts = new Int32Array(codeCount);
  for (let row = 0; row < codes.length; row++) counts[codes[row]]++;
  return new Float64Array(counts);
}

export function summarise(name: string, column: Column): ColumnSummary {
  if (column.kind === "number") {
    let missing = 0;
    for (let row = 0; row < column.values.length; row++) {
      missing += +Number.isNaN(column.values[row]);
    }
    const range = extent(column.values).map((end) => formatReading(end, column.reading));
    const values = missing < column.values.length ? range.join(" to ") : "";
    return { column: name, kind: column.reading?.date ? "date" : "number", missing, values };
  }
  const { codes, categories } = column;
  const examples = categories.slice(0, 4).map((value) => shorten(String(value), 18));
  if (categories.length > examples.length) examples.push("…");
  return {
    column: name,
    kind: counted(categories.length, "category", "categories"),
    missing: countCodes(codes, categories.length + 1)[0],
    values: examples.join(", "),
  };
}
