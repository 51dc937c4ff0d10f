import { naiveBayes } from "bayesboost";
import { tennis } from "bayesboost/datasets";
import { evidencePlot } from "bayesboost/plot";

/** The figure that the README's example draws, as SVG. */
export function readmeFigure(): string {
  const day = { Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" };
  return evidencePlot(naiveBayes({ m: 0 }).fit(tennis()).explain(day)).svg;
}
