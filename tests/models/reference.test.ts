import assert from "node:assert/strict";
import { adaBoost, naiveBayes } from "bayesboost";
import { breast, diabetes, german, germanReadable, tennis } from "bayesboost/datasets";
import { allProbabilities, assertClose } from "../helpers.ts";

// From scikit-learn: CategoricalNB(alpha=1) and GaussianNB(var_smoothing=0) with the prior counted
// once, and AdaBoostClassifier over that model with the weights scaled to the number of rows.
const REFERENCES = [{
  data: german,
  rows: [0, 90, 181, 272, 363, 454, 544, 635, 726, 817, 908, 999],
  firstClass: [
    0.003843121,
    0.006190864,
    0.554802543,
    0.998692138,
    0.124401185,
    0.662785897,
    0.006377158,
    0.044809556,
    0.005690848,
    0.057768362,
    0.013933775,
    0.44183858,
  ],
  right: 760,
  errors: [0.24, 0.368969298, 0.413361726, 0.462789498, 0.45178174, 0.452446644],
}, {
  data: breast,
  rows: [0, 25, 50, 75, 100, 125, 150, 175, 200, 225, 250, 276],
  firstClass: [
    0.520108528,
    0.990549576,
    0.976040663,
    0.979672292,
    0.479344317,
    0.810799126,
    0.246033688,
    0.906200456,
    0.447448835,
    0.959328161,
    0.270931445,
    0.721138301,
  ],
  right: 213,
  errors: [0.231046931, 0.333003228, 0.411335325, 0.445031395, 0.452627403, 0.457579296],
}, {
  data: diabetes,
  rows: [0, 69, 139, 209, 278, 348, 418, 488, 557, 627, 697, 767],
  firstClass: [
    0.328505072,
    0.800071486,
    0.551380018,
    0.063476739,
    0.809117931,
    0.988066509,
    0.991815666,
    0.977057327,
    0.748970141,
    0.917416432,
    0.932475652,
    0.977382412,
  ],
  right: 586,
  errors: [0.236979167, 0.389687957, 0.390319559, 0.459592701, 0.453552805],
}, {
  data: germanReadable,
  rows: [0, 90, 181, 272, 363, 454, 544, 635, 726, 817, 908, 999],
  firstClass: [
    0.009433193,
    0.007105734,
    0.697065191,
    0.999754342,
    0.094658277,
    0.542746098,
    0.009574248,
    0.056801795,
    0.004268698,
    0.017494975,
    0.031976516,
    0.412292498,
  ],
  right: 770,
  errors: [0.23, 0.361067194, 0.400910437, 0.440138218, 0.437135389, 0.443546135],
}];

for (const { data, rows, firstClass, right, errors } of REFERENCES) {
  Deno.test(`${data.name} agrees with scikit-learn`, () => {
    const model = naiveBayes().fit(data());
    const probabilities = allProbabilities(model, data().table);
    assertClose(rows.map((row) => probabilities[row]), firstClass, 1e-8);
    const truth = data().table.column(data().target);
    assert.equal(
      model.predict(data().table).filter((label, row) => label === truth[row]).length,
      right,
    );
    const { history } = adaBoost(naiveBayes(), { rounds: errors.length }).fit(data());
    assertClose(history.column("error"), errors, 1e-8);
  });
}

Deno.test("PlayTennis scores 1/189 for Yes and 18/875 for No", () => {
  const day = { Outlook: "Sunny", Temperature: "Cool", Humidity: "High", Wind: "Strong" };
  const explanation = naiveBayes({ m: 0 }).fit(tennis()).explain(day);
  assert.deepEqual([explanation.label, explanation.against], ["No", "Yes"]);
  assertClose(explanation.probability, (18 / 875) / (18 / 875 + 1 / 189));
  assertClose(explanation.prior, Math.log(5 / 9));
  assertClose(explanation.evidence.map((e) => Math.exp(e.logOdds)), [
    27 / 10,
    3 / 5,
    12 / 5,
    9 / 5,
  ]);
});
