import assert from "node:assert/strict";
import * as fc from "fast-check";
import { adaBoost, loadModel, naiveBayes, splitWords, words } from "bayesboost";
import { messages } from "bayesboost/datasets";
import { allProbabilities, assertClose, assertFails, labelled } from "../helpers.ts";

const body = [
  "red red apple",
  "Green apple, pie!",
  "red car",
  "fast fast car",
  "green tea",
  "apple tea tea",
];
const data = labelled({ body, y: ["fruit", "fruit", "car", "car", "drink", "fruit"] }, {
  text: ["body"],
});
const QUESTIONS = { body: ["red apple apple unknown", "nothing known"] };

// From scikit-learn's MultinomialNB, BernoulliNB and ComplementNB on the same tokens.
const EXPECTED = {
  multinomial: [0.05959442682, 0.33333333333, 0.03531521589, 0.16666666667, 0.90509035729, 0.5],
  bernoulli: [
    0.08815392743,
    0.38048220088,
    0.02445958352,
    0.140760394,
    0.88738648905,
    0.47875740512,
  ],
  complement: [
    0.07416662693,
    0.33333333333,
    0.08833039248,
    0.33333333333,
    0.83750298059,
    0.33333333333,
  ],
};
for (const form of ["multinomial", "bernoulli", "complement"] as const) {
  Deno.test(`the ${form} form agrees with scikit-learn`, () => {
    const priors = form === "complement" ? "uniform" : undefined;
    const model = naiveBayes({ priors, columns: { body: words({ form }) } }).fit(data);
    assertClose(allProbabilities(model, QUESTIONS), EXPECTED[form]);
    assertClose(allProbabilities(model, { body: [null] }), [...model.priors]);
  });
}

Deno.test("the splitter gives what Intl.Segmenter gives, and splits Chinese", async () => {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const texts = fc.string({ unit: fc.constantFrom(..."aAb19 \n.,:;'\"()-_!é中国。") });
  await fc.assert(
    fc.property(texts, (text) => {
      const segments = [...segmenter.segment(text.toLowerCase())];
      assert.deepEqual(
        splitWords(text),
        segments.filter((s) => s.isWordLike).map((s) => s.segment),
      );
    }),
    { seed: 1, numRuns: 3000 },
  );
  assert.deepEqual(splitWords("我们喜欢中国。"), ["我们", "喜欢", "中国"]);
});

Deno.test("the default counts the same words as splitWords, also when its cache overflows", () => {
  const long = Array.from(
    { length: 3000 },
    (_, at) => `${(at * at % 997).toString(36)}${" .,\n"[at % 4]}`,
  );
  const texts = labelled({ body: [long.join(""), "中国 A\u00a0b 😀x"], y: ["A", "B"] }, {
    text: ["body"],
  });
  const counts = (options: object) =>
    naiveBayes({ columns: { body: words(options) } }).fit(texts).counts("body").rows();
  assert.deepEqual(counts({}), counts({ split: splitWords }));
});

Deno.test("explain names the words that mattered, which add up to the text's evidence", () => {
  const { evidence: [text] } = naiveBayes().fit(messages()).explain({
    body: "to claim, claim it",
    from_contact: "no",
  });
  assert.equal(text.words![0].word, "claim");
  assertClose(text.words!.reduce((sum, word) => sum + word.logOdds, 0), text.logOdds);
});

Deno.test("a splitter of one's own is used, and asked for again on loading", () => {
  const split = (text: string) => [...text];
  const model = naiveBayes({ columns: { body: words({ split }) } }).fit(data);
  assert.ok((model.counts("body").column("body") as unknown[]).includes("G"));
  assertFails(() => loadModel(JSON.stringify(model)), /your own function/);
  const loaded = loadModel(JSON.stringify(model), { split });
  assert.deepEqual(allProbabilities(loaded, QUESTIONS), allProbabilities(model, QUESTIONS));
});

Deno.test("words named like JavaScript's own keys are ordinary words", () => {
  const model = naiveBayes().fit(
    labelled({ t: ["constructor", "__proto__"], y: ["A", "B"] }, { text: ["t"] }),
  );
  assertClose(
    loadModel(JSON.stringify(model)).classify({ t: "__proto__ valueOf" }).probability,
    2 / 3,
  );
});

Deno.test("text takes weights and AdaBoost", () => {
  const twice = naiveBayes().fit(data.subset([0, 0, 1, 2, 3, 4, 5]));
  const weighted = naiveBayes().fit(data, { weights: [2, 1, 1, 1, 1, 1] });
  assertClose(allProbabilities(weighted, QUESTIONS), allProbabilities(twice, QUESTIONS));
  assert.deepEqual(adaBoost(naiveBayes()).fit(data).predict({ body }), data.table.column("y"));
});

Deno.test("emoji and currency signs are words, and apostrophes are all one", () => {
  assert.deepEqual(splitWords("Doesn’t cost £5😊 ❤️ + 👍🏽!"), [
    "doesn't",
    "cost",
    "£",
    "5",
    "😊",
    "❤",
    "👍🏽",
  ]);
  const texts = { body: ["so 😊", "so 😠 doesn't"], y: ["A", "B"] };
  const model = naiveBayes().fit(labelled(texts, { text: ["body"] }));
  for (const each of [model, loadModel(JSON.stringify(model))]) {
    assert.deepEqual(each.predict({ body: ["😊", "😠", "DOESN’T"] }), [..."ABB"]);
  }
});
