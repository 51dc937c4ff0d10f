import assert from "node:assert/strict";
import { mean } from "simple-statistics";
import { crossValidate, loadModel, logitBoost, naiveBayes } from "bayesboost";
import { messages, segment } from "bayesboost/datasets";
import { allProbabilities, assertClose, labelled } from "../helpers.ts";
import { chances, type Draw, fit, logistic, lossOf, normal, simulate } from "./logit_boost_data.ts";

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
  const model = fit(rows, { categorical: ["id"] });
  const learned = model.probabilities({ x, id: x.map(() => "new") });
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

Deno.test("large data takes its rows in turns, and learns from all of them, pairs too", () => {
  // Sorted by class, and with a rare category in each fifth of the rows.
  const make = (draw: Draw, row: number) => {
    const [a, b] = [normal(draw), normal(draw)];
    const tag = row % 200 === 0 ? `t${Math.floor(row / 16_000)}` : "plain";
    const truth = logistic(a * b + a + (tag === "plain" ? 0 : 3));
    return { a, b, tag, truth, y: draw() < truth };
  };
  const model = fit(simulate(80_000, make).sort((p, q) => +p.y - +q.y), { ignore: ["truth"] });
  const fresh = simulate(20_000, make, 6);
  const truths = fresh.map(({ truth }) => truth);
  assert.equal(model.pairs[0], "a × b");
  assert.ok(lossOf(chances(model, fresh), truths) < 1.008 * lossOf(truths, truths));
  assert.ok(model.parameters("a × b").rowCount <= 24 * 24);
  const tag = ["t0", "t1", "t2", "t3", "t4"];
  const said = chances(model, { tag, a: tag.map(() => 0), b: tag.map(() => 0) });
  assert.ok(said.every((p) => p > 0.75), `${said}`);
});

Deno.test("a curve is smooth where the truth is, and jumps where the truth does", () => {
  const model = fit(simulate(8000, (draw) => {
    const [slope, cliff] = [draw(), draw()];
    return { slope, cliff, y: draw() < logistic(3 * slope - 3 + (cliff > 0.6 ? 3 : 0)) };
  }));
  const curve = (name: string, xs: number[]) =>
    model.evidence(name, { [name]: xs }).rows().map((row) => row.true - row.false);
  const rising = curve("slope", Array.from({ length: 201 }, (_, at) => at / 200));
  const travel = rising.slice(1).reduce((sum, y, at) => sum + Math.abs(y - rising[at]), 0);
  assertClose(travel, 3, 0.7);
  const [low, before, after, high] = curve("cliff", [0.3, 0.57, 0.63, 0.9]);
  assertClose(high - low, 3, 0.3);
  assert.ok(after - before > 0.6 * 3, "most of the jump is within 0.03 of its place");
});

Deno.test("a pair's table holds only what its columns' own tables cannot, and tables are centred", () => {
  // In log-odds: 1 for a, 2 for b and ±1 for whether they agree. Both columns are balanced.
  const sign = (isSo: boolean) => isSo ? 1 : -1;
  const rows = simulate(20_000, (draw, row) => {
    const [a, b] = [row % 2 === 0, row % 4 < 2];
    return { a, b, noise: draw(), y: draw() < logistic(sign(a) / 2 + sign(b) + sign(a === b)) };
  });
  const model = fit(rows);
  const logOdds = (table: string) =>
    model.parameters(table).rows().map((row) => Number(row.true) - Number(row.false));
  const [a, b, pair] = ["a", "b", "a × b"].map(logOdds);
  assertClose([a[1] - a[0], b[1] - b[0]], [1, 2], 0.15);
  assertClose(pair.map((cell) => cell - mean(pair)), [1, -1, -1, 1], 0.1);
  assertClose([pair[0] - pair[3], pair[1] - pair[2]], [0, 0], 1e-4);
  assertClose(mean(logOdds("noise")), 0, 0.01);
  assert.match(JSON.stringify(model).match(/"logs":\[.*?\]/g)!.join(), /^(?!.*\.\d{6})/);
});

Deno.test("text is learned with the other columns, explained word by word, and saved", () => {
  const make = (draw: Draw) => {
    const [x, isWin] = [normal(draw), draw() < 0.4];
    const filler = Array.from({ length: 8 }, () => `w${Math.floor(300 * draw() ** 2)}`);
    const truth = logistic(x + (isWin ? 2 : -2));
    return { x, body: [isWin ? "win" : "hello", ...filler].join(" "), truth, y: draw() < truth };
  };
  const model = fit(simulate(2000, make), { text: ["body"], ignore: ["truth"] });
  const fresh = simulate(2000, make, 6);
  const truths = fresh.map(({ truth }) => truth);
  assert.ok(lossOf(chances(model, fresh), truths) < 1.05 * lossOf(truths, truths));
  const { label, evidence: [, { words }] } = model.explain({ x: 0, body: "w1 win w2 unheard" });
  assert.deepEqual([label, words!.length, words![0].word], [true, 3, "win"]);
  assert.deepEqual(chances(loadModel(JSON.stringify(model)), fresh), chances(model, fresh));
  const [once, thrice] = chances(model, { x: [0, 0], body: ["win", "win win win"] });
  assert.equal(once, thrice);
});

Deno.test("one telling word is found in long texts, among three classes", () => {
  const make = (draw: Draw, row: number) => {
    const filler = Array.from({ length: 120 }, () => `w${Math.floor(3000 * draw() ** 2)}`);
    return { body: [...filler, ["corn", "oil", "gold"][row % 3]].join(" "), y: "ABC"[row % 3] };
  };
  const model = fit(simulate(150, make), { text: ["body"] });
  const answers = simulate(30, make, 6).map((row) => ({ ...model.classify(row), truth: row.y }));
  assert.ok(
    answers.every(({ label, probability, truth }) => label === truth && probability > 0.9),
  );
});

Deno.test("it beats the prior on sixty short messages", async () => {
  assert.ok((await crossValidate(logitBoost(), messages(), { folds: 5 })).logLoss < 0.5);
});

Deno.test("dates name their bins, and the seed decides the split", () => {
  const rows = simulate(200, (draw, row) => (
    { day: new Date(Date.UTC(2026, 0, 1 + row % 100)), y: draw() < row % 100 / 100 }
  ));
  assert.match(String(fit(rows).parameters("day").column("day")[0]), /^up to 2026-01-0/);
  const [first, second] = [1, 2].map((seed) => logitBoost({ seed }).fit(labelled(rows)));
  assert.notDeepEqual(chances(first, rows), chances(second, rows));
});

Deno.test("on large data every row counts: those of each turn, and those held out", () => {
  // Each of 4,000 towns has 20 rows, too few for a third of them to tell its chance well.
  const truthOf = (row: number) => row % 2 === 0 ? 0.8 : 0.2;
  const rows = simulate(80_000, (draw, row) => (
    { town: `t${row % 4000}`, noise: draw(), y: draw() < truthOf(row) }
  ));
  const truths = rows.slice(0, 4000).map((_, row) => truthOf(row));
  const loss = lossOf(chances(fit(rows), rows.slice(0, 4000)), truths);
  assert.ok(loss < 1.08 * lossOf(truths, truths), `${loss}`);

  const named = simulate(30_000, (draw, row) => {
    const x = draw();
    return { x, name: `n${row}`, y: draw() < x };
  });
  const model = logitBoost({ pairs: 0 }).fit(labelled(named, { categorical: ["name"] }));
  // A name that boosting never met would keep the table's level, as a tenth of them then would.
  const counts = new Map<number, number>();
  for (const log of model.evidence("name", named).column("true")) {
    counts.set(log, (counts.get(log) ?? 0) + 1);
  }
  assert.ok(Math.max(...counts.values()) < named.length / 15, `${Math.max(...counts.values())}`);
});

Deno.test("a pair's table is smooth both ways, and its commonest categories have their own lines", () => {
  const rows = simulate(6000, (draw) => {
    const [a, b] = [2 * draw() - 1, 2 * draw() - 1];
    return { a, b, y: draw() < logistic(3 * a * b) };
  });
  const table = fit(rows).parameters("a × b");
  const [logs, width] = [Array.from(table.column("true"), Number), new Set(table.column("b")).size];
  for (const gap of [1, width]) {
    const bends = logs.flatMap((own, at) =>
      at % width > 0 && at % width < width - 1 && at > width && at < logs.length - width
        ? Math.abs(2 * own - logs[at - gap] - logs[at + gap])
        : []
    );
    assert.ok(mean(bends) < 0.1, `${mean(bends)}`);
  }

  const shops = simulate(3000, (draw) => {
    const [shop, isLate] = [draw() < 0.5 ? "town" : `s${Math.floor(40 * draw())}`, draw() < 0.5];
    return { isLate, shop, y: (shop === "town") === isLate };
  });
  const lines = [...new Set(fit(shops).parameters("isLate × shop").column("shop"))];
  assert.deepEqual([lines.length, lines.includes("town"), lines.at(-1)], [24, true, "(18 others)"]);
});
