// What the figures of models ask of a model.
import { fail } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { checkValue, type Rule, rule } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import type { Source } from "../data/table.ts";
import { pickWinners } from "../math/softmax.ts";
import { evidenceOf, isAdditive } from "../models/additive.ts";
import { AdditiveModel } from "../models/additive_model.ts";
import { Model } from "../models/model.ts";
import { numbersIn } from "./inputs.ts";
import { labelOf } from "./labels.ts";

export const MODEL: Rule = rule(
  "a fitted model, such as naiveBayes().fit(data)",
  (value) => value instanceof Model,
);

/** Refuses what is no model, and then a model that lacks what the figure draws. */
export function checkModel(
  action: string,
  model: Model,
  isDrawable: (model: Model) => boolean,
  lacks: string,
): void {
  checkValue(action, "the model", model, MODEL);
  if (isDrawable(model)) return;
  fail(
    `${action}: this ${"name" in model ? model.name : model.type} model has no ${lacks}. ` +
      "importancePlot, boundaryPlot and evidencePlot draw any model.",
  );
}

export function checkAdditive(action: string, model: Model): void {
  const lacks = "tables of evidence, as naiveBayes and logitBoost models do";
  checkModel(action, model, (model) => model instanceof AdditiveModel, lacks);
}

/** The places nearest to these at which the model reads the column: a count is whole. */
export function askable(model: Model, column: string, places: number[]): number[] {
  const feature = model[internal].schema.features.find(({ name }) => name === column);
  return feature?.kind === "count" ? places.map((at) => Math.max(0, Math.round(at))) : places;
}

/**
 * The model's answers from some of its columns alone. A missing value can itself be evidence, so a
 * sum of tables leaves the other tables out. Any other model can only be told that they are missing.
 */
export function answersFrom(
  model: Model,
  rowCount: number,
  columns: Record<string, Float64Array>,
): Value[] {
  const workings = model[internal];
  if (!isAdditive(workings)) {
    const unknown = new Float64Array(rowCount).fill(NaN);
    const blanks = Object.fromEntries(model.features.map((name) => [name, unknown]));
    return model.predict({ ...blanks, ...columns });
  }
  const { sums, featuresOf, schema: { classes, features } } = workings;
  const scores = sums.map(({ start }) => new Float64Array(rowCount).fill(start));
  sums[0].plus.forEach((_, table) => {
    if (!featuresOf(table).every((at) => Object.hasOwn(columns, features[at].name))) return;
    evidenceOf(workings, table, columns).forEach((own, label) =>
      own.forEach((evidence, row) => scores[label][row] += evidence)
    );
  });
  const winners = new Int32Array(rowCount);
  pickWinners(scores, winners);
  return Array.from(winners, (label) => classes[label]);
}

/** One class's scores less the mean of the other classes': for two classes, the log-odds. */
export function contrast(byClass: readonly Float64Array[], label: number): Float64Array {
  const others = byClass.filter((_, at) => at !== label);
  return byClass[label].map((own, row) =>
    own - others.reduce((sum, scores) => sum + scores[row], 0) / others.length
  );
}

export function contrastName(classes: readonly Value[], label: number): string {
  const rival = classes.length === 2 ? labelOf(classes[1 - label], 200) : "the others' mean";
  return `log-odds of ${labelOf(classes[label], 200)} against ${rival}`;
}

/** What one table says for a class, row by row. */
export function logOddsOf(
  model: AdditiveModel,
  table: string,
  source: Source,
  label: number,
): Float64Array {
  const evidence = model.evidence(table, source);
  return contrast(evidence.columns.map((name) => numbersIn(evidence, name)), label);
}
