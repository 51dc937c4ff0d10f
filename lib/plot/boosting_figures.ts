// Figures of boosting, round by round.
import * as Plot from "@observablehq/plot";
import { checkLimit } from "../checks/limits.ts";
import { checkValue, isList, isRecord, rule } from "../checks/options.ts";
import { checkDataset, type Dataset, labelsOf, perRow } from "../data/dataset.ts";
import type { Table } from "../data/table.ts";
import { evenSample } from "../math/arrays.ts";
import { checkedWeights } from "../models/learner.ts";
import type { Model } from "../models/model.ts";
import { MOST_ROWS, sentences } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { numbersIn } from "./inputs.ts";
import { drawLines, type Point } from "./line_plot.ts";
import { checkModel } from "./model_inputs.ts";
import { plot, titleOnly } from "./plot.ts";
import { classColours } from "./style.ts";

const MOST_DOTS = 40;

/** A boosted model's `history`: AdaBoost's errors and votes, or logitBoost's held-out loss. */
export function historyPlot(model: Model & { history: Table<object> }): Figure {
  const lacks = "rounds, as adaBoost and logitBoost models do";
  checkModel("historyPlot", model, (model) => "history" in model, lacks);
  const { history } = model;
  if (history.rowCount === 0) return titleOnly("The model kept no rounds: none of them helped");
  const rounds = numbersIn(history, "round");
  const lineOf = (column: string, by: string): Point[] =>
    Array.from(numbersIn(history, column), (y, at) => ({ x: rounds[at], y, by }));
  if (!history.columns.includes("alpha")) {
    const title = "Log loss on the rows held out, round by round";
    return drawLines(lineOf("heldOutLoss", ""), { xLabel: "round", yLabel: "log loss", title });
  }
  return drawLines([...lineOf("error", "error ε"), ...lineOf("alpha", "vote α")], {
    title: "Each round's weighted error and vote",
    xLabel: "round",
    yLabel: "ε and α",
    rules: { chance: 1 - 1 / model.classes.length },
  });
}

const ROUNDS = rule(
  "an array of one round or more, each like { weights: [1, 2], wrong: [true, false] }",
  (rounds) =>
    Array.isArray(rounds) && rounds.length > 0 &&
    rounds.every((round) => isRecord(round) && isList(round.weights) && isList(round.wrong)),
);
const FLAG = rule("true or false", (flag) => [true, false, 0, 1].includes(flag as number));

/** Boosting's row weights, a line of dots a round: area is weight, and a ring marks a mistake. */
export function weightPlot(
  data: Dataset,
  rounds: readonly { weights: ArrayLike<number>; wrong: ArrayLike<boolean> }[],
): Figure {
  checkDataset("weightPlot", data);
  checkValue("weightPlot", "the rounds", rounds, ROUNDS);
  checkLimit("weightPlot", rounds.length, "rounds", MOST_ROWS, "Pass a slice of them.");
  const shown = evenSample(data.rowCount, MOST_DOTS);
  const dots = rounds.flatMap((given, round) => {
    const weights = checkedWeights("weightPlot", data, { weights: given.weights });
    const wrong = perRow(data, "values of wrong", given.wrong, FLAG);
    return Array.from(shown, (row) => ({
      round: round + 1,
      row: row + 1,
      weight: weights[row],
      wrong: wrong[row],
      label: String(data.classes[labelsOf(data)[row]]),
    }));
  });
  const place = { x: "row", y: "round", r: "weight" };
  return plot({
    title: "The rows' weights, round by round",
    subtitle: sentences(
      "A dot's area is the row's weight. A black ring marks a row that the round got wrong.",
      shown.length < data.rowCount && `${shown.length} of the ${data.rowCount} rows are drawn.`,
    ),
    height: 44 * rounds.length + 60,
    marginTop: 10,
    color: { ...classColours(data.classes), label: data.target },
    x: { type: "point", label: "row" },
    y: { type: "point", label: "round" },
    r: { range: [0, Math.min(19, 300 / shown.length)] },
    marks: [
      Plot.dot(dots, { ...place, fill: { value: "label", scale: "color" } }),
      Plot.dot(dots.filter(({ wrong }) => wrong), { ...place, stroke: "black", strokeWidth: 3 }),
    ],
  });
}
