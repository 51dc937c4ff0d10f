// A naive Bayes model's counts, as tables that a person reads.
import { fail, positionOf, quote } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { classTable } from "../../data/class_table.ts";
import type { Value } from "../../data/column.ts";
import { DAY } from "../../data/dates.ts";
import type { Feature } from "../../data/features.ts";
import { numberTable, Table } from "../../data/table.ts";
import { viewOf } from "../../display/displayable.ts";
import { formatNumber, type View } from "../../display/view.ts";
import { ClassMatrix } from "../../engine/class_matrix.ts";
import { total } from "../../math/arrays.ts";
import { evidenceOf } from "../additive.ts";
import type { AdditiveModel } from "../additive_model.ts";
import { describeSchema } from "../describe.ts";
import type { Counts } from "./counts.ts";

function positionIn({ features }: Counts, column: string): number {
  return positionOf(column, features.map(({ name }) => name), "feature");
}

export function parameterTable(counts: Counts, column: string): Table {
  const at = positionIn(counts, column);
  const { parameters } = counts.likelihoods[at][internal];
  const { names, byClass } = parameters(counts.tallies[at], counts.features[at]);
  const feature = counts.features[at];
  const shown = feature.reading?.date
    ? byClass.map((own) => names.map((name, row) => inTime(feature, name, own[row])))
    : byClass;
  return classTable([[column, names]], counts.classes, shown);
}

/** A date column's parameters are a date, or a length of time, or else no time at all. */
function inTime(feature: Feature, name: Value, parameter: unknown): unknown {
  if (name === "mean") return feature.format(parameter as number);
  const isSpread = name === "standard deviation" || name === "bandwidth";
  return isSpread ? `${formatNumber(parameter as number / DAY)} days` : parameter;
}

export function countsTable(counts: Counts, column: string): Table {
  const at = positionIn(counts, column);
  const tally = counts.tallies[at];
  if (!(tally instanceof ClassMatrix)) {
    fail(
      `${quote(column)} is ${counts.likelihoods[at]}, which has no counts. See parameters(column).`,
    );
  }
  const byClass = tally.byClass((own) => own.subarray(1));
  return classTable([[column, counts.features[at].categories]], counts.classes, byClass);
}

export function densityTable(
  model: AdditiveModel,
  counts: Counts,
  column: string,
  values: ArrayLike<number>,
): Table<Record<string, number>> {
  const at = positionIn(counts, column);
  const { sharedLog = () => 0 } = counts.likelihoods[at][internal];
  const densities = evidenceOf(model[internal], at, { [column]: values }).map((logs) =>
    logs.map((log, row) => Math.exp(log + sharedLog(values[row], counts.tallies[at])))
  );
  return numberTable(counts.classes.map(String), densities);
}

export function summaryOf(model: AdditiveModel, counts: Counts, prior: readonly number[]): View {
  const uses = new Map<string, number>();
  for (const { name } of counts.likelihoods) uses.set(name, (uses.get(name) ?? 0) + 1);
  const kinds = [...uses].map(([name, columns]) => `${columns} ${name}`).join(", ");
  const rows = formatNumber(total(counts.classWeights));
  return [
    `Naive Bayes from ${rows} rows: ${describeSchema(model)}. Likelihoods: ${kinds}.`,
    ...viewOf(Table.from({ class: counts.classes, rows: counts.classWeights, prior })),
  ];
}
