/**
 * Figures for notebooks, drawn with Observable Plot.
 *
 * @module
 */
export * as Plot from "@observablehq/plot";
export { barPlot } from "./bar_plot.ts";
export type { ChartOptions } from "./chart_options.ts";
export { dotPlot } from "./dot_plot.ts";
export { heatPlot } from "./heat_plot.ts";
export { linePlot } from "./line_plot.ts";
export { areaPlot } from "./area_plot.ts";
export { classPlot, columnPlot, missingPlot } from "./data_figures.ts";
export type { Figure } from "./figure.ts";
export { historyPlot, weightPlot } from "./boosting_figures.ts";
export { boundaryPlot } from "./boundary_plot.ts";
export { densityPlot } from "./density_plot.ts";
export { evidencePlot } from "./evidence_plot.ts";
export { type Exploration, explore } from "./explore.ts";
export { importancePlot } from "./importance_plot.ts";
export { nomogram } from "./nomogram.ts";
export { plot } from "./plot.ts";
export { calibrationPlot, precisionRecallPlot, rocPlot } from "./result_curves.ts";
export {
  classScorePlot,
  confusionPlot,
  foldPlot,
  lossPlot,
  type Results,
} from "./result_figures.ts";
export { classColours, probabilityColours } from "./style.ts";
export { curvePlot, pairPlot, wordPlot } from "./table_figures.ts";
