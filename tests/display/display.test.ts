import assert from "node:assert/strict";
import * as bayes from "bayesboost";
import { iris } from "bayesboost/datasets";
import { labelled } from "../helpers.ts";

const HOSTILE = '<img onerror="alert(1)">';

Deno.test("users' text stays text in every display", async () => {
  const data = labelled({
    [HOSTILE]: [HOSTILE, "b", HOSTILE, "b"],
    y: [HOSTILE, "B", HOSTILE, "B"],
  });
  const model = bayes.naiveBayes().fit(data);
  const comparison = await bayes.compare({ [HOSTILE]: bayes.naiveBayes() }, data, { folds: 2 });
  const boosted = [bayes.adaBoost(bayes.naiveBayes()), bayes.logitBoost()].map((l) => l.fit(data));
  const confusion = comparison.results[HOSTILE].confusion();
  for (
    const value of [
      data,
      data.table,
      model,
      model.explain({ [HOSTILE]: HOSTILE }),
      comparison,
      confusion,
      ...boosted,
    ]
  ) {
    assert.doesNotMatch(value.toHtml(), /<img/);
    assert.match(value.toHtml(), /&#60;img onerror/);
  }
  assert.ok(!String(bayes.Table.from({ a: ["\x1b[2J"] })).includes("\x1b"));
});

Deno.test("a long table displays as its head", () => {
  const text = String(bayes.Table.from({ x: new Float64Array(1_000_000) }));
  assert.equal(text.split("\n").length, 12);
  assert.match(text, /1,000,000 rows × 1 column/);
});

Deno.test("learners and models print as what they are", () => {
  const learner = bayes.adaBoost(bayes.naiveBayes({ numeric: bayes.kernel() }), { rounds: 2 });
  assert.equal(Deno.inspect(learner), "adaBoost(naiveBayes({ numeric: kernel() }), { rounds: 2 })");
  assert.match(
    Deno.inspect(learner.fit(iris())),
    /^AdaBoost with 2 members: 4 features, 3 classes/,
  );
});
