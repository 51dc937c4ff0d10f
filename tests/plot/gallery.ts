// Figures whose labels are hard to fit: long, wide, many, or close together.
import * as bayes from "bayesboost";
import { germanReadable, iris, messages, segment, tennis } from "bayesboost/datasets";
import * as figures from "bayesboost/plot";
import { labelled } from "../helpers.ts";

const { Plot, plot } = figures;
export const range = (count: number) => Array.from({ length: count }, (_, at) => at);

const CHINESE = "客户在过去十二个月内是否曾经因为账单问题联系过我们的客户服务中心并且得到解决";
export const NAMES = range(3).map((at) => CHINESE.slice(0, 34) + "甲乙丙"[at]);
export const VALUES = range(4).map((at) => CHINESE.slice(5, 26) + "一二三四"[at]);
const chineseRows = range(240).map((at) => ({
  [NAMES[0]]: VALUES[at % 4],
  [NAMES[1]]: VALUES[at % 7 % 4],
  [NAMES[2]]: at % 17 + at % 4,
  y: (at % 4 < 2) !== (at % 7 < 2) ? VALUES[0] : VALUES[3],
}));
export const chinese = labelled(chineseRows);
const chineseModel = bayes.naiveBayes().fit(chinese);
const chineseResult = bayes.evaluate(chineseModel, chinese);

const loans = germanReadable();
const loanModel = bayes.naiveBayes().fit(loans);
const long = range(60).map((at) => ({
  name: `A rather long name for the category that is numbered ${at % 6}`,
  kind: `Kind of thing ${at % 4}`,
  amount: 1_000_000 * (1 + at % 9),
  when: new Date(Date.UTC(2024, 0, 1 + 9 * at)),
  day: new Date(Date.UTC(2024, 0, 1 + 9 * (at * 7 % 60))).toJSON().slice(0, 10),
  at,
}));
const dots = (more: object) => Plot.dot(long, { x: "at", y: "amount", ...more });
const close = { "one rule": 5e6, "another rule": 5.05e6, "the last of the rules": 9e6 };
const flowers = iris();
const learners = { Bayes: bayes.naiveBayes(), Stump: bayes.stump() };

export const GALLERY: Record<string, () => figures.Figure | Promise<figures.Figure>> = {
  chineseEvidence: () => figures.evidencePlot(chineseModel.explain(chineseRows[0])),
  chineseNomogram: () => figures.nomogram(chineseModel, chinese),
  chineseColumn: () => figures.columnPlot(chinese, NAMES[0]),
  chineseDensity: () => figures.densityPlot(chineseModel, chinese, NAMES[2]),
  chineseCurve: () => figures.curvePlot(chineseModel, chinese, NAMES[2]),
  chineseImportance: () => figures.importancePlot(chineseModel, chinese),
  chineseConfusion: () => figures.confusionPlot(chineseResult),
  chinesePrecision: () => figures.precisionRecallPlot({ [NAMES[0]]: chineseResult }),
  chineseArea: () => figures.areaPlot(chineseRows, { x: NAMES[0], y: NAMES[1], size: NAMES[2] }),
  chinesePair: () => {
    const model = bayes.logitBoost().fit(chinese);
    return figures.pairPlot(model, model.pairs[0]);
  },
  loanNomogram: () => figures.nomogram(loanModel, loans),
  loanEvidence: () => figures.evidencePlot(loanModel.explain(loans.table.rows()[1])),
  irisNomogram: () => figures.nomogram(bayes.naiveBayes().fit(flowers), flowers),
  tennisNomogram: () => figures.nomogram(bayes.naiveBayes({ m: 0 }).fit(tennis()), tennis()),
  wordNomogram: () => figures.nomogram(bayes.naiveBayes().fit(messages()), messages()),
  words: () => figures.wordPlot(bayes.naiveBayes().fit(messages()), "body"),
  segmentPair: () => {
    const model = bayes.logitBoost().fit(segment());
    return figures.pairPlot(model, model.pairs[0], "window");
  },
  largePair: () => {
    const model = bayes.logitBoost({ pairs: 1, rounds: 20 }).fit(
      labelled(
        range(20_000).map((at) => {
          const [a, b] = [1000 * Math.sin(at), Math.cos(at * at)];
          return { a: at % 9 ? a : null, b: at % 7 ? b : null, y: a * b > 0 };
        }),
      ),
    );
    return figures.pairPlot(model, model.pairs[0]);
  },
  boundary: () =>
    figures.boundaryPlot(bayes.naiveBayes().fit(flowers), flowers, "sepal_length", "petal_width", {
      weights: range(150).map((at) => 1 + at % 11 ** 2 % 7 ** 2),
    }),
  weights: () =>
    figures.weightPlot(loans, [{ weights: range(1000), wrong: range(1000).map((at) => at < 99) }]),
  folds: async () => figures.foldPlot(await bayes.compare(learners, loans)),
  interval: () => figures.foldPlot(bayes.evaluate(loanModel, loans)),
  roc: async () => figures.rocPlot(await bayes.compare(learners, loans)),
  precision: async () => figures.precisionRecallPlot(await bayes.compare(learners, loans), "bad"),
  bars: () => figures.barPlot(long, { x: "amount", y: "name", by: "kind" }),
  closeRulesAcross: () => figures.dotPlot(long, { x: "amount", y: "kind", rules: close }),
  closeRulesUp: () => figures.linePlot(long, { x: "day", y: "amount", rules: close }),
  namedSteps: () => figures.linePlot(long.slice(0, 6), { x: "name", y: "amount" }),
  manyCells: () =>
    figures.heatPlot(range(3600).map((at) => ({ x: at % 60, y: at / 60 | 0, z: Math.sin(at) })), {
      x: "x",
      y: "y",
      by: "z",
    }),
  thinStrips: () =>
    figures.areaPlot(
      range(15).map((at) => ({ x: `strip ${at % 3}`, y: `v${at % 5}`, n: at % 3 ? 1 : 90 })),
      { x: "x", y: "y", size: "n" },
    ),
  longCategories: () => plot({ marks: [Plot.barX(long, { x: "amount", y: "name" })] }),
  longColumns: () => plot({ marks: [Plot.barY(long, { y: "amount", x: "name" })] }),
  panels: () => plot({ marks: [dots({ fx: "name" })] }),
  panelsOfBars: () => plot({ marks: [Plot.barY(long, { fx: "name", x: "kind", y: "amount" })] }),
  panelsBothWays: () => plot({ marks: [dots({ fx: "kind", fy: "name", x: "amount", y: "at" })] }),
  thresholds: () =>
    plot({ color: { type: "threshold", domain: [10, 40] }, marks: [dots({ fill: "at" })] }),
  dates: () => plot({ marks: [dots({ x: "when", fill: "when", symbol: "kind" })] }),
  symbols: () => plot({ marks: [dots({ stroke: "kind", symbol: "kind" })] }),
};
