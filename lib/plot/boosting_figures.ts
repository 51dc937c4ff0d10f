// Figures of boosting, round by round.
import * as Plot from "@observablehq/plot";
import { checkValue, rule } from "../checks/options.ts";
import { checkDataset, type Dataset, labelsOf } from "../data/dataset.ts";
import type { Table } from "../data/table.ts";
import { Model } from "../models/model.ts";
import { linePlot } from "./charts.ts";
import type { Figure } from "./figure.ts";
import { spreadRows } from "./inputs.ts";
import { plot } from "./plot.ts";
import { classColours } from "./style.ts";

/** A boosted model's `history`: AdaBoost's errors and votes, or logitBoost's held-out loss. */
export function historyPlot(model: Model & { history: Table }): Figure {
  const demand = rule("a boosted model", (value) => value instanceof Model && "history" in value);
  checkValue("historyPlot", "the argument", model, demand);
  const rounds = model.history.rows();
  if (!model.history.columns.includes("alpha")) {
    const title = "Log loss on the rows held out, round by round";
    return linePlot(rounds, { x: "round", y: "heldOutLoss", yLabel: "log loss", title });
  }
  const lines = rounds.flatMap(({ round, error, alpha }) => [
    { round, value: error, by: "error ε" },
    { round, value: alpha, by: "vote α" },
  ]);
  const rules = { chance: 1 - 1 / model.classes.length };
  const title = "Each round's weighted error and vote";
  return linePlot(lines, { x: "round", y: "value", by: "by", yLabel: "ε and α", rules, title });
}

/** Boosting's row weights, a line of dots a round: area is weight, and a ring marks a mistake. */
export function weightPlot(
  data: Dataset,
  rounds: readonly { weights: ArrayLike<number>; wrong: ArrayLike<boolean> }[],
): Figure {
  checkDataset("weightPlot", data);
  const shown = spreadRows(data.rowCount, 40);
  const dots = rounds.flatMap(({ weights, wrong }, round) =>
    Array.from(shown, (row) => ({
      round: round + 1,
      row: row + 1,
      weight: weights[row],
      wrong: wrong[row],
      label: String(data.classes[labelsOf(data)[row]]),
    }))
  );
  const place = { x: "row", y: "round", r: "weight" };
  return plot({
    title: "The rows' weights, round by round",
    subtitle:
      "A dot's area is the row's weight. A black ring marks a row that the round got wrong.",
    height: 44 * rounds.length + 60,
    marginTop: 10,
    color: { ...classColours(data.classes), label: data.target },
    x: { type: "point", label: "row" },
    y: { type: "point", label: "round" },
    r: { range: [0, Math.min(19, 300 / shown.length)] },
    marks: [
      Plot.dot(dots, { ...place, fill: "label" }),
      Plot.dot(dots.filter(({ wrong }) => wrong), { ...place, stroke: "black", strokeWidth: 3 }),
    ],
  });
}
