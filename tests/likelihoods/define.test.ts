import assert from "node:assert/strict";
import { adaBoost, compare, defineLikelihood, loadModel, naiveBayes } from "bayesboost";
import { diabetes, iris, messages, tennis } from "bayesboost/datasets";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

const meanOf = (values: number[], weights: number[]) =>
  values.reduce((sum, x, at) => sum + x * weights[at], 0) / weights.reduce((a, b) => a + b);

// It has a built-in's name, which must not matter.
const bell = defineLikelihood({
  name: "gaussian",
  fit(values, weights) {
    const mean = meanOf(values, weights);
    return { mean, variance: meanOf(values.map((x) => (x - mean) ** 2), weights) };
  },
  logDensity: (x, { mean, variance }) =>
    -0.5 * Math.log(2 * Math.PI * variance) - (x - mean) ** 2 / (2 * variance),
});
const own = naiveBayes({ numeric: bell });

Deno.test("a reader's bell curve answers as the built-in one does, under weights too", () => {
  const weights = Array.from({ length: 150 }, (_, row) => row % 4);
  const [mine, builtIn] = [own, naiveBayes()].map((learner) => learner.fit(iris(), { weights }));
  const rows = [...iris().table.rows(), { ...iris().table.rows()[70], petal_length: null }];
  assertClose(allProbabilities(mine, rows), allProbabilities(builtIn, rows));
  const logOdds = (model: typeof mine) => model.explain(rows[150]).evidence.map((e) => e.logOdds);
  assertClose(logOdds(mine), logOdds(builtIn));
  const density = (
    model: typeof mine,
  ) => [...model.densities("sepal_width", [3, 4]).column("setosa")];
  assertClose(density(mine), density(builtIn));
  assert.deepEqual(mine.parameters("sepal_width").column("sepal_width"), ["mean", "variance"]);
});

Deno.test("it is boosted and compared like the built-in one", async () => {
  const [mine, builtIn] = [own, naiveBayes()].map((base) => adaBoost(base, { rounds: 3 }));
  const { results } = await compare({ mine, builtIn }, diabetes(), { folds: 3 });
  assertClose(results.mine.logLoss, results.builtIn.logLoss);
});

Deno.test("it loads only with its definition", () => {
  const model = adaBoost(own, { rounds: 3 }).fit(iris());
  const json = JSON.stringify(model);
  const loaded = loadModel(json, { definitions: [bell] });
  assert.deepEqual(allProbabilities(loaded, iris()), allProbabilities(model, iris()));
  assert.equal(JSON.stringify(loaded), json);
  assertFails(() => loadModel(json), /^The model uses your own "gaussian".*definitions/);
  assertFails(() => loadModel(json, { definitions: [{}] as never }), /defineLikelihood/);
});

Deno.test("it gets categories and whole texts as they are", () => {
  const share = defineLikelihood({
    name: "share",
    fit: (values: string[]) => values,
    logDensity: (value, seen) => Math.log(seen.filter((x) => x === value).length / seen.length),
  });
  const mine = naiveBayes({ m: 0, columns: { Outlook: share } }).fit(tennis());
  assertClose(
    allProbabilities(mine, tennis()),
    allProbabilities(naiveBayes({ m: 0 }).fit(tennis()), tennis()),
  );
  const memory = naiveBayes({ columns: { body: share } }).fit(messages());
  const loaded = loadModel(JSON.stringify(memory), { definitions: [share] });
  assert.deepEqual(loaded.predict(messages()), messages().table.column(messages().target));
});

Deno.test("a class with no values borrows the column's, and an empty column gives no evidence", () => {
  const data = labelled({ x: [1, 3, null], none: [null, null, null], y: [..."AAB"] });
  const model = naiveBayes({ columns: { x: bell, none: bell } }).fit(data);
  assertClose(model.parameters("x").column("B"), [2, 1]);
  assertClose(model.classify({ x: 7, none: 1 }).probability, 2 / 3);
  assert.equal(model.parameters("none").rowCount, 0);
});

Deno.test("a mistake in it gets an error that names it", () => {
  const data = labelled({ x: [1, 2, 3, 4], y: [..."AABB"] });
  const use = (fit: () => unknown, logDensity: () => unknown = () => 0) => () => {
    const numeric = defineLikelihood({ name: "mine", fit, logDensity } as never);
    naiveBayes({ numeric }).fit(data).classify({ x: 2 });
  };
  const loop: Record<string, unknown> = {};
  loop.self = loop;
  assertFails(use(() => ({ a: [1, NaN] })), /mine: fit on "x" returned NaN as "a.1".*plain JSON/);
  assertFails(use(() => ({ a: new Map() })), /returned a Map as "a"/);
  assertFails(use(() => new Float64Array(1)), /returned a Float64Array/);
  assertFails(use(() => {}), /returned undefined/);
  assertFails(use(() => Promise.resolve(1)), /a promise/);
  assertFails(use(() => loop), /hold themselves/);
  assertFails(use(() => JSON.parse("{")), /mine: fit on "x" threw SyntaxError/);
  for (const log of [NaN, Infinity, "1", undefined]) {
    assertFails(
      use(() => ({ a: 1 }), () => log),
      /mine: logDensity on "x" gave .* for 2, with \{"a":1\}/,
    );
  }
  assertFails(
    () => defineLikelihood({ name: "mine", fit() {} } as never),
    /logDensity must be a function/,
  );
  assertFails(() => defineLikelihood({ logdensity() {} } as never), /Did you mean "logDensity"/);
  assertFails(() => own.fit(data).update(data), /gaussian on "x" cannot update/);
});

Deno.test("it is given no row of weight 0", () => {
  const numeric = defineLikelihood({
    name: "count",
    fit: (values) => values.length,
    logDensity: () => 0,
  });
  const model = naiveBayes({ numeric }).fit(labelled({ x: [1, 2, 3], y: [..."AAB"] }), {
    weights: [1, 0, 1],
  });
  assert.deepEqual(model.parameters("x").rows(), [{ x: "value", A: 1, B: 1 }]);
});
