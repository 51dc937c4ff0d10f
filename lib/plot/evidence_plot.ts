import * as Plot from "@observablehq/plot";
import { checkValue, rule } from "../checks/options.ts";
import { formatPercent } from "../display/view.ts";
import { type Evidence, Explanation, isDecisive } from "../models/explanation.ts";
import type { Figure } from "./figure.ts";
import { apart, labelOf, NAME_WIDTH, textWidth, widestOf, wrapped } from "./labels.ts";
import { plot } from "./plot.ts";
import { classColour, DASHED, HALO, INK, rowsOf, signed } from "./style.ts";

/** A long name and a long value each get lines of their own. */
function nameOf({ column, value, unseen }: Pick<Evidence, "column" | "value" | "unseen">): string {
  // The prior and the sums of other pieces are in brackets, and have no value to miss.
  if (value === null && column.startsWith("(")) return wrapped(column);
  const [name, answer] = [
    wrapped(column, NAME_WIDTH, 2),
    wrapped(`= ${labelOf(value ?? "missing", 420)}${unseen ? " (unseen)" : ""}`, NAME_WIDTH, 2),
  ];
  return `${name}${textWidth(`${name} ${answer}`) > NAME_WIDTH ? "\n" : " "}${answer}`;
}

/** One answer's log-odds as a walk: from the prior, a step for each piece of evidence. */
export function evidencePlot(explanation: Explanation): Figure {
  const demand = rule("what model.explain(row) returns", (value) => value instanceof Explanation);
  checkValue("evidencePlot", "the argument", explanation, demand);
  const { classes, label, against, prior, probability } = explanation;
  const pieces = [{ column: "prior", value: null, logOdds: prior }, ...explanation.strongest(15)];
  // A zero probability is an endless step. It is drawn a little longer than all the others, and
  // endless steps keep their proportions, so that those which cancel are seen to.
  const sizes = pieces.map(({ logOdds }) => Math.abs(logOdds));
  const longest = sizes.reduce((sum, size) => sum + (isDecisive(size) ? 0 : size), 1);
  const shrink = longest / Math.max(...sizes);
  let position = 0;
  const steps = pieces.map(({ logOdds }, index) => ({
    index,
    from: position,
    to: position += isDecisive(logOdds) ? shrink * logOdds : logOdds,
    favours: String(logOdds >= 0 ? label : against),
    text: signed(logOdds),
  }));
  const isToScale = !pieces.some(({ logOdds }) => isDecisive(logOdds));
  const span = Math.max(...steps.map(({ to }) => Math.abs(to)));
  const pair = [label, against];
  const rows = rowsOf(["prior", ...pieces.slice(1).map(nameOf)]);
  return plot({
    ...rows,
    title: `Why ${label}, with probability ${formatPercent(probability)}`,
    marginRight: 14 + widestOf(steps.map(({ text }) => text)),
    color: {
      label: "favours",
      domain: pair.map(String),
      range: pair.map((name) => classColour(classes.indexOf(name))),
    },
    x: {
      label: `log-odds of ${labelOf(label, 200)} against ${labelOf(against, 200)}`,
      grid: true,
      nice: true,
      ...(!isToScale && { ticks: [0] }),
      ...(span === 0 && { domain: [-1, 1] }),
    },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleX([position], DASHED),
      Plot.text([`total ${signed(explanation.logOdds)}`], {
        x: position,
        frameAnchor: "top",
        dy: -13,
        ...HALO,
        ...apart("x"),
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
