// Hands a promise to every public function and method, in the place of each argument and option.
import assert from "node:assert/strict";
import * as bayes from "bayesboost";
import { messages, tennisNumeric } from "bayesboost/datasets";
import * as figures from "bayesboost/plot";

const data = tennisNumeric();
const [{ [data.target]: _label, ...row }] = data.table.rows();
const learner = bayes.naiveBayes();
const model = learner.fit(data);
const result = await bayes.crossValidate(learner, data, { folds: 2 });
const cells = Array.from({ length: 400 }, (_, at) => ({ a: `a${at % 2}`, b: `b${at >> 1 & 1}` }));
const crossed = cells.map(({ a, b }) => ({ a, b, y: a[1] === b[1] }));
const paired = bayes.logitBoost().fit(bayes.dataset(crossed, { target: "y" }));
const ones = Array(data.rowCount).fill(1);
const costs = { Yes: { No: 2 } };
const file = new Blob(["a,b\n1,2\n"]);
const chart = [[{ a: 1, b: 2, n: 3 }], { x: "a", y: "b", by: "n", title: "Title" }];
const oneClass = { name: "first", fit: () => ({}), predict: () => "Yes" };

/** A right call of each. One that is not listed gets a promise as its only argument. */
const ARGUMENTS: Record<string, unknown[]> = {
  adaBoost: [learner, { rounds: 2 }],
  compare: [{ learner }, data, { folds: 2 }],
  crossValidate: [learner, data, { folds: 2 }],
  dataset: [data.table, { target: data.target }],
  defineLearner: [oneClass],
  evaluate: [model, data, {}],
  loadModel: [JSON.stringify(model), {}],
  naiveBayes: [{ numeric: bayes.kernel() }],
  readChunks: [file, { rows: 10 }],
  readTable: [file, { header: true }],
  show: [1, { a: 1 }],
  splits: [data, { folds: 2 }],

  fit: [data, { weights: ones }],
  start: [data, { weights: ones }],
  update: [data, { weights: ones }],
  classify: [row],
  explain: [row],
  predict: [data.table, { threshold: 0.5, positive: "Yes" }],
  decide: [data.table, costs],
  densities: ["Humidity", [70]],
  evidence: ["Outlook", data.table],
  calibration: ["Yes", { bins: 2 }],
  cost: [costs],
  difference: ["learner", "Majority class", "accuracy"],
  thresholdFor: [{ recall: 0.5 }, "Yes"],

  areaPlot: [chart[0], { x: "a", y: "b", size: "n" }],
  barPlot: chart,
  dotPlot: chart,
  heatPlot: chart,
  linePlot: chart,
  boundaryPlot: [model, data, "Temperature", "Humidity"],
  calibrationPlot: [{ result }, "Yes"],
  columnPlot: [data, "Outlook"],
  curvePlot: [{ model }, data, "Humidity", "Yes"],
  densityPlot: [{ model }, data, "Humidity"],
  explore: [{ m: [1, 2] }, ({ m }: { m: number }) => bayes.show(m), {}],
  foldPlot: [{ result }, "Title"],
  lossPlot: [{ result }],
  nomogram: [model, data, "Yes"],
  pairPlot: [paired, "a × b", true],
  plot: [{ marks: [figures.Plot.frame()], title: "Title" }],
  probabilityColours: [data.classes, "Yes"],
  rocPlot: [{ result }, "Yes"],
  weightPlot: [data, [{ weights: ones, wrong: ones.map(() => false) }]],
  wordPlot: [learner.fit(messages()), "body", "spam"],
};

/** Protected, which a running program cannot tell. */
const NOT_PUBLIC = ["constructor", "relabelled", "BayesBoostError", "Table"];

const OWNERS: Record<string, object> = {
  bayesboost: bayes,
  "bayesboost/plot": figures,
  Table: bayes.Table,
  table: data.table,
  dataset: data,
  naiveBayes: learner,
  logitBoost: bayes.logitBoost(),
  "naiveBayes model": model,
  "adaBoost model": bayes.adaBoost(learner, { rounds: 2 }).fit(data),
  "logitBoost model": bayes.logitBoost().fit(data),
  "stump model": bayes.stump().fit(data),
  "defined model": bayes.defineLearner(oneClass).fit(data),
  explanation: model.explain(row),
  "cross-validation": result,
  evaluation: bayes.evaluate(model, data),
  comparison: await bayes.compare({ learner }, data, { folds: 2 }),
};

/** The names of the functions that take an argument, inherited ones included. */
function functionsOf(owner: object | null): string[] {
  if (!owner || owner === Object.prototype || owner === Function.prototype) return [];
  const names = Object.entries(Object.getOwnPropertyDescriptors(owner))
    .filter(([, { value }]) => typeof value === "function" && !/^[^(]*\(\)/.test(String(value)))
    .map(([name]) => name).filter((name) => !NOT_PUBLIC.includes(name));
  return [...new Set([...names, ...functionsOf(Object.getPrototypeOf(owner))])];
}

/** Every way to forget one await, with the place. */
function slipsIn(right: unknown[]): [string, unknown[]][] {
  return right.flatMap((value, at): [string, unknown[]][] => {
    const options = value?.constructor === Object ? Object.entries(value) : [];
    return [
      [`argument ${at + 1}`, right.with(at, Promise.resolve(value))],
      ...options.map(([name, option]): [string, unknown[]] => [
        `${name} of argument ${at + 1}`,
        right.with(at, { ...value as object, [name]: Promise.resolve(option) }),
      ]),
    ];
  });
}

async function outcomeOf(owner: object, name: string, given: unknown[]) {
  try {
    const value = await Reflect.get(owner, name).apply(owner, given);
    // A generator does nothing until it is asked.
    await value?.next?.();
    await value?.return?.();
    return "no error";
  } catch (error) {
    return String(error);
  }
}

for (const [ownerName, owner] of Object.entries(OWNERS)) {
  Deno.test(`a forgotten await is named by every function of ${ownerName}`, async () => {
    const failures = [];
    assert.ok(functionsOf(owner).length > 0);
    for (const name of functionsOf(owner)) {
      const right = ARGUMENTS[name];
      if (right) assert.equal(await outcomeOf(owner, name, right), "no error", name);
      for (const [place, given] of slipsIn(right ?? [undefined])) {
        const outcome = await outcomeOf(owner, name, given);
        if (/^BayesBoostError: .*is an await missing/.test(outcome)) continue;
        failures.push(`${name}, ${place}: ${outcome}`);
      }
    }
    assert.deepEqual(failures, []);
  });
}
