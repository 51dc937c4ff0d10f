// Which of a table's values a nomogram marks, and what evidence each gives.
import { withCommas } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { pickRows, type Table } from "../data/table.ts";
import { evenSample, extent, times } from "../math/arrays.ts";
import type { AdditiveModel } from "../models/additive_model.ts";
import { distinct, namesIn } from "./chart_options.ts";
import { asMeasure, type Measure, MISSING, quantilesOf } from "./inputs.ts";
import { labelOf } from "./labels.ts";
import { logOddsOf } from "./model_inputs.ts";
import { tellingWords } from "./table_figures.ts";

export interface Tick {
  text: string;
  logOdds: number;
  /** The least or greatest of many numbers, which may lie far from all the others. */
  isOutlying?: boolean;
}

/** `note` says what the ticks are, when they are not all the values. */
type Ticks = { ticks: Tick[]; note?: string };
type Evidence = (values: unknown[]) => Float64Array;

const MOST_CATEGORIES = 30;
const MOST_NUMBERS = 9;
const VALUE_WIDTH = 290;

function numberTicks({ values, format }: Measure, evidence: Evidence): Ticks {
  const all = distinct([...values.filter(Number.isFinite)]);
  const isFew = all.length <= MOST_NUMBERS;
  // Evidence need not rise with the value, so its lowest and highest points are marked too.
  const fine = quantilesOf(values, times(99, (step) => (step + 1) / 100));
  const along = evidence(fine);
  const peaks = extent(along).map((end) => fine[along.indexOf(end)]);
  const usual = quantilesOf(values, [0.5, 0.01, 0.99, 0.1, 0.9, 0.25, 0.75]);
  const inner = isFew ? all : [...usual, ...peaks];
  const places = distinct([...inner, ...(isFew ? [] : quantilesOf(values, [0, 1]))]);
  const ticks = Array.from(evidence(places), (logOdds, at) => (
    { text: format(places[at]), logOdds, isOutlying: !inner.includes(places[at]) }
  ));
  return { ticks };
}

/** A feature that keeps no categories, such as whole texts, has those of the rows. */
function categoryTicks(known: readonly unknown[], names: string[], evidence: Evidence): Ticks {
  const counts = Map.groupBy(names, (name) => name);
  counts.delete(MISSING);
  const all = known.length > 0 ? known : [...counts.keys()];
  const countOf = (category: unknown): number => counts.get(String(category))?.length ?? 0;
  const shown = all.toSorted((a, b) => countOf(b) - countOf(a)).slice(0, MOST_CATEGORIES);
  const ticks = Array.from(evidence(shown), (logOdds, at) => (
    { text: labelOf(String(shown[at]), VALUE_WIDTH), logOdds }
  ));
  const note = `the commonest ${shown.length} of ${withCommas(all.length)}`;
  return { ticks, ...(shown.length < all.length && { note }) };
}

/** A pair has too many cells for one line, so only the rows at its two ends are marked. */
function pairTicks(columns: string[], sample: Table, logOdds: Float64Array): Ticks {
  const ends = distinct(extent(logOdds));
  const ticks = ends.map((end) => {
    const row = pickRows(sample, Int32Array.of(logOdds.indexOf(end)));
    const values = columns.map((name) => {
      const measure = asMeasure(row, name);
      const isNumber = measure && Number.isFinite(measure.values[0]);
      return isNumber ? measure.format(measure.values[0]) : labelOf(namesIn(row, name)[0], 140);
    });
    return { text: values.join(" × "), logOdds: end };
  });
  return { ticks, note: "its ends; see pairPlot" };
}

export function ticksOf(model: AdditiveModel, table: number, rows: Table, label: number): Ticks {
  const { featuresOf, schema } = model[internal];
  const features = featuresOf(table).map((at) => schema.features[at]);
  const [{ name, kind, categories }] = features;
  if (features.length > 1) {
    const sample = pickRows(rows, evenSample(rows.rowCount, 1000));
    const logOdds = logOddsOf(model, model.tables[table], sample, label);
    return pairTicks(features.map(({ name }) => name), sample, logOdds);
  }
  if (kind === "text") {
    const ticks = tellingWords(model, table, label, 8)
      .map(({ word, logOdds }) => ({ text: labelOf(word), logOdds }));
    return { ticks, note: "the most telling words" };
  }
  const evidence: Evidence = (values) => logOddsOf(model, name, { [name]: values }, label);
  const measure = (kind === "number" || kind === "count") && asMeasure(rows, name);
  const { ticks, note } = measure
    ? numberTicks(measure, evidence)
    : categoryTicks(categories, namesIn(rows, name), evidence);
  const [missing] = evidence([null]);
  return {
    ticks: missing === 0 ? ticks : [...ticks, { text: MISSING, logOdds: missing }],
    note,
  };
}
