import { counted, quoteList } from "../checks/errors.ts";
import { checkValue, rule } from "../checks/options.ts";
import { CategoryIndex } from "../data/category_index.ts";
import { compareValues, type Value } from "../data/column.ts";
import { type Dataset, labelsOf } from "../data/dataset.ts";
import { Table } from "../data/table.ts";
import { notify, viewOf } from "../display/displayable.ts";
import { formatNumber, type View } from "../display/view.ts";
import { checkedWeights, type FitOptions } from "../models/learner.ts";
import { Model } from "../models/model.ts";
import { Assessment } from "./assessment.ts";
import { type HeldOut, record, unanswered } from "./held_out.ts";
import { measuresOf } from "./metrics.ts";

/** How many standard errors a 95% interval reaches on either side. */
const Z = 1.959_963_984_540_054;

/** How a fitted model did on other rows. */
export class Evaluation extends Assessment {
  /** With Wilson's 95% interval. */
  readonly accuracy: Readonly<{ mean: number; low: number; high: number }>;
  readonly #rows: number;

  constructor(
    heldOut: HeldOut,
    /** The classes of these rows that the model never saw. Each such row is a mistake. */
    readonly unseenClasses: readonly Value[],
  ) {
    super(heldOut);
    const [{ rows, accuracy: mean }] = measuresOf(heldOut);
    const centre = (mean * rows + Z * Z / 2) / (rows + Z * Z);
    const reach = Z * Math.sqrt(mean * (1 - mean) * rows + Z * Z / 4) / (rows + Z * Z);
    const [low, high] = [Math.max(0, centre - reach), Math.min(1, centre + reach)];
    this.accuracy = Object.freeze({ mean, low, high });
    this.#rows = rows;
  }

  /** Each `row` (from 0), with its `actual` and `predicted` label. */
  get predictions(): Table<{ row: number; actual: Value; predicted: Value }> {
    const labels = this.labelColumns();
    return Table.from({ row: labels.actual.map((_, row) => row), ...labels });
  }

  protected relabelled(heldOut: HeldOut): this {
    return new Evaluation(heldOut, this.unseenClasses) as this;
  }

  protected view(): View {
    const [mean, low, high] = Object.values(this.accuracy).map((share) => share.toFixed(4));
    return [
      `Accuracy ${mean} on ${
        formatNumber(this.#rows)
      } rows, with 95% interval ${low} to ${high}. ` +
      `Balanced accuracy ${this.balancedAccuracy.toFixed(4)}. Log loss ${this.logLoss.toFixed(4)}.`,
      ...(this.unseenClasses.length > 0 ? [neverSaw(this.unseenClasses)] : []),
      ...viewOf(this.byClass()),
    ];
  }
}

function neverSaw(classes: readonly Value[]): string {
  return `The model never saw ${counted(classes.length, "class", "classes")} of these rows: ` +
    `${quoteList(classes)}. Each such row counts as a mistake.`;
}

/** Judges a fitted model on rows that it was not trained on, such as a test file's. */
export function evaluate(model: Model, data: Dataset, options: FitOptions = {}): Evaluation {
  const demand = rule("a fitted model, such as naiveBayes().fit(train)", (x) => x instanceof Model);
  checkValue("evaluate", "the first argument", model, demand);
  const weights = checkedWeights("evaluate", data, options);
  const index = new CategoryIndex(model.classes);
  const asKnown = data.classes.map((label) => model.classes[index.nearest(label) - 1] ?? label);
  const unseen = Object.freeze(data.classes.filter((label) => !index.nearest(label)));
  const classes = [...model.classes, ...unseen].sort(compareValues);
  const places = asKnown.map((label) => classes.indexOf(label));

  const heldOut = unanswered(classes, labelsOf(data).map((label) => places[label]), weights);
  record(heldOut, model, model.classes.map((label) => classes.indexOf(label)), data);
  if (unseen.length > 0) notify(neverSaw(unseen));
  return new Evaluation(heldOut, unseen);
}
