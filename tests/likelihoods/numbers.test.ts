import assert from "node:assert/strict";
import { binned, categorical, gaussian, kernel, naiveBayes, poisson } from "bayesboost";
import { tennis } from "bayesboost/datasets";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

Deno.test("the m-estimate is (count + m·p) / (n + m)", () => {
  const forNo = (options: object) =>
    naiveBayes({ columns: { Outlook: categorical(options) } }).fit(tennis()).parameters("Outlook")
      .column("No");
  assertClose(forNo({}), [1 / 8, 3 / 8, 4 / 8]);
  assertClose(forNo({ m: 0 }), [0, 2 / 5, 3 / 5]);
  assertClose(forNo({ m: 10, p: { Overcast: 0.5, Rain: 0.3, Sunny: 0.2 } }), [
    5 / 15,
    5 / 15,
    5 / 15,
  ]);
  assertFails(() => forNo({ p: { Rain: 1 } }), /no share for "Overcast"/);
});

Deno.test("n counts only present values, and k counts values whatever their weight", () => {
  const data = labelled({ x: ["u", null, "v", "w"], y: ["A", "A", "B", "B"] });
  const model = naiveBayes().fit(data, { weights: [1, 1, 1, 0] });
  assertClose(model.parameters("x").column("A"), [2 / 4, 1 / 4, 1 / 4]);
});

Deno.test("the Gaussian variance divides by n, or by n − 1, and has a floor only where needed", () => {
  const data = labelled({ x: [5, 5, 1, 3], y: ["A", "A", "B", "B"] });
  const fitted = (variance: "population" | "sample") =>
    naiveBayes({ numeric: gaussian({ variance }) }).fit(data).parameters("x");
  assertClose(fitted("population").column("B"), [2, 1]);
  assertClose(fitted("sample").column("B"), [2, Math.SQRT2]);
  // The values come in steps of 2.
  assertClose(fitted("population").column("A"), [5, 2 / Math.sqrt(12)]);
});

Deno.test("a narrow class far from the others costs them no precision", () => {
  const x = [0, 0, 1e6 - 1, 1e6 + 1, 1e6, 1e6 + 2];
  const data = labelled({ x, y: ["A", "A", "B", "B", "C", "C"] });
  const model = naiveBayes().fit(data, { weights: new Array(6).fill(1e7) });
  const chanceOfB = 1 / (1 + Math.exp(-0.5));
  assertClose(allProbabilities(model, { x: [1e6] }), [0, chanceOfB, 1 - chanceOfB]);
});

Deno.test("poisson agrees with R's naivebayes", () => {
  const data = labelled({ a: [0, 1, 2, 5, 7, 3, 4], b: [3, 2, 4, 0, 1, 1, 9], y: [..."AAABBBC"] });
  const ask = (alpha: number) =>
    allProbabilities(naiveBayes({ numeric: poisson({ alpha }) }).fit(data), { a: [3], b: [4] });
  assertClose(ask(0), [0.78688892596, 0.04530532549, 0.16780574855]);
  assertClose(ask(1), [0.87394947057, 0.08557111284, 0.04047941659]);
});

Deno.test("poisson takes only counts, and a class of zeros is no veto", () => {
  const learner = naiveBayes({ numeric: poisson() });
  const model = learner.fit(labelled({ x: [0, 0, 8, 9], y: [..."AABB"] }));
  assert.deepEqual(model.predict({ x: [1, 6] }), ["A", "B"]);
  assertClose(model.densities("x", [2]).column("B"), [8.5 ** 2 * Math.exp(-8.5) / 2]);
  assertFails(() => model.classify({ x: -1 }), /a count is a whole number/);
  assertFails(() => learner.fit(labelled({ x: [1, 2.5], y: [..."AB"] })), /row 2 is 2.5/);
});

Deno.test("a kernel density is the plain average of bells, to within 2%", () => {
  const own = Array.from({ length: 2000 }, (_, row) => Math.exp(2 * Math.sin(row)));
  const data = labelled({
    x: [...own, ...own.map((x) => x + 1)],
    y: [...own.map(() => "A"), ...own.map(() => "B")],
  });
  const model = naiveBayes({ numeric: kernel() }).fit(data);
  const width = Number(model.parameters("x").column("A")[0]);
  const mean = own.reduce((sum, x) => sum + x / 2000, 0);
  const deviation = Math.sqrt(own.reduce((sum, x) => sum + (x - mean) ** 2 / 2000, 0));
  assertClose(width / (0.9 * deviation * 2000 ** -0.2), 1, 0.01);
  for (const at of [0.1, 1, 3.3, 7.5]) {
    const bells = own.reduce((sum, x) => sum + Math.exp(-0.5 * ((at - x) / width) ** 2), 0);
    const exact = bells / 2000 / width / Math.sqrt(2 * Math.PI);
    assertClose(Number(model.densities("x", [at]).column("A")[0]) / exact, 1, 0.02);
  }
});

Deno.test("a kernel tells two peaks from the one between them, even beside an outlier", () => {
  const x = Array.from({ length: 300 }, (_, row) => [-5, 0, 5][row % 3] + Math.sin(row));
  x[0] = 1e9;
  const model = naiveBayes({ numeric: kernel() }).fit(
    labelled({ x, y: x.map((_, row) => "ABA"[row % 3]) }),
  );
  assert.deepEqual(model.predict({ x: [-5, 0, 5] }), ["A", "B", "A"]);
});

Deno.test("binned cuts only where a cut pays for itself", () => {
  const x = Array.from({ length: 60 }, (_, row) => row);
  const bins = (y: string[]) =>
    naiveBayes({ numeric: binned() }).fit(labelled({ x, y })).parameters("x");
  const banded = bins(x.map((row) => row >= 20 && row < 40 ? "B" : "A"));
  assert.deepEqual(banded.column("x"), ["up to 19.5", "19.5 to 39.5", "over 39.5"]);
  assertClose(banded.column("B"), [1 / 23, 21 / 23, 1 / 23]);
  assert.deepEqual(bins(x.map((row) => "AB"[row % 2])).column("x"), ["any value"]);
});

Deno.test("a bin's density is its probability over its own width", () => {
  const x = [0, 0.5, 1, 1.5, 2.5, 5, 7, 10].flatMap((value) => new Array(5).fill(value));
  const model = naiveBayes({ numeric: binned() }).fit(
    labelled({ x, y: x.map((value) => value < 2 ? "A" : "B") }),
  );
  assertClose(model.densities("x", [1, 6, 11]).column("A"), [21 / 22 / 2, 1 / 22 / 8, 0], 1e-4);
});
