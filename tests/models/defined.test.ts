import assert from "node:assert/strict";
import { adaBoost, compare, defineLearner, loadModel, type Model, naiveBayes } from "bayesboost";
import { tennis } from "bayesboost/datasets";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

// Naive Bayes without smoothing, written out.
const byHand = defineLearner({
  name: "naiveBayes",
  fit: (rows, labels, weights) =>
    rows.map((row, at) => ({ row, label: labels[at], weight: weights[at] })),
  predict(row, seen) {
    const weightOf = (some: typeof seen) => some.reduce((sum, { weight }) => sum + weight, 0);
    const [no, yes] = ["No", "Yes"].map((label) => {
      const own = seen.filter((each) => each.label === label);
      return Object.keys(row).filter((name) => row[name] !== null).reduce(
        (product, name) =>
          product * weightOf(own.filter((e) => e.row[name] === row[name])) / weightOf(own),
        weightOf(own),
      );
    });
    return { No: no / (no + yes), Yes: yes / (no + yes) };
  },
});
const builtIn = naiveBayes({ m: 0 });
const day = { Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" };

Deno.test("a reader's learner gives the built-in's answers, explanation and importance", () => {
  const weights = [1, 2, 1, 3, 1, 1, 1, 0, 1, 1, 2, 1, 1, 1];
  const [mine, theirs] = [byHand, builtIn].map((learner) => learner.fit(tennis(), { weights }));
  assertClose(allProbabilities(mine, tennis()), allProbabilities(theirs, tennis()));
  const logOdds = (model: typeof mine) => model.explain(day).evidence.map((e) => e.logOdds);
  assertClose(logOdds(mine), [...logOdds(theirs), 0]);
  const clear = tennis().subset([0, 1, 3, 4, 5, 7]);
  const importance = (model: typeof mine) => [...model.importance(clear).column("importance")];
  assertClose(importance(mine), importance(theirs));
});

Deno.test("it is boosted, compared, saved and loaded", async () => {
  const [mine, theirs] = [byHand, builtIn].map((base) =>
    adaBoost<Model>(base, { rounds: 4 }).fit(tennis())
  );
  assertClose(mine.history.column("error"), [...theirs.history.column("error")]);
  assertClose(
    mine.explain(day).evidence.map((e) => e.logOdds),
    theirs.explain(day).evidence.map((e) => e.logOdds),
  );
  const json = JSON.stringify(mine);
  assert.deepEqual(
    allProbabilities(loadModel(json, { definitions: [byHand] }), tennis()),
    allProbabilities(mine, tennis()),
  );
  assertFails(() => loadModel(json, { definitions: [builtIn] }), /your own "naiveBayes"/);
  const always = defineLearner({ name: "always", fit: () => null, predict: () => "Yes" });
  const { results } = await compare({ always }, tennis(), { folds: 7 });
  assertClose(results.always.accuracy.mean, 9 / 14);
});

Deno.test("it sees the features alone, typed labels, and no row of weight 0", () => {
  const echo = defineLearner({ name: "echo", fit: (...given) => given, predict: () => "2" });
  const source = {
    n: [1.5, null, 3],
    c: ["u", "v", null],
    t: ["Hi there", null, "x"],
    id: [7, 8, 9],
    y: [1, 2, 2],
  };
  const model = echo.fit(labelled(source, { text: ["t"], ignore: ["id"] }), { weights: [2, 1, 0] });
  assert.deepEqual(model.parameters, [
    [{ n: 1.5, c: "u", t: "Hi there" }, { n: null, c: "v", t: null }],
    [1, 2],
    [2, 1],
  ]);
  assert.deepEqual(model.classify({ n: 0, c: "u", t: "" }), { label: 2, probability: 1 });
  assert.throws(() => model.parameters[2].push(1), TypeError);
});

Deno.test("each block of a long table is decoded afresh", () => {
  const sign = defineLearner({ name: "sign", fit: () => 0, predict: ({ x }) => x > 0 });
  const model = sign.fit(labelled({ x: [-1, 1], y: [false, true] }));
  const x = Array.from({ length: 9000 }, (_, row) => Math.sin(row));
  assert.deepEqual(model.predict({ x }), x.map((value) => value > 0));
  assert.deepEqual([1, -1].map((x) => model.classify({ x }).label), [true, false]);
});

Deno.test("a mistake in it gets an error that names it", () => {
  const use = (predict: () => unknown, fit: () => unknown = () => 0) => () =>
    defineLearner({ name: "mine", fit, predict } as never).fit(tennis()).classify(day);
  assertFails(use(() => "yes"), /mine: predict gave "yes", which is no label.*"No", "Yes".*Sunny/);
  assertFails(use(() => {}), /gave undefined .is a return missing/);
  assertFails(use(() => ["Yes"]), /gave an array/);
  assertFails(use(() => ({ Yes: NaN, No: 1 })), /gave NaN as the probability of "Yes"/);
  assertFails(use(() => ({ Yes: 2, No: -1 })), /gave -1 as the probability of "No"/);
  assertFails(use(() => ({ Yes: 0.7 })), /add up to 0.7/);
  assertFails(use(() => Promise.resolve("Yes")), /a promise/);
  assertFails(use(() => JSON.parse("{")), /mine: predict threw SyntaxError/);
  assertFails(
    use(() => "Yes", () => ({ rule: () => 1 })),
    /mine: fit returned a function as "rule"/,
  );
  assertFails(use(() => "Yes", () => ({ cut: Infinity })), /returned Infinity as "cut"/);
});

Deno.test("boosting reads the texts of a long table block by block", () => {
  const short = defineLearner({
    name: "short",
    fit: () => 0,
    predict: ({ body }) => body.length < 2,
  });
  const body = Array.from({ length: 5000 }, (_, row) => row % 7 ? "a" : "b c");
  const data = labelled({ body, y: body.map((text) => text === "a") }, { text: ["body"] });
  assert.equal(adaBoost(short).fit(data).members[0].error, 0);
});
