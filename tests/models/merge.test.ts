import assert from "node:assert/strict";
import { categorical, gaussian, type Likelihood, naiveBayes, poisson, words } from "bayesboost";
import { times } from "../../lib/math/arrays.ts";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

const data = labelled({ x: [1, 2, 4, 4], y: [..."AABB"] });
const fitted = (x: Likelihood) => naiveBayes({ columns: { x } }).fit(data);

Deno.test("likelihoods merge when they mean the same, however they are written", () => {
  const alike = [
    [categorical({ m: 2, p: 0.5 }), categorical({ p: 0.5, m: 2 })],
    [categorical({ p: { 1: 0.5, 2: 0.5, 4: 0.5 } }), categorical({ m: 3, p: 0.5 })],
    [categorical(), categorical({ m: 3, p: 1 / 3 })],
    [gaussian(), gaussian({ variance: "population" })],
    [poisson(), poisson({ alpha: 0 })],
    [words(), words({ alpha: 1, form: "multinomial" })],
  ];
  for (const [first, second] of alike) {
    const twice = naiveBayes({ columns: { x: first } }).fit(data, { weights: [2, 2, 2, 2] });
    assertClose(
      allProbabilities(fitted(first).merge(fitted(second)), data),
      allProbabilities(twice, data),
    );
  }
  const unlike = [
    [categorical(), categorical({ m: 2 })],
    [categorical(), categorical({ p: 0.5 })],
    [gaussian(), gaussian({ variance: "sample" })],
    [poisson(), poisson({ alpha: 1 })],
    [words(), words({ form: "bernoulli" })],
  ];
  for (const [a, b] of unlike) assertFails(() => fitted(a).merge(fitted(b)), /in one model and/);
});

Deno.test("so do priors", () => {
  const [a, b, c, d] = [{ A: 0.5, B: 0.5 }, [0.5, 0.5], "uniform" as const, { B: 0.6, A: 0.4 }]
    .map((priors) => naiveBayes({ priors }).fit(data));
  assert.deepEqual(a.merge(b).merge(c).priors, [0.5, 0.5]);
  assertFails(() => a.merge(d), /different priors/);
});

Deno.test("small pieces with ever-new categories give the batch model, and leave earlier models alone", () => {
  const rows = times(
    600,
    (row) => ({
      x: `v${row * 7 % 400}`,
      late: row < 300 ? null : row % 5,
      y: row < 500 ? row % 2 : 2,
    }),
  );
  const ofRows = (start: number, end: number) =>
    labelled(rows.slice(start, end), { categorical: ["x"] });
  const models = [naiveBayes().start(ofRows(0, 10))];
  for (let start = 10; start < 600; start += 10) {
    models.push(models.at(-1)!.update(ofRows(start, start + 10)));
  }
  const asked = rows.slice(0, 15);
  for (const pieces of [60, 23, 33, 22, 52]) {
    assertClose(
      allProbabilities(models[pieces - 1], asked),
      allProbabilities(naiveBayes().fit(ofRows(0, 10 * pieces)), asked),
    );
  }
});

Deno.test("a column's first values settle how later pieces are read, even while they wait", () => {
  const first = labelled(times(40, (row) => ({ x: `v${row}`, late: null, y: row % 2 })), {
    categorical: ["x"],
  });
  const model = naiveBayes().fit(first)
    .update(labelled([{ x: "v1", late: "few", y: 0 }]))
    .update(labelled([{ x: "v1", late: 3, y: 1 }]));
  assert.deepEqual(model.counts("late").rows().map(({ late }) => String(late)), ["3", "few"]);
});
