// Which of a table's values a nomogram marks, and what evidence each gives.
import { withCommas } from "../checks/errors.ts";
import { internal } from "../checks/internal.ts";
import { countCodes } from "../data/summary.ts";
import { columnsOf, pickRows, type Table, tableOf } from "../data/table.ts";
import { fewValues } from "../engine/tallies.ts";
import { evenSample, extent, times } from "../math/arrays.ts";
import type { AdditiveModel } from "../models/additive_model.ts";
import { distinct, type Names, namesIn, namesOf } from "./chart_options.ts";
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
  const few = fewValues(values, MOST_NUMBERS);
  // Evidence need not rise with the value, so its lowest and highest points are marked too.
  const [least, ...fine] = quantilesOf(values, times(101, (step) => step / 100));
  const greatest = fine.pop()!;
  const along = evidence(fine);
  const peaks = extent(along).map((end) => fine[along.indexOf(end)]);
  const inner = few ??
    [...[50, 1, 99, 10, 90, 25, 75].map((percent) => fine[percent - 1]), ...peaks];
  const places = distinct([...inner, ...(few ? [] : [least, greatest])]);
  const ticks = Array.from(evidence(places), (logOdds, at) => (
    { text: format(places[at]), logOdds, isOutlying: !inner.includes(places[at]) }
  ));
  return { ticks };
}

/** A feature that keeps no categories, such as whole texts, has those of the rows. */
function categoryTicks(
  known: readonly unknown[],
  { names, places }: Names,
  evidence: Evidence,
): Ticks {
  const rows = countCodes(places, names.length);
  const counts = new Map(names.map((name, at) => [name, rows[at]]));
  counts.delete(MISSING);
  const all = known.length > 0 ? known : [...counts.keys()];
  const countOf = (category: unknown): number => counts.get(String(category)) ?? 0;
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
    const names = features.map(({ name }) => name);
    const sample = pickRows(
      tableOf(names, columnsOf(rows, names)),
      evenSample(rows.rowCount, 1000),
    );
    const logOdds = logOddsOf(model, model.tables[table], sample, label);
    return pairTicks(names, sample, logOdds);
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
    : categoryTicks(categories, namesOf(rows, name), evidence);
  const [missing] = evidence([null]);
  return {
    ticks: missing === 0 ? ticks : [...ticks, { text: MISSING, logOdds: missing }],
    note,
  };
}
