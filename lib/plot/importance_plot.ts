import { checkValue } from "../checks/options.ts";
import { checkDataset, type Dataset } from "../data/dataset.ts";
import type { Model } from "../models/model.ts";
import { drawBars } from "./bar_plot.ts";
import { largest } from "./chart_options.ts";
import type { Figure } from "./figure.ts";
import { MODEL } from "./model_inputs.ts";

/** `model.importance(data)` as bars. */
export function importancePlot(model: Model, data: Dataset): Figure {
  checkValue("importancePlot", "the model", model, MODEL);
  checkDataset("importancePlot", data);
  const bars = model.importance(data).rows()
    .map(({ table, importance }) => ({ name: String(table), amount: importance }));
  const { shown, subtitle } = largest(bars, ({ amount }) => amount);
  return drawBars(shown, {
    title: `What the model relies on to predict ${data.target}`,
    subtitle,
    xLabel: "importance: how far the evidence usually is from its mean, in log-odds",
  });
}
