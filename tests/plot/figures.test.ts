import assert from "node:assert/strict";
import { DOMParser } from "linkedom";
import * as bayes from "bayesboost";
import * as figures from "bayesboost/plot";
import savedFigure from "../../notebooks/figure.svg" with { type: "text" };
import { readmeFigure } from "../../notebooks/scripts/readme_figure.ts";
import { assertFails, labelled } from "../helpers.ts";

const HOSTILE = '<img onerror="a&b">';
const textsIn = ({ svg }: figures.Figure) =>
  [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map((text) =>
    text.textContent
  );

const rows = Array.from({ length: 200 }, (_, at) => ({
  [HOSTILE]: at % 10,
  size: Math.sin(at),
  kind: at % 4 < 2 ? HOSTILE : "red\u0001",
  sparse: at % 3 ? null : 1,
  y: (at % 10 < 5) !== (at % 4 < 2) ? HOSTILE : "blue",
}));
const data = labelled(rows);
const [bells, tables] = [bayes.naiveBayes().fit(data), bayes.logitBoost().fit(data)];
const comparison = await bayes.compare({ [HOSTILE]: bayes.naiveBayes() }, data);

const FIGURES = {
  linePlot: () =>
    figures.linePlot(rows, { x: HOSTILE, y: "size", by: "y", rules: { [HOSTILE]: 0 } }),
  barPlot: () => figures.barPlot(rows, { x: "size", y: "kind", by: "y" }),
  dotPlot: () => figures.dotPlot(rows, { x: "size", y: "kind" }),
  heatPlot: () => figures.heatPlot(rows, { x: "kind", y: "y", by: "size" }),
  areaPlot: () => figures.areaPlot(rows.slice(1, 9), { x: "kind", y: "y", size: HOSTILE }),
  classPlot: () => figures.classPlot(data),
  columnPlot: () => figures.columnPlot(data, "kind"),
  histogram: () => figures.columnPlot(data, HOSTILE),
  missingPlot: () => figures.missingPlot({ [HOSTILE]: [1, null] }),
  weightPlot: () =>
    figures.weightPlot(data.subset([0, 2]), [{ weights: [1, 2], wrong: [true, false] }]),
  evidencePlot: () => figures.evidencePlot(tables.explain(rows[0])),
  densityPlot: () => figures.densityPlot(bells, data, HOSTILE),
  boundaryPlot: () => figures.boundaryPlot(tables, data, HOSTILE, "size"),
  curvePlot: () => figures.curvePlot({ bells, tables }, data, HOSTILE),
  pairPlot: () => figures.pairPlot(tables, tables.pairs[0]),
  nomogram: () => figures.nomogram(tables, data),
  foldPlot: () => figures.foldPlot(comparison),
  lossPlot: () => figures.lossPlot(comparison),
  confusionPlot: () => figures.confusionPlot(comparison.results[HOSTILE]),
  classScorePlot: () => figures.classScorePlot(comparison.results[HOSTILE]),
  rocPlot: () => figures.rocPlot(comparison),
  precisionRecallPlot: () => figures.precisionRecallPlot(comparison),
  importancePlot: () => figures.importancePlot(tables, data),
  calibrationPlot: () => figures.calibrationPlot(comparison),
};
for (const [name, draw] of Object.entries(FIGURES)) {
  Deno.test(`${name} keeps users' text as text, and draws the same twice`, () => {
    const figure = draw();
    assert.ok(textsIn(figure).some((text) => text.includes(HOSTILE)));
    assert.doesNotMatch(figure.svg, /<img|NaN|undefined|&(?!#?\w+;)|\p{Cc}/u);
    assert.match(
      figure.toHtml(),
      /^<div [^<>]+><img alt="[^"<>]+" [^<>]+;base64,[\w+/=]+"><\/div>$/,
    );
    assert.equal(draw().svg, figure.svg);
  });
}

Deno.test("plot puts any spec's title and legend inside the image", () => {
  const { Plot, plot } = figures;
  const points = [{ x: 1, z: 10 }, { x: 2, z: 30 }];
  const figure = plot({
    title: "Mine",
    color: { legend: true, label: "depth" },
    marks: [Plot.dot(points, { x: "x", fill: "z" })],
  });
  for (const text of ["Mine", "depth", "10", "30"]) assert.ok(textsIn(figure).includes(text), text);
  assertFails(() => plot(Plot.dot(points) as never), /an Observable Plot spec/);
});

Deno.test("the README's figure is up to date (deno task refresh)", () => {
  assert.equal(savedFigure, readmeFigure());
});

Deno.test("a figure of many rows is no larger than one of few", () => {
  const many = data.subset(Array.from({ length: 100_000 }, (_, at) => at % 200));
  assert.ok(
    figures.densityPlot(bells, many, "size").svg.length <
      2 * figures.densityPlot(bells, data, "size").svg.length,
  );
});
