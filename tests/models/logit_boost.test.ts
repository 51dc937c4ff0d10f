import assert from "node:assert/strict";
import { crossValidate, logitBoost, naiveBayes } from "bayesboost";
import { segment } from "bayesboost/datasets";
import { Random } from "../../lib/math/random.ts";
import { allProbabilities, assertClose, labelled } from "../helpers.ts";

function simulate<Row>(count: number, make: (draw: () => number, row: number) => Row) {
  const random = new Random(5);
  return Array.from({ length: count }, (_, row) => make(() => random.next(), row));
}

Deno.test("copies of a column are not counted twice", () => {
  const rows = simulate(4000, (draw) => {
    const x = draw() < 0.5 ? "u" : "v";
    return { a: x, b: x, c: x, y: (draw() < 0.8) === (x === "u") ? "A" : "B" };
  });
  const question = { a: "u", b: "u", c: "u" };
  assertClose(logitBoost().fit(labelled(rows)).classify(question).probability, 0.8, 0.04);
  assertClose(naiveBayes().fit(labelled(rows)).classify(question).probability, 64 / 65, 0.01);
});

Deno.test("it recovers the log-odds that made the data, on a table large enough for one split", () => {
  const logOdds = (x: number) => 2 * Math.sin(x);
  const rows = simulate(30_000, (draw, row) => {
    const x = 6 * draw();
    return { x, id: `n${row}`, y: draw() < 1 / (1 + Math.exp(-logOdds(x))) };
  });
  const x = [1, 1.6, 3, 4.7];
  const learned = logitBoost().fit(labelled(rows)).probabilities({ x, id: x.map(() => "new") });
  assertClose(learned.column("true"), x.map((at) => 1 / (1 + Math.exp(-logOdds(at)))), 0.05);
});

Deno.test("it finds a narrow band, whose first rounds gain very little", () => {
  const rows = simulate(3000, (draw) => {
    const x = draw();
    return { x, noise: draw(), y: draw() < (Math.abs(x - 0.5) < 0.07 ? 0.9 : 0.2) };
  });
  const learned = logitBoost().fit(labelled(rows)).probabilities({
    x: [0.35, 0.5, 0.65],
    noise: [0.5, 0.5, 0.5],
  });
  assertClose(learned.column("true"), [0.2, 0.9, 0.2], 0.1);
});

Deno.test("a pair's table solves exclusive-or among noise, and pairs: 0 cannot", async () => {
  const data = labelled(simulate(600, (draw) => {
    const [a, b] = [draw(), draw() < 0.5];
    return { a, b, noise: draw(), more: draw(), y: (a < 0.5) !== b };
  }));
  const model = logitBoost().fit(data);
  assert.equal(model.pairs[0], "a × b");
  assert.equal(
    model.parameters("a × b").rowCount,
    2 * new Set(model.parameters("a × b").column("a")).size,
  );
  assert.equal(logitBoost({ pairs: 1 }).fit(data).pairs.length, 1);
  assert.ok((await crossValidate(logitBoost(), data, { folds: 3 })).accuracy.mean > 0.93);
  assert.ok(
    (await crossValidate(logitBoost({ pairs: 0 }), data, { folds: 3 })).accuracy.mean < 0.6,
  );
});

Deno.test("pure noise earns no pairs and next to no evidence", () => {
  const rows = simulate(800, (draw) => ({ ...Array.from({ length: 12 }, draw), y: draw() < 0.5 }));
  const model = logitBoost().fit(labelled(rows));
  assert.deepEqual(model.pairs, []);
  assertClose(allProbabilities(model, rows.slice(0, 20)), new Array(40).fill(0.5), 0.15);
});

Deno.test("weights count, and rows of weight 0 do not", () => {
  const rows = simulate(400, (_, row) => ({ x: "uv"[row % 2], y: "AB"[row >> 1 & 1] }));
  const weights = rows.map(({ x, y }) => x === "u" ? (y === "A" ? 3 : 1) : (y === "A" ? 0 : 1));
  const model = logitBoost().fit(labelled(rows), { weights });
  assertClose(model.probabilities({ x: ["u", "v"] }).column("A"), [0.75, 0], 0.05);
});

Deno.test("with seven classes and overlapping columns it makes a quarter of naive Bayes' mistakes", async () => {
  const errorOf = async (learner: Parameters<typeof crossValidate>[0]) =>
    1 - (await crossValidate(learner, segment(), { folds: 3 })).accuracy.mean;
  assert.ok(await errorOf(logitBoost()) < await errorOf(naiveBayes()) / 4);
});

Deno.test("rounds caps the history, whose loss falls", () => {
  const losses = [...logitBoost({ rounds: 3 }).fit(segment()).history.column("heldOutLoss")].map(
    Number,
  );
  assert.equal(losses.length, 3);
  assert.ok(losses[0] < Math.log(7) && losses[2] < losses[0]);
});
