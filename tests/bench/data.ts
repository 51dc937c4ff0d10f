// Seeded data for the benchmarks, and the files through which the peers get the very same data.
import { kindOf } from "../../lib/data/dataset.ts";
import { join } from "node:path";
import { Table } from "bayesboost";
import { breast, german } from "bayesboost/datasets";
import { times } from "../../lib/math/arrays.ts";
import { Random } from "../../lib/math/random.ts";

export const ROWS = 1_000_000;
export const COLUMNS = 24;
export const BOOSTING_ROWS = 200_000;
export const DENSITY_ROWS = 100_000;
export const TEST_ROWS = 50_000;
const CSV_BYTES = 80_000_000;
const CATEGORIES = ["very low", "low", "lower", "higher", "high", "very high"];

export interface Sample {
  numbers: Float64Array[];
  labels: Int32Array;
}

/** Each class is two clouds of points, and four hidden factors make the columns overlap. */
export function makeSample(rows: number, classCount: number, columns: number = COLUMNS): Sample {
  const random = new Random(classCount);
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
  const centres = times(2 * classCount, () => times(columns, () => 0.4 * normal()));
  const loadings = times(columns, () => 0.8 * normal());
  const numbers = times(columns, () => new Float64Array(rows));
  const labels = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    const cloud = Math.floor(random.next() * centres.length);
    const factors = times(4, normal);
    labels[row] = cloud % classCount;
    for (let column = 0; column < columns; column++) {
      const value = centres[cloud][column] + loadings[column] * factors[column % 4] + normal();
      numbers[column][row] = Math.round(value * 1e4) / 1e4;
    }
  }
  return { numbers, labels };
}

export function codesOf(values: Float64Array): Int32Array {
  return new Int32Array(values.length).map((_, row) => Math.max(0, Math.min(5, values[row] + 3)));
}

export function wordsOf(values: Float64Array): string[] {
  const codes = codesOf(values);
  return times(codes.length, (row) => CATEGORIES[codes[row]]);
}

/** Columns x0, x1, … and the target, `class`. */
export function asColumns(
  columns: ArrayLike<unknown>[],
  labels: Int32Array,
): Record<string, ArrayLike<unknown>> {
  const names = times(26, (label) => `c${label}`);
  return {
    ...Object.fromEntries(columns.map((column, index) => [`x${index}`, column])),
    class: times(labels.length, (row) => names[labels[row]]),
  };
}

export function sliceOf({ numbers, labels }: Sample, start: number, end: number): Sample {
  return {
    numbers: numbers.map((x) => x.subarray(start, end)),
    labels: labels.subarray(start, end),
  };
}

/** Half of the columns as plain arrays of numbers, and half as arrays of strings. */
export function mixedColumns({ numbers, labels }: Sample): Record<string, ArrayLike<unknown>> {
  const plain = (x: Float64Array): number[] => times(x.length, (row) => x[row]);
  return asColumns(
    numbers.map((x, index) => index < numbers.length / 2 ? plain(x) : wordsOf(x)),
    labels,
  );
}

/** Texts of 100 words from a vocabulary of 30,000 with Zipf's frequencies, punctuated. */
export function makeTexts(labels: Int32Array): string[] {
  const random = new Random(7);
  const spell = (rank: number): string =>
    (rank * 7919 + 700).toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[+digit]);
  return times(20_000, (row) =>
    times(100, (place) => {
      const word = spell(Math.floor(30_000 ** random.next()) + (place % 10 ? 0 : labels[row]));
      return place % 12 === 0
        ? word[0].toUpperCase() + word.slice(1)
        : place % 12 === 11
        ? `${word}.`
        : word;
    }).join(" "));
}

/** Writes the sample's rows, again and again if need be, until the file has about `bytes`. */
export function writeCsv(path: string, sample: Sample, bytes: number): void {
  for (
    let written = 0, start = 0;
    written < bytes;
    start = (start + 10_000) % sample.labels.length
  ) {
    const csv = Table.from(mixedColumns(sliceOf(sample, start, start + 10_000))).toCsv();
    const text = (written > 0 ? csv.slice(csv.indexOf("\n") + 1) : csv).replaceAll("\r", "");
    Deno.writeTextFileSync(path, text, { append: written > 0 });
    written += text.length;
  }
}

export function writeForPeers(folder: string, sample: Sample): void {
  const append = (name: string, { buffer }: Float64Array | Int32Array): void =>
    Deno.writeFileSync(join(folder, name), new Uint8Array(buffer), { append: true });
  for (const column of sample.numbers) {
    append("numbers.bin", column);
    append("codes.bin", codesOf(column));
  }
  append("labels.bin", sample.labels);
  Deno.writeTextFileSync(join(folder, "categories.txt"), `${CATEGORIES.join("\n")}\n`);
  Deno.writeTextFileSync(join(folder, "texts.txt"), makeTexts(sample.labels).join("\n"));
  writeCsv(join(folder, "large.csv"), sample, CSV_BYTES);
  for (const [name, data] of Object.entries({ german: german(), breast: breast() })) {
    // A prefix keeps the peers from taking a discrete column for numbers.
    const columns = data.table.columns.map((column) => {
      const isNumber = column !== data.target && kindOf(data, column) === "number";
      return [column, Array.from(data.table.column(column), (v) => isNumber ? v : `v${v}`)];
    });
    Deno.writeTextFileSync(
      join(folder, `${name}.csv`),
      Table.from(Object.fromEntries(columns)).toCsv(),
    );
  }
}
