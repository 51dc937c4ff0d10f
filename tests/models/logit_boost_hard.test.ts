// Shapes of data on which boosting can fail without a word: rare things, repeats, gaps, many classes.
import assert from "node:assert/strict";
import { mean } from "simple-statistics";
import { adaBoost, dataset, evaluate, loadModel, logitBoost, splits } from "bayesboost";
import { german } from "bayesboost/datasets";
import { firstAlike } from "../../lib/engine/patterns.ts";
import { Random } from "../../lib/math/random.ts";
import { split } from "../../lib/models/logit_boost/splitting.ts";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";
import { chances, type Draw, fit, logistic, lossOf, normal, simulate } from "./logit_boost_data.ts";

Deno.test("a ward with no positive row goes near 0, and the other keeps its 1 in 200", () => {
  const rows = simulate(20_000, (draw, row) => (
    { ward: "ab"[row % 2], noise: draw(), y: row % 400 === 1 }
  ));
  for (const ignore of [[], ["noise"]]) {
    const [a, b] = chances(fit(rows, { ignore }), { ward: ["a", "b"], noise: [0.5, 0.5] });
    assert.ok(a < 0.0003, `${a}`);
    assertClose(b, 0.005, 0.001);
  }
});

Deno.test("a class of 1 in 750 is ranked, and its mean probability is its share", () => {
  const make = (draw: Draw) => {
    const x = normal(draw);
    return { x, noise: normal(draw), y: draw() < logistic(-8.6 + 2 * x) };
  };
  const [rows, fresh] = [simulate(60_000, make), simulate(60_000, make, 6)];
  const model = fit(rows);
  const truth = fresh.map(({ x }) => logistic(-8.6 + 2 * x));
  const said = chances(model, fresh);
  // The area under the ROC curve, with each row positive by its true probability.
  let [below, area] = [0, 0];
  for (const row of [...said.keys()].sort((a, b) => said[a] - said[b])) {
    area += truth[row] * below;
    below += 1 - truth[row];
  }
  assert.ok(area / below / (fresh.length - below) > 0.89);
  assertClose(mean(chances(model, rows)) / mean(rows.map(({ y }) => +y)), 1, 0.07);
});

Deno.test("with a rare class in 200,000 rows, the loss is within 2% of the true model's", () => {
  const make = (draw: Draw) => {
    const [a, b, c, d, e] = Array.from({ length: 5 }, () => normal(draw));
    const truth = logistic(-7 + a + b + c / 2);
    return { a, b, c, d, e, truth, y: draw() < truth };
  };
  const model = fit(simulate(200_000, make), { ignore: ["truth"] });
  const fresh = simulate(40_000, make, 6);
  const truths = fresh.map(({ truth }) => truth);
  assert.ok(lossOf(chances(model, fresh), truths) < 1.02 * lossOf(truths, truths));
});

Deno.test("a threshold in a column's last per cent is found, whether or not the class is rare", () => {
  const x = [0.5, 0.98, 0.988, 0.9905, 0.995, 0.9999];
  const rare = fit(simulate(20_000, (draw) => ((x) => ({ x, y: x > 0.99 }))(draw())));
  assert.deepEqual(rare.predict({ x }), [false, false, false, true, true, true]);
  const common = fit(simulate(20_000, (draw) => {
    const x = draw();
    return { x, y: draw() < (x > 0.99 ? 0.95 : 0.4) };
  }));
  assertClose(chances(common, { x: [0.5, 0.95, 0.997] }), [0.4, 0.4, 0.95], 0.12);
});

Deno.test("a flag that is set in 1 row of 10,000, and equals the label, is learned", () => {
  const rows = simulate(40_000, (draw, row) => {
    const y = row % 10_000 === 77;
    return { flag: +y, noise: draw(), y };
  });
  for (const ignore of [[], ["noise"]]) {
    const said = chances(fit(rows, { ignore }), { flag: [0, 1], noise: [0.5, 0.5] });
    assertClose(said, [0, 1], 0.1);
  }
});

Deno.test("single values that differ from their neighbours get their own evidence", () => {
  const truthOf = (amount: number) => amount === 3100 ? 0.95 : amount === 5000 ? 0.02 : 0.4;
  const rows = simulate(20_000, (draw) => {
    const amount = draw() < 0.7 ? 0 : 100 * Math.ceil(60 * draw());
    return { amount, noise: draw(), y: draw() < truthOf(amount) };
  });
  const amount = [0, 3000, 3100, 3200, 5000];
  const said = chances(fit(rows), { amount, noise: amount.map(() => 0.5) });
  assertClose(said, amount.map(truthOf), 0.2);
});

Deno.test("copies of rows give the model that weights give, and are not memorised", () => {
  const [{ train, test }] = splits(german(), { folds: 4 });
  const labels = Array.from(train.table.column(train.target));
  const lossOn = (model: Parameters<typeof evaluate>[0]) => evaluate(model, test).logLoss;
  const plain = lossOn(logitBoost().fit(train));
  const rare = labels.filter((label) => label === labels[0]).length < labels.length / 2
    ? labels[0]
    : labels.find((label) => label !== labels[0]);
  const cases = [[() => 3, 1e-4], [(label: unknown) => label === rare ? 3 : 1, 0.12]] as const;
  for (const [weightOf, cost] of cases) {
    const weights = labels.map(weightOf);
    const rows = [...weights.keys()].flatMap((row) => new Array(weights[row]).fill(row));
    const copied = logitBoost().fit(train.subset(rows));
    assert.equal(JSON.stringify(copied), JSON.stringify(logitBoost().fit(train, { weights })));
    assertClose(lossOn(copied), plain, cost);
  }
});

Deno.test("a rare class that is copied until it is as common is not memorised", () => {
  const rows = simulate(2000, (draw, row) => ({ a: draw(), b: draw(), c: draw(), y: row < 40 }));
  const model = logitBoost().fit(labelled(rows), { weights: rows.map(({ y }) => y ? 49 : 1) });
  assert.ok(mean(chances(model, rows.slice(0, 40))) < 0.7);
});

Deno.test("rows that agree by chance are separate observations", () => {
  const isEven = (town: number) => town % 2 === 0;
  const rows = simulate(6000, (draw, row) => {
    const town = row % 150;
    const place = { town: `t${town}`, county: `c${Math.floor(town / 10)}` };
    return { ...place, sure: isEven(town), likely: draw() < (isEven(town) ? 0.8 : 0.2) };
  });
  // Every town is there, though its rows are all alike. Then towns are few among all the pairs of a
  // town and a county, but their rows' labels differ.
  const sure = fit(rows.map(({ town, sure }) => ({ town, y: sure })));
  assertClose(chances(sure, rows.slice(0, 2)), [1, 0], 0.05);
  const likely = fit(rows.map(({ town, county, likely }) => ({ town, county, y: likely })));
  assertClose(mean(chances(likely, rows.filter(({ sure }) => sure))), 0.8, 0.06);
  // Twelve columns that say the same make two patterns of 4,096, but each is half of the data.
  const same = rows.map(({ sure }) => ({ ...new Array(12).fill(sure ? "u" : "v"), y: sure }));
  assertClose(chances(fit(same), same.slice(0, 2)), [1, 0], 0.05);
});

Deno.test("the rows of a group stay together, so people are not memorised", () => {
  const people = (count: number, seed: number) =>
    simulate(count, (draw, person) => {
      const traits = Array.from({ length: 6 }, () => normal(draw));
      const y = draw() < logistic(traits[0]);
      return Array.from({ length: 15 }, () => (
        { ...traits.map((trait) => trait + 0.05 * normal(draw)), person: `p${person}`, y }
      ));
    }, seed).flat();
  const [model, fresh] = [fit(people(120, 1), { group: "person" }), people(400, 2)];
  assert.ok(lossOf(chances(model, fresh), fresh.map(({ y }) => +y)) < 0.69);
});

Deno.test("one group, or two, is enough to learn from", () => {
  for (const count of [1, 2]) {
    const rows = simulate(400, (draw, row) => {
      const x = draw();
      return { x, site: `s${row % count}`, y: x > 0.5 };
    });
    assertClose(chances(fit(rows, { group: "site" }), { x: [0.1, 0.9] }), [0, 1], 0.05);
  }
});

const PRESENT = {
  number: (draw: Draw) => draw(),
  category: (draw: Draw) => draw() < 0.5 ? "u" : "v",
  text: (draw: Draw) => `word${Math.floor(5 * draw())} here`,
};
for (const [kind, present] of Object.entries(PRESENT)) {
  const options = kind === "text" ? { text: ["x"] } : {};

  Deno.test(`a missing ${kind} is evidence, with a cell of its own, where training had some`, () => {
    const rows = simulate(2000, (draw, row) => {
      const y = row % 2 === 0;
      return { x: draw() < (y ? 0.9 : 0.1) ? null : present(draw), y };
    });
    const fitted = fit(rows, options);
    for (const model of [fitted, loadModel(JSON.stringify(fitted)) as typeof fitted]) {
      assertClose(chances(model, { x: [null, present(() => 0.4)] }), [0.9, 0.1], 0.05);
      assertClose(model.classify({ x: null }).probability, 0.9, 0.05);
      const last = model.parameters("x").rows().at(-1)!;
      assert.equal(last.x, "missing");
      assertClose(Number(last.true) - Number(last.false), Math.log(9), 0.4);
    }
  });

  Deno.test(`a missing ${kind} gives no evidence where only rows of weight 0 had one`, () => {
    const rows = simulate(300, (draw, row) => {
      const x = present(draw);
      return { x: row < 20 ? null : x, y: x < present(() => 0.6) };
    });
    const weights = rows.map(({ x }) => +(x !== null));
    const model = logitBoost().fit(labelled(rows, options), { weights });
    assert.equal(model.explain({ x: null }).evidence[0].logOdds, 0);
    assert.ok(!Array.from(model.parameters("x").column("x")).includes("missing"));
  });
}

Deno.test("an unseen category gives no evidence, even where a missing one does", () => {
  const rows = simulate(
    300,
    (_, row) => ({ x: [null, "missing", "v"][row % 3], y: row % 3 === 0 }),
  );
  const model = fit(rows);
  assertClose(chances(model, { x: ["new", null, "missing"] }), [1 / 3, 1, 0], 0.03);
  assert.deepEqual([...model.parameters("x").column("x")], ["missing", "v", "(missing)"]);
  const boosted = adaBoost(logitBoost(), { rounds: 2 }).fit(labelled(rows));
  const answers = loadModel(JSON.stringify(boosted)).predict({ x: ["new", null] });
  assert.deepEqual(answers, [false, true]);
});

Deno.test("a pair has cells for missing values", () => {
  const rows = simulate(1500, (draw) => {
    const [a, b] = [draw() < 0.5 ? null : draw(), [null, "u", "v"][Math.floor(3 * draw())]];
    return { a, b, y: (a === null) !== (b === null) };
  });
  const model = fit(rows);
  const questions = { a: [null, null, 0.99, 0.99], b: [null, "u", null, "v"] };
  assertClose(chances(model, questions), [0, 1, 1, 0], 0.05);
  const { a, b } = model.parameters("a × b").rows().at(-1)!;
  assert.deepEqual([a, b], ["missing", "missing"]);
});

Deno.test("200 classes are learned, though every rival is improbable", () => {
  const make = (draw: Draw, row: number) => (
    { x: row % 20 + draw(), z: Math.floor(row / 20) % 10 + draw(), y: `c${row % 200}` }
  );
  const model = logitBoost({ pairs: 0 }).fit(labelled(simulate(3000, make)));
  assert.ok(evaluate(model, labelled(simulate(600, make, 6))).accuracy.mean > 0.6);
});

Deno.test("tables that would be too large to save are refused before they are made", () => {
  const x = Float64Array.from(simulate(2000, (draw) => draw()));
  const columns = Object.fromEntries(Array.from({ length: 700 }, (_, at) => [`x${at}`, x]));
  const data = dataset({ ...columns, y: Array.from(x, (_, row) => `c${row % 1000}`) }, {
    target: "y",
  });
  assertFails(() => logitBoost().fit(data), /numbers, past the limit/);
});

Deno.test("rows of weight 0 change nothing, not even the bins", () => {
  const rows = simulate(600, (draw) => ((x) => ({ x, y: draw() < x }))(draw()));
  const others = rows.map(({ x, y }) => ({ x: x * x, y: !y }));
  const weights = [...rows.map(() => 1), ...others.map(() => 0)];
  const model = logitBoost().fit(labelled([...rows, ...others]), { weights });
  assert.deepEqual(allProbabilities(model, others), allProbabilities(fit(rows), others));
});

Deno.test("a rare class in a narrow band gets bins of its own", () => {
  const rows = simulate(20_000, (draw) => ((x) => ({ x, y: x > 0.5 && x < 0.502 }))(draw()));
  const x = [0.499, 0.5005, 0.5015, 0.503];
  assert.deepEqual(fit(rows).predict({ x }), [false, true, true, false]);
});

Deno.test("a class's only row is never held out", () => {
  const labels = Int32Array.from({ length: 60 }, (_, row) => row === 7 ? 0 : 1 + row % 2);
  const observations = { rows: labels.map((_, row) => row), weights: new Float64Array(60).fill(1) };
  const whole = { labels, logPriors: [0, 0, 0], singles: [] };
  const { problem, splits } = split(whole, observations, undefined, new Random());
  const held = splits.flatMap(({ held }) => [...problem.labels.subarray(...held)]);
  assert.deepEqual([held.length, held.includes(0)], [59, false]);
});

Deno.test("a rare flag is learned beside a column that says far more", () => {
  const rows = simulate(50_000, (draw, row) => {
    const [x, isOdd] = [draw(), row % 5000 === 0];
    return { x, isOdd, y: isOdd ? "A" : draw() < x ? "B" : "C" };
  });
  const [chance] = fit(rows).probabilities([rows[0]]).column("A");
  assert.ok(chance > 0.5, `${chance}`);
});

Deno.test("missing is no neighbour of the highest bin", () => {
  const rows = simulate(300, (draw, row) => (
    row % 2 ? { x: null, y: draw() < 0.9 } : { x: draw(), y: row % 20 === 0 }
  ));
  const [low, high] = chances(fit(rows), { x: [0, 1] });
  assert.ok(Math.max(low, high) < 0.2, `${low}, ${high}`);
});

Deno.test("rows are alike whatever the bits of their zeros and gaps", () => {
  const otherNaN = new Float64Array(new Int32Array([1, -1]).buffer)[0];
  const columns = [Float64Array.of(0, -0, NaN, otherNaN, 0, 1), Int32Array.of(1, 1, 1, 1, 2, 1)];
  assert.deepEqual([...firstAlike(columns, 6)], [0, 0, 2, 2, 4, 5]);
});
