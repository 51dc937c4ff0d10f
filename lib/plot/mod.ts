/**
 * Figures for notebooks, drawn with Observable Plot.
 *
 * @module
 */
export * as Plot from "@observablehq/plot";
export { barPlot, type ChartOptions, dotPlot, heatPlot, linePlot } from "./charts.ts";
export { areaPlot, classPlot, columnPlot, missingPlot, weightPlot } from "./data_figures.ts";
export type { Figure } from "./figure.ts";
export { boundaryPlot, densityPlot, evidencePlot, historyPlot } from "./model_figures.ts";
export { nomogram } from "./nomogram.ts";
export { plot } from "./plot.ts";
export {
  calibrationPlot,
  classScorePlot,
  confusionPlot,
  foldPlot,
  lossPlot,
  type Results,
  rocPlot,
} from "./result_figures.ts";
export { classColours, probabilityColours } from "./style.ts";
export { curvePlot, pairPlot, wordPlot } from "./table_figures.ts";
