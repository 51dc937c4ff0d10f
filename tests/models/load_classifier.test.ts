import assert from "node:assert/strict";
import { defineLearner, defineLikelihood, naiveBayes, words } from "bayesboost";
import { binned, kernel, loadClassifier, poisson } from "bayesboost/classifier";
import { germanReadable, iris, messages } from "bayesboost/datasets";
import naiveBayesV1 from "../fixtures/v1_naive_bayes.json" with { type: "json" };
import { assertClose, assertFails, LEARNERS, testEach } from "../helpers.ts";

const likelihoods = { binned, kernel, poisson };

testEach(LEARNERS, "a classifier answers as its model does", (learner) => {
  const model = learner.fit(germanReadable());
  const classifier = loadClassifier(JSON.stringify(model), { likelihoods });
  assert.deepEqual([classifier.classes, classifier.features], [model.classes, model.features]);
  const rows = germanReadable().table.head(30).rows();
  assert.deepEqual(rows.map(classifier.classify), rows.map((row) => model.classify(row)));
});

Deno.test("it reads format version 1, and takes a splitter", () => {
  const { model, rows: [row], probabilities } = naiveBayesV1;
  assertClose(loadClassifier(model, { likelihoods }).classify(row).probability, probabilities[8]);
  const split = (text: string) => [...text];
  const letters = naiveBayes({ columns: { body: words({ split }) } }).fit(messages());
  const [message] = messages().table.rows();
  assert.deepEqual(
    loadClassifier(letters.toJSON(), { split }).classify(message),
    letters.classify(message),
  );
});

Deno.test("it names the code that it lacks", () => {
  assertFails(() => loadClassifier(naiveBayesV1.model), /uses "kernel".*likelihoods: \{ kernel \}/);
  const numeric = defineLikelihood({ name: "kernel", fit: () => 0, logDensity: () => 0 });
  const own = defineLearner({ name: "own", fit: () => 0, predict: () => "setosa" });
  for (const learner of [naiveBayes({ numeric }), own]) {
    assertFails(
      () => loadClassifier(learner.fit(iris()).toJSON(), { likelihoods }),
      /Use loadModel/,
    );
  }
});
