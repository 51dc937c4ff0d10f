// Notebook 6: splits and verdicts that suit a table of any size, with any classes.
import { type Comparison, type CrossValidation, type Dataset, evaluate } from "bayesboost";
import { type Evaluation, type FoldOptions, type Split, splits, type Value } from "bayesboost";
import { classColours, type Figure, Plot, plot } from "bayesboost/plot";
import { counted, fail, positionOf, quote, withCommas } from "../../../lib/checks/errors.ts";
import { groupsOf } from "../../../lib/data/dataset.ts";
import { BASELINE } from "../../../lib/evaluate/compare.ts";
import { majority } from "../../../lib/models/naive_bayes/majority.ts";
import { percent } from "../drawings.ts";

/** False for rows in no order, true for rows that are oldest first, or the column to sort by. */
export type TimeOrder = boolean | string;

const FEWEST_TO_SPLIT = 4;
/** From here on, five folds tell as much as ten, in half the time. */
const MANY_ROWS = 5_000;
/** A class with fewer rows says next to nothing about a threshold. */
const FEW_ROWS = 5;

/** How many rows or, if it has them, groups a dataset has to deal into folds. */
function unitsOf(data: Dataset): number {
  const groups = groupsOf(data);
  return groups ? new Set(groups).size : data.rowCount;
}

/** Rows with no time come first, away from the test set. */
function oldestFirst(data: Dataset, name: string): Dataset {
  const times = data.table.column(name);
  if (!(times instanceof Float64Array)) {
    fail(`timeOrder is ${quote(name)}, which was not read as dates or numbers. Name one that was.`);
  }
  const timeOf = (row: number): number => Number.isNaN(times[row]) ? -Number.MAX_VALUE : times[row];
  return data.subset([...times.keys()].sort((a, b) => timeOf(a) - timeOf(b)));
}

/** Sets a fifth of the rows aside: the latest, or else a fifth of each class, in whole groups. */
export function holdOut(data: Dataset, timeOrder: TimeOrder): Pick<Split, "train" | "test"> {
  if (typeof timeOrder !== "boolean" && typeof timeOrder !== "string") {
    fail(`timeOrder must be true, false or a column's name, but is ${quote(timeOrder)}.`);
  }
  if (unitsOf(data) < FEWEST_TO_SPLIT) {
    const units = counted(unitsOf(data), groupsOf(data) ? "group" : "labelled row");
    fail(`The table has ${units}. Testing a model takes at least ${FEWEST_TO_SPLIT}.`);
  }
  if (timeOrder === false) {
    // Every class should be learned from and, if it has rows to spare, tested on.
    return [...splits(data, { folds: Math.min(5, unitsOf(data)) })].sort((a, b) =>
      b.train.classes.length - a.train.classes.length ||
      b.test.classes.length - a.test.classes.length
    )[0];
  }
  const ordered = timeOrder === true ? data : oldestFirst(data, timeOrder);
  const rows = Array.from({ length: data.rowCount }, (_, row) => row);
  const later = rows.slice(Math.floor(0.8 * rows.length));
  const groups = groupsOf(ordered) ?? rows;
  const tested = new Set(later.map((row) => groups[row]));
  const earlier = rows.filter((row) => !tested.has(groups[row]));
  if (earlier.length < FEWEST_TO_SPLIT - 1) {
    fail("Nearly every group goes on into the latest rows. Set group or timeOrder, not both.");
  }
  const [train, test] = [ordered.subset(earlier), ordered.subset(later)];
  if (train.classes.length < 2) {
    fail(
      `The earlier rows are all ${quote(train.classes[0])}, so there is nothing to learn from ` +
        "them. Are the rows sorted by class, and not by time? Then set timeOrder to false.",
    );
  }
  return { train, test };
}

/** Ten folds, or as many as there can be; five for a large table, or one in time order. */
export function foldsFor(train: Dataset, timeOrder: TimeOrder): FoldOptions {
  if (timeOrder !== false) return { folds: Math.min(5, train.rowCount - 1), inOrder: true };
  return { folds: Math.min(train.rowCount < MANY_ROWS ? 10 : 5, unitsOf(train)) };
}

/**
 * A model counts as better than the baseline if its log loss is lower in the cross-validation, by
 * more than noise, and on the test set too.
 */
export function verdictOn(
  chosen: string,
  comparison: Comparison,
  result: Evaluation,
  { train, test }: Pick<Split, "train" | "test">,
): string {
  const guesser = majority().fit(train);
  const baseline = evaluate(guesser, test);
  const losses = `its log loss is ${result.logLoss.toFixed(3)}, against the baseline's ` +
    baseline.logLoss.toFixed(3);
  const inFolds = comparison.difference(chosen, BASELINE, "logLoss").verdict;
  if (inFolds !== "better" || result.logLoss >= baseline.logLoss) {
    const lead = { better: "ahead", worse: "behind", "within noise": "within noise of it" };
    return `${chosen} is NO BETTER THAN THE BASELINE, as far as these rows can show. Do not rely ` +
      `on its answers. In the cross-validation it is ${lead[inFolds]}. On the test set ${losses}.`;
  }
  const { mean, low } = result.accuracy;
  const doubt = low > baseline.accuracy.mean
    ? ""
    : ` On ${counted(test.rowCount, "row")} that is no clear gain, so go by its probabilities.`;
  return `${chosen} beats the baseline. On the test set ${losses}. Its accuracy is ` +
    `${percent(mean)}, against ${percent(baseline.accuracy.mean)} for always answering ` +
    `${quote(guesser.classify({}).label)}.${doubt}`;
}

/** The smallest class, unless it has only a handful of rows and others have more. */
export function rareClass(result: CrossValidation): Value {
  const bySize = result.byClass().rows().filter(({ rows }) => rows > 0).reverse()
    .sort((a, b) => a.rows - b.rows);
  return (bySize.slice(0, -1).find(({ rows }) => rows >= FEW_ROWS) ?? bySize[0]).class;
}

/** Finer at the low end, where a rare class's probabilities are. */
export const THRESHOLDS: readonly number[] = [
  ...[0.001, 0.002, 0.005, 0.01, 0.02, 0.03],
  ...Array.from({ length: 19 }, (_, step) => (step + 1) / 20),
  0.99,
];

type Flags = Record<"rows" | "flagged" | "found" | "precision" | "recall" | "f1", number>;

/** How the flags for `positive` turn out at a threshold. */
function flagsAt(result: CrossValidation | Evaluation, positive: Value, threshold: number): Flags {
  const label = positionOf(String(positive), result.classes.map(String), "class");
  const flags = result.at({ threshold, positive });
  const { rows, precision, recall, f1 } = flags.byClass().rows()[label];
  const flagged = flags.predictions.column("predicted").filter((x) => x === flags.classes[label]);
  return { rows, precision, recall, f1, flagged: flagged.length, found: Math.round(rows * recall) };
}

/** Of the slider's thresholds, the one with the highest F1. On a tie, the nearest to a half. */
export function bestThreshold(result: CrossValidation, positive: Value): number {
  return THRESHOLDS.map((threshold) => ({ threshold, ...flagsAt(result, positive, threshold) }))
    .sort((a, b) => b.f1 - a.f1 || Math.abs(a.threshold - 0.5) - Math.abs(b.threshold - 0.5))[0]
    .threshold;
}

/** What a threshold flags, as bars on an axis that stays still, and in words. */
export function flagReport(
  result: CrossValidation | Evaluation,
  positive: Value,
  threshold: number,
): [Figure, string] {
  const { rows, precision, recall, f1, flagged, found } = flagsAt(result, positive, threshold);
  const all = result.predictions.rowCount;
  const bars = Object.entries({ "rows flagged": flagged / all, recall, precision, F1: f1 });
  const place = { x: "1", y: "0" };
  const gaps: Record<string, string | false> = {
    precision: flagged === 0 && "nothing is flagged",
    recall: rows === 0 && "there is nothing to find",
  };
  const text = ([name, share]: [string, number]): string => gaps[name] || percent(share);
  const figure = plot({
    title: `Flagging ${positive} from a probability of ${threshold}`,
    height: 150,
    marginTop: 4,
    marginRight: 64,
    color: { ...classColours(result.classes), legend: false },
    x: { label: "share", domain: [0, 1], tickFormat: "%", grid: true },
    y: { label: null, domain: bars.map(([name]) => name), tickSize: 0 },
    marks: [
      Plot.barX(bars, { ...place, fill: { value: () => String(positive), scale: "color" } }),
      Plot.ruleX([0]),
      Plot.text(bars, { ...place, text, textAnchor: "start", dx: 5 }),
    ],
  });
  return [
    figure,
    `Flagged: ${withCommas(flagged)} of ${counted(all, "row")}. Found: ${withCommas(found)} of ` +
    `the ${withCommas(rows)} with the label ${quote(positive)}. ` +
    `False alarms: ${withCommas(flagged - found)}.`,
  ];
}
