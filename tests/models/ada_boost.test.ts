import assert from "node:assert/strict";
import { mean, sum } from "simple-statistics";
import {
  adaBoost,
  type Dataset,
  defineLearner,
  evaluate,
  gaussian,
  LIMITS,
  type Model,
  naiveBayes,
  stump,
} from "bayesboost";
import { breast, german, iris, tennis } from "bayesboost/datasets";
import { times } from "../../lib/math/arrays.ts";
import { Random } from "../../lib/math/random.ts";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

const base = naiveBayes();

Deno.test("α is ½ ln((1 − ε)/ε), plus ½ ln(K − 1)", () => {
  const two = adaBoost(base, { rounds: 1 }).fit(tennis());
  assertClose(Object.values(two.history.rows()[0]), [1, 1 / 14, Math.log(13) / 2]);
  const three = adaBoost(base, { rounds: 1, learningRate: 0.5 }).fit(iris());
  assertClose(three.history.column("alpha"), [0.5 * Math.log(2 * 144 / 6) / 2]);
});

Deno.test("round 1 is plain naive Bayes, not swamped by smoothing", () => {
  const model = adaBoost(base, { rounds: 1 }).fit(
    labelled({ x: [..."uuuuuuuuvv"], y: [..."AAAAAAAABB"] }),
  );
  assertClose(model.members[0].model.classify({ x: "v" }).probability, 15 / 23);
  assert.deepEqual(model.predict({ x: ["v"] }), ["B"]);
});

Deno.test("a large learning rate stays finite", () => {
  const data = labelled({ x: [1, 2, 3, 4, 5, 6], y: [..."AABABB"] });
  for (const learningRate of [5, 100]) {
    for (const resample of [undefined, 1]) {
      const model = adaBoost(base, { learningRate, resample, rounds: 200 }).fit(data);
      const numbers = [...allProbabilities(model, data.table), ...model.history.column("alpha")];
      assert.ok(numbers.every(Number.isFinite));
    }
  }
});

Deno.test("a perfect round is kept with a finite vote, and ends boosting", () => {
  const model = adaBoost(base).fit(labelled({ x: [1, 2, 8, 9], y: [..."AABB"] }));
  assert.equal(model.members.length, 1);
  assert.ok(Number.isFinite(model.members[0].alpha));
  assert.match(model.stopReason, /round 1.*no mistake/);
});

Deno.test("a first round at chance leaves a usable model that says why", () => {
  const model = adaBoost(base).fit(labelled({ a: [..."0011"], b: [..."0101"], y: [..."ABBA"] }));
  assert.match(model.stopReason, /no better than chance/);
  assertClose(model.classify({ a: "0", b: "1" }).probability, 0.5, 0.001);
});

Deno.test("re-sampling discards rounds at chance, draws its share, and follows its seed", () => {
  const fit = (seed: number) => adaBoost(base, { rounds: 100, resample: 0.9, seed }).fit(german());
  const model = fit(1);
  assert.equal(model.roundsFitted, 100);
  assert.ok(model.members.length < 100 && model.members.every(({ error }) => error < 0.5));
  assert.match(String(model.members[3].model), /from 900 rows/);
  assert.notDeepEqual(fit(2).history.rows(), model.history.rows());
});

Deno.test("accuracyByRound matches models stopped at each round", () => {
  const accuracyOf = (labels: unknown[]) =>
    labels.filter((label, row) => label === breast().table.column("class")[row]).length / 277;
  const model = adaBoost(base, { rounds: 5 }).fit(breast());
  const byRound = model.accuracyByRound(breast());
  const stopped = [1, 2, 3, 4, 5].map((rounds) => adaBoost(base, { rounds }).fit(breast()));
  assertClose(
    byRound.column("accuracy"),
    stopped.map((m) => accuracyOf(m.predict(breast().table))),
  );
  assertClose(
    byRound.column("memberAccuracy"),
    model.members.map((m) => accuracyOf(m.model.predict(breast().table))),
  );
});

Deno.test("a column's share of a vote is what its absence would change", () => {
  const model = adaBoost(base, { rounds: 10 }).fit(tennis());
  const [day] = tennis().table.rows();
  const logOddsOfNo = (row: object) => {
    const [no, yes] = allProbabilities(model, [row]);
    return Math.log(no / yes);
  };
  const expected = model.features.map((name) =>
    logOddsOfNo(day) - logOddsOfNo({ ...day, [name]: null })
  );
  assertClose(model.explain(day).evidence.slice(0, 4).map(({ logOdds }) => logOdds), expected);
});

Deno.test("misspelt and out-of-range options are refused", () => {
  const cases: [() => unknown, RegExp][] = [
    [() => adaBoost(base, { round: 5 } as never), /Did you mean "rounds"/],
    [() => adaBoost(base, { rounds: 1e9 }), /from 1 to 10,000/],
    [() => adaBoost(base, { resample: 90 }), /resample must be a number above 0 and at most 1/],
    [() => adaBoost(naiveBayes as never), /with its brackets/],
    [() => naiveBayes({ m: -1 }), /m must be/],
    [() => naiveBayes({ numeric: gaussian as never }), /with its brackets/],
    [() => naiveBayes({ priors: { A: 1, B: 1 } }), /sum to 1/],
    [() => naiveBayes({ columns: { wind: gaussian() } }).fit(tennis()), /Did you mean "Wind"/],
    [
      () => naiveBayes({ columns: { Wind: gaussian() } }).fit(tennis()),
      /takes this column as numbers/,
    ],
    [() => base.fit(tennis().table as never), /made by dataset/],
  ];
  for (const [work, pattern] of cases) assertFails(work, pattern);
});

Deno.test("one round's confidence is its accuracy, with the labels slightly doubted", () => {
  // The doubt is 1/(rows + 2), and at least 0.005.
  const confidence = (data: Dataset) =>
    adaBoost(base, { rounds: 1 }).fit(data).classify(data.table.rows()[0]).probability;
  assertClose(confidence(tennis()), 13 / 14 * 15 / 16 + 1 / 14 / 16, 1e-3);
  assertClose(confidence(iris()), 0.96 * 151 / 152 + 0.04 / 152 / 2, 1e-3);
  const apart = labelled({ x: times(1000, (row) => row % 2), y: times(1000, (row) => row % 2) });
  assertClose(confidence(apart), 0.995, 1e-4);
});

Deno.test("probabilities are the softmax of the scaled votes", () => {
  const model = adaBoost(base, { rounds: 6 }).fit(iris());
  const row = iris().table.rows()[70];
  const odds = model.classes.map((label) =>
    Math.exp(
      model.scale *
        sum(model.members.map((m) => m.model.classify(row).label === label ? m.alpha : 0)),
    )
  );
  assertClose(allProbabilities(model, [row]), odds.map((own) => own / sum(odds)));
});

Deno.test("with 20 classes, probabilities mean what they say", () => {
  const random = new Random(5);
  const blur = () => 1.5 * (random.next() + random.next() + random.next());
  const [train, test] = times(
    2,
    () =>
      labelled(
        times(2000, (row) => ({ a: row % 5 + blur(), b: row % 4 + blur(), y: `c${row % 20}` })),
      ),
  );
  for (const learner of [base, stump()]) {
    const model = adaBoost<Model>(learner).fit(train);
    const claimed = mean(test.table.rows().map((row) => model.classify(row).probability));
    const { accuracy, logLoss } = evaluate(model, test);
    assertClose(claimed, accuracy.mean, 0.1);
    assert.ok(logLoss < Math.log(20), String(logLoss));
  }
});

// Scripted members: each round gets wrong the rows that `wrongRows` names for it.
function boostScript(wrongRows: number[][], options = {}) {
  let round = 0;
  const scripted = defineLearner({
    name: "scripted",
    fit: () => wrongRows[round++],
    predict: ({ row }, wrong) => (row % 2 === 1) !== wrong.includes(row),
  });
  const data = labelled(times(6, (row) => ({ row, y: row % 2 === 1 })));
  return { data, model: adaBoost(scripted, { ...options, rounds: wrongRows.length }).fit(data) };
}

Deno.test("a late perfect round outvotes all the others together", () => {
  const { data, model } = boostScript([[0], [1], [2], [3], [4], [0], [1], []]);
  const alphas = model.members.map(({ alpha }) => alpha);
  assertClose(alphas[7] - sum(alphas.slice(0, 7)), Math.log(15) / 2);
  assert.equal(evaluate(model, data).accuracy.mean, 1);
  assert.match(model.stopReason, /round 8.*no mistake/);
});

Deno.test("a round that looks perfect only because weights have collapsed is dropped, and says so", () => {
  const { model } = boostScript([[0], [1], [2], [3]], { learningRate: 100 });
  assert.deepEqual([model.members.length, model.roundsFitted], [2, 3]);
  assert.match(model.stopReason, /round 3.*collapsed/);
});

Deno.test("when no round beats chance, the least bad is kept", () => {
  const { model } = boostScript([[0, 1, 2, 3, 4], [0, 1, 2, 3], [0, 1, 2, 3, 4, 5]], {
    resample: 1,
  });
  assert.deepEqual(model.members.map(({ round }) => round), [2]);
});

Deno.test("a vote that is barely better than chance keeps its labels", () => {
  const data = labelled({ x: [..."uuvv"], y: [..."ABAB"] });
  const model = adaBoost(stump(), { rounds: 1 }).fit(data, { weights: [1, 1 + 1e-8, 1 + 1e-8, 1] });
  assert.deepEqual(model.predict({ x: [..."uv"] }), ["B", "A"]);
  assertClose(model.classify({ x: "u" }).probability, 0.5025, 1e-4);
});

Deno.test("the scale counts rows by their weights", () => {
  const weights = times(150, (row) => row % 3);
  const repeated = iris().subset(weights.flatMap((weight, row) => times(weight, () => row)));
  const learner = adaBoost(stump(), { rounds: 8 });
  assertClose(learner.fit(iris(), { weights }).scale, learner.fit(repeated).scale);
});

Deno.test("on a long table the scale is fitted to rows from all over it", () => {
  // The first half is all right, and a fifth of the second is wrong.
  const data = labelled(
    times(
      50_000,
      (row) => ({ x: row % 2, y: (row % 2 === 1) !== (row > 25_000 && row % 5 === 0) }),
    ),
  );
  assertClose(
    adaBoost(stump(), { rounds: 1 }).fit(data).classify({ x: 1 }).probability,
    0.9 * 0.995 + 0.1 * 0.005,
    0.005,
  );
});

Deno.test("accuracyByRound matches labels by name, when the rows lack a class", () => {
  const model = adaBoost(base, { rounds: 1 }).fit(iris());
  assert.deepEqual([...model.accuracyByRound(iris().subset([140, 141])).column("accuracy")], [1]);
});

Deno.test("boosting stops as soon as its members are too large to save", () => {
  const long = "x".repeat(LIMITS.parameters);
  let fits = 0;
  const hoarder = defineLearner({
    name: "hoarder",
    fit: () => [fits++, long] as const,
    predict: ({ x }, [wrong]) => (x % 2 === 1) !== (x === wrong),
  });
  assertFails(
    () => adaBoost(hoarder).fit(labelled(times(60, (x) => ({ x, y: x % 2 === 1 })))),
    /past the limit/,
  );
  assert.equal(fits, 4);
});

Deno.test("a text column's importance in a vote is what its absence would change", () => {
  const data = labelled({ body: ["win", "win", "hello"], y: [..."AAB"] }, { text: ["body"] });
  const model = adaBoost(base).fit(data);
  // Without the text the vote is for A, so one row in three swings by twice the vote.
  const swing = 2 * model.scale * model.members[0].alpha;
  assertClose(model.importance(data).column("importance"), [swing * 4 / 9]);
});
