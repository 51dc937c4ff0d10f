import { internal } from "../checks/internal.ts";
import * as Plot from "@observablehq/plot";
import { extent, mean, median } from "simple-statistics";
import { checkValue } from "../checks/options.ts";
import type { Value } from "../data/column.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import { Table } from "../data/table.ts";
import type { AdditiveModel } from "../models/additive_model.ts";
import { isDecisive } from "../models/explanation.ts";
import type { Figure } from "./figure.ts";
import { classOf, numbersIn, quantilesOf, sampleOf } from "./inputs.ts";
import { plot } from "./plot.ts";
import { classColour, GREY, INK, labelOf, rowsOf, textWidth } from "./style.ts";
import { ADDITIVE, contrast, contrastName, logOddsIn, tellingWords } from "./table_figures.ts";

interface Tick {
  text: string;
  logOdds: number;
}

const MOST_TABLES = 60;
const MOST_TICKS = 30;
const NOMOGRAM_WIDTH = 820;
const LABEL_SIZE = 11;

/** The values to mark on one table's line: words, categories, or a few quantiles. */
function ticksOf(model: AdditiveModel, term: number, sample: Table, label: number): Tick[] {
  const features = model[internal].featuresOf(term).map((at) =>
    model[internal].schema.features[at]
  );
  const [{ name, kind, categories }] = features;
  if (kind === "text") {
    return tellingWords(model, term, label, 8).map(({ word, logOdds }) => ({
      text: word,
      logOdds,
    }));
  }
  const scored = (source: Table): Tick[] => {
    const logOdds = logOddsIn(model.evidence(model.tables[term], source), model.classes, label);
    const values = features.map((feature) => source.column(feature.name));
    return Array.from(logOdds, (logOdds, row) => (
      { text: values.map((column) => labelOf(column[row] ?? "missing", 22)).join(" × "), logOdds }
    ));
  };
  if (features.length > 1 || categories.length > MOST_TICKS) {
    const sorted = scored(sample).sort((first, second) => first.logOdds - second.logOdds);
    return [sorted[0], sorted.at(-1)!];
  }
  const values = kind === "category"
    ? categories
    : [...new Set(quantilesOf(numbersIn(sample, name), [0.01, 0.99, 0.5, 0.1, 0.9, 0.25, 0.75]))];
  return scored(Table.from({ [name]: values }));
}

/** Puts each label above or below its line, the outermost first, and drops what would overlap. */
function placeLabels(ticks: Tick[], pixelsPerUnit: number): (Tick & { side: number })[] {
  const taken: { side: number; from: number; to: number }[] = [];
  const sorted = ticks.toSorted((first, second) => first.logOdds - second.logOdds);
  return [...new Set([...sorted.slice(0, 1), ...sorted.slice(-1), ...ticks])].flatMap((tick) => {
    const reach = textWidth(tick.text, LABEL_SIZE) / 2 + 3;
    const [from, to] = [tick.logOdds * pixelsPerUnit - reach, tick.logOdds * pixelsPerUnit + reach];
    const side = [-1, 1].find((side) =>
      taken.every((other) => other.side !== side || other.to < from || other.from > to)
    );
    if (side === undefined) return [];
    taken.push({ side, from, to });
    return [{ ...tick, side }];
  });
}

/**
 * The whole model on one log-odds axis: a line for each table, with its values marked where their
 * evidence falls. The tables whose evidence varies most over `data` come first.
 */
export function nomogram(model: AdditiveModel, data: Dataset, positive?: Value): Figure {
  checkValue("nomogram", "the model", model, ADDITIVE);
  checkDataset("nomogram", data);
  const { classes } = model;
  const label = classOf(classes, positive);
  const sample = sampleOf(data.table, 1000);
  const ranked = model.tables.map((name, term) => {
    const evidence = [...logOddsIn(model.evidence(name, sample), classes, label)];
    const middle = mean(evidence);
    return { name, term, importance: mean(evidence.map((logOdds) => Math.abs(logOdds - middle))) };
  }).sort((first, second) => second.importance - first.importance);
  const lines = ranked.slice(0, MOST_TABLES).map(({ name, term }) => (
    { name, ticks: ticksOf(model, term, sample, label) }
  ));

  // A few extreme values would squeeze all the others together, so they wait at the edge.
  const reaches = lines.map(({ ticks }) =>
    Math.max(0.1, ...ticks.map(({ logOdds }) => isDecisive(logOdds) ? 0 : Math.abs(logOdds)))
  );
  const edge = Math.min(Math.max(...reaches), Math.max(8, 2 * median(reaches)));
  for (const tick of lines.flatMap(({ ticks }) => ticks)) {
    if (Math.abs(tick.logOdds) <= edge) continue;
    tick.text = tick.logOdds < 0 ? `← ${tick.text}` : `${tick.text} →`;
    tick.logOdds = Math.sign(tick.logOdds) * edge;
  }
  const dots = lines.flatMap(({ name, ticks }) => ticks.map((tick) => ({ ...tick, name })));
  const [low, high] = extent([0, ...dots.map(({ logOdds }) => logOdds)]);
  const rows = rowsOf(lines.map(({ name }) => name), 38);
  const inset = 60;
  const pixelsPerUnit = (NOMOGRAM_WIDTH - rows.marginLeft! - 20 - 2 * inset) / (high - low || 1);
  const labels = lines.flatMap(({ name, ticks }) =>
    placeLabels(ticks, pixelsPerUnit).map((tick) => ({ ...tick, name }))
  );
  const [prior] = contrast(model[internal].sums.map(({ start }) => Float64Array.of(start)), label);
  const cut = ranked.length > lines.length
    ? ` The first ${lines.length} of ${ranked.length} tables.`
    : "";
  const place = { x: "logOdds", y: "name" };
  return plot({
    ...rows,
    title: `The evidence for ${labelOf(classes[label])}, most important first`,
    subtitle: `Find a row's value on each line and add them to the prior, ${
      prior.toFixed(2)
    }.${cut}`,
    width: NOMOGRAM_WIDTH,
    marginTop: 44,
    marginRight: 20,
    height: rows.height! + 28,
    x: {
      label: contrastName(classes, label),
      axis: "both",
      grid: true,
      domain: [low, high],
      inset,
    },
    marks: [
      Plot.ruleX([0], { stroke: GREY }),
      Plot.line(dots, { ...place, z: "name", stroke: classColour(label), strokeWidth: 2 }),
      Plot.dot(dots, { ...place, fill: classColour(label), r: 3 }),
      [-1, 1].map((side) =>
        Plot.text(labels.filter((tick) => tick.side === side), {
          ...place,
          text: "text",
          dy: 10 * side,
          fontSize: LABEL_SIZE,
          fill: INK,
          stroke: "white",
        })
      ),
    ],
  });
}
