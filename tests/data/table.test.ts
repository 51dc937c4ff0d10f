import { kindOf } from "../../lib/data/dataset.ts";
import assert from "node:assert/strict";
import { naiveBayes, show, Table } from "bayesboost";
import { breast, german, germanReadable, tennis } from "bayesboost/datasets";
import { assertFails, labelled, readText } from "../helpers.ts";

const ROWS = [{ x: 1.5, kind: "a" }, { x: null, kind: "b" }, { x: 3, kind: null }];

Deno.test("rows, columns and a data frame's shape give the same table", () => {
  const lists = [Float32Array.of(1.5, NaN, 3), ["a", "b", undefined]];
  const frame = { columns: ["x", "kind"], getColumnData: lists };
  for (const source of [ROWS, { x: lists[0], kind: lists[1] }, frame]) {
    assert.deepEqual(Table.from(source).rows(), ROWS);
  }
});

Deno.test('1 and "1" are one category, and NA among numbers is missing', () => {
  const table = Table.from({ mixed: [1, "1", "one"], numbers: [1, "NA", 2] });
  assert.deepEqual(table.column("mixed"), [1, 1, "one"]);
  assert.deepEqual(table.column("numbers"), Float64Array.of(1, NaN, 2));
});

Deno.test("changing an array that went in or came out changes nothing", () => {
  const [x, weights] = [Float64Array.of(1, 2, 8, 9), [1, 1, 1, 1]];
  const data = labelled({ x, y: ["A", "A", "B", "B"] });
  const model = naiveBayes().fit(data, { weights });
  const saved = JSON.stringify(model);
  x.fill(0);
  weights.fill(7);
  data.table.column("x").fill(0);
  assert.equal(JSON.stringify(model), saved);
  assert.equal(JSON.stringify(naiveBayes().fit(data)), saved);
});

Deno.test("rows without a label are left out, counted, and take their weights with them", () => {
  const warnings: string[] = [];
  const { warn } = console;
  console.warn = (message) => warnings.push(message);
  const data = labelled({ x: ["u", "only here", "v"], y: ["A", null, "B"] });
  console.warn = warn;
  assert.deepEqual(warnings, ['Left out 1 row with no label in "y".']);
  assert.deepEqual([data.rowCount, data.unlabelledRows], [2, 1]);
  const model = naiveBayes().fit(data, { weights: [1, 9, 3] });
  assert.deepEqual(model.priors, [0.25, 0.75]);
  assert.deepEqual(model.counts("x").column("x"), ["u", "v"]);
});

Deno.test("bad data is refused with its cause and place", () => {
  const y = ["A", "B", "A", "B"];
  const many = Array.from({ length: 1001 }, (_, row) => `c${row}`);
  const cases: [() => unknown, RegExp][] = [
    [() => labelled({ x: y, Y: y }), /no column "y". Did you mean "Y"/],
    [() => labelled({ height: y, y }, { ignore: ["hieght"] }), /Did you mean "height"/],
    [() => labelled({ x: y, y }, { catagorical: [] }), /Did you mean "categorical"/],
    [() => labelled({ x: [1, 2], y }), /"y" has 4 values, but "x" has 2/],
    [() => labelled({ x: [1, 2, Infinity, 3], y }), /"x", row 3 is Infinity/],
    [() => labelled({ x: [1, {}, 2, 3], y }), /"x", row 2 is an object/],
    [
      () => labelled({ x: [1.5, 2.5, "tall", 3.5], y }),
      /row 3 holds "tall", which is not a number/,
    ],
    [() => labelled({ x: y, y: [0.1, 0.2, 0.3, 0.4] }), /looks continuous/],
    [() => labelled({ x: many, y: many }), /1,001 classes, past the limit of 1,000/],
    [() => labelled([{ x: 1, y: "A" }, { X: 2, y: "B" }]), /"x" and others "X"/],
    [() => labelled({ y }), /no column to predict/],
    [() => labelled([]), /no rows/],
    [() => labelled(Promise.resolve([]) as never), /await/],
    [() => naiveBayes().fit(labelled({ x: [1, 2], y: ["A", "A"] })), /single class/],
  ];
  for (const [work, pattern] of cases) assertFails(work, pattern);
  assert.deepEqual(labelled({ x: y, bad: [Infinity, 1, 1, 1], y }, { ignore: ["bad"] }).features, [
    "x",
  ]);
});

Deno.test("text never becomes a formula in CSV, and numbers stay numbers", () => {
  const csv = Table.from({ "=name": ["=1+1", " @a", "-x", "a;=b"], n: [-1, 2, null, 0.5] }).toCsv();
  assert.equal(csv, `"'=name",n\r\n"'=1+1",-1\r\n"' @a",2\r\n"'-x",\r\n"a;=b",0.5\r\n`);
});

Deno.test("a table survives a trip through CSV", async () => {
  const table = Table.from({
    text: ['say "hi"', "a,b", "two\nlines", "中文"],
    n: [1e-7, 0.1 + 0.2, null, -3],
  });
  assert.deepEqual((await readText(table.toCsv())).rows(), table.rows());
});

Deno.test("show makes a table of a record, a list and a frame with an index", () => {
  assert.equal(String(show({ a: 1, b: "x" })), "a  b\n1  x");
  assert.equal(String(show([0.5, 0.25])), "value\n 0.50\n 0.25");
  const frame = { columns: ["n"], index: ["mean"], getColumnData: [[2]], values: [[2]] };
  assert.equal(String(show(frame)), "      n\nmean  2");
});

Deno.test("the bundled data has the articles' shapes", () => {
  const shapes = [tennis(), german(), germanReadable(), breast()].map((data) => [
    data.rowCount,
    data.features.filter((name) => kindOf(data, name) === "number").length,
    data.features.filter((name) => kindOf(data, name) === "category").length,
  ]);
  assert.deepEqual(shapes, [[14, 0, 4], [1000, 12, 12], [1000, 7, 13], [277, 0, 9]]);
});

Deno.test("toCsv leaves signed numbers alone, and nothing else that starts with a sign", () => {
  const lines = (x: string[]) => Table.from({ x }).toCsv().trim().split("\r\n").slice(1);
  const numbers = ["-1e-05", "-.5", "-21.50 €", "+3%"];
  assert.deepEqual(lines(numbers), numbers);
  assert.deepEqual(lines(["-1+2", "-1e5+A1"]), [`"'-1+2"`, `"'-1e5+A1"`]);
});
