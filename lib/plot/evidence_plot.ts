import * as Plot from "@observablehq/plot";
import { checkValue, rule } from "../checks/options.ts";
import { formatPercent } from "../display/view.ts";
import { Explanation, isDecisive } from "../models/explanation.ts";
import type { Figure } from "./figure.ts";
import { plot } from "./plot.ts";
import { classColour, GREY, INK, labelOf, rowsOf, textWidth } from "./style.ts";

function signed(logOdds: number): string {
  return (logOdds < 0 ? "−" : "+") + (isDecisive(logOdds) ? "∞" : Math.abs(logOdds).toFixed(2));
}

/** One answer's log-odds as a walk: from the prior, a step for each piece of evidence. */
export function evidencePlot(explanation: Explanation): Figure {
  const demand = rule("what model.explain(row) returns", (value) => value instanceof Explanation);
  checkValue("evidencePlot", "the argument", explanation, demand);
  const { classes, label, against, prior, probability } = explanation;
  const pieces = [{ column: "prior", value: null, logOdds: prior }, ...explanation.strongest(15)];
  // A zero probability is an endless step. It is drawn a little longer than all the others.
  const longest = pieces.reduce(
    (sum, { logOdds }) => sum + (isDecisive(logOdds) ? 0 : Math.abs(logOdds)),
    1,
  );
  let position = 0;
  const steps = pieces.map(({ column, value, logOdds }, index) => {
    const length = isDecisive(logOdds) ? Math.sign(logOdds) * longest : logOdds;

    return {
      index,
      name: value === null ? labelOf(column) : `${labelOf(column, 34)} = ${labelOf(value, 22)}`,
      from: position,
      to: position += length,
      favours: String(logOdds >= 0 ? label : against),
      text: signed(logOdds),
    };
  });
  const isToScale = !pieces.some(({ logOdds }) => isDecisive(logOdds));
  const span = Math.max(...steps.map(({ to }) => Math.abs(to)));
  const pair = [label, against];
  const rows = rowsOf(steps.map(({ name }) => name));
  return plot({
    ...rows,
    title: `Why ${labelOf(label)}, with probability ${formatPercent(probability)}`,
    marginLeft: Math.max(...steps.map(({ name }) => textWidth(name))) + 24,
    marginRight: 56,
    color: {
      label: "favours",
      domain: pair.map(String),
      range: pair.map((name) => classColour(classes.indexOf(name))),
    },
    x: {
      label: `log-odds of ${labelOf(label, 24)} against ${labelOf(against, 24)}`,
      grid: true,
      nice: true,
      ...(!isToScale && { ticks: [0] }),
    },
    y: { ...rows.y, domain: steps.map(({ index }) => index), tickFormat: (at) => steps[at].name },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleX([position], { stroke: GREY, strokeDasharray: "4,3" }),
      Plot.text([`total ${signed(explanation.logOdds)}`], {
        x: position,
        frameAnchor: "top",
        dy: -13,
        fill: "#555",
      }),
      Plot.barX(steps, {
        x1: "from",
        x2: "to",
        y: "index",
        fill: { value: "favours", scale: "color" },
      }),
      Plot.dot(steps.filter(({ from, to }) => Math.abs(to - from) > span / 20), {
        x: ({ from, to }) => (from + to) / 2,
        y: "index",
        rotate: ({ from, to }) => to > from ? 90 : -90,
        symbol: "triangle",
        fill: "white",
        r: 3,
      }),
      Plot.text(steps, {
        x: ({ from, to }) => Math.max(from, to),
        y: "index",
        text: "text",
        textAnchor: "start",
        dx: 5,
        fill: INK,
        stroke: "white",
      }),
    ],
  });
}
