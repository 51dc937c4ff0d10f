import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BayesBoostError, naiveBayes } from "bayesboost";
import { assertClose, assertFails, assertRejects, labelled, readText } from "../helpers.ts";
import { mutationsOf } from "../mutations.ts";

const ARFF = String.raw`% a comment
@RELATION 'the test'
@attribute 'my size' REAL % another
@attribute note string
@attribute "y" { 'a b', 1, unused}
@data
1.5, 'it\'s, 50%\nmore', 'a b'
?,"x",1

{1 sparse}
{0 -2, 1 ?, 2 1}
`;
const readArff = (text: string) => readText(text, {}, "data.arff");

Deno.test("ARFF: quoting, comments, missing values, sparse rows and declared categories", async () => {
  const expected = [
    { "my size": 1.5, note: "it's, 50%\nmore", y: "a b" },
    { "my size": null, note: "x", y: "1" },
    { "my size": 0, note: "sparse", y: "a b" },
    { "my size": -2, note: null, y: "1" },
  ];
  assert.deepEqual((await readArff(ARFF)).rows(), expected);
  assert.deepEqual((await readText(ARFF, {}, "no extension")).rows(), expected);
});

Deno.test("ARFF: a declared class with no rows changes nothing", async () => {
  const fit = async (text: string) =>
    JSON.stringify(naiveBayes().fit(labelled(await readArff(text))));
  assert.equal(await fit(ARFF), await fit(ARFF.replace(", unused", "")));
});

Deno.test("ARFF: faults name their line", async () => {
  const cases: [string, string, RegExp][] = [
    ["1.5,", "tall,", /"my size", line 7 holds "tall"/],
    ['"x",1', '"x",2', /line 8 holds "2", which is not among its declared values/],
    ['"x",1', '"x"', /Line 8 has 2 values for 3 attributes/],
    ['"x",1', '"x,1', /Line 8 has an unclosed quote/],
    ['"x",1', '"x",1,{3}', /Line 8 has a row weight/],
    ["{1 sparse}", "{9 sparse}", /Line 10 has the entry "9"/],
    ["note string", "note relational", /Line 4 gives "note" the type "relational"/],
  ];
  for (const [from, to, pattern] of cases) {
    await assertRejects(readArff(ARFF.replace(from, to)), pattern);
  }
});

const ROWS = [{ a: 1, b: "x", c: null }, { a: null, b: "y", c: true }];
const JSON_LINES = '{"a":1,"b":"x"}\n\n{"c":true,"b":"y"}\n';

Deno.test("JSON rows, JSON columns and JSON Lines give the same table", async () => {
  const columns = '{"a":[1,"NA"],"b":["x","y"],"c":[null,true]}';
  for (const text of [JSON.stringify(ROWS, null, 2), columns, JSON_LINES]) {
    assert.deepEqual((await readText(text, {}, "data.json")).rows(), ROWS);
  }
  assert.deepEqual((await readText(JSON.stringify(ROWS, null, 2), {}, "a.jsonl")).rows(), ROWS);
  await assertRejects(readText('{"a":1}\n{"a":', {}, "data.jsonl"), /Line 2 is not valid JSON/);
  await assertRejects(readText("[1]", {}, "data.json"), /Row 1 is 1, but rows must be objects/);
  await assertRejects(
    readText('{"data":[{"a":1}]}', {}, "data.json"),
    /must hold an array of rows/,
  );
});

Deno.test("JSON numbers in quotes are numbers", async () => {
  const table = await readText('{"size":["1.5","NA"],"code":["1","2"]}', {}, "data.json");
  assert.deepEqual(table.rows(), [{ size: 1.5, code: 1 }, { size: null, code: 2 }]);
});

Deno.test("a JSON Lines column may first appear far down", async () => {
  const table = await readText(`${'{"a":1}\n'.repeat(20_000)}{"a":2,"late":"x"}`, {}, "data.jsonl");
  assert.deepEqual(table.rows().slice(-2), [{ a: 1, late: null }, { a: 2, late: "x" }]);
});

const SAMPLES = {
  arff: ARFF,
  jsonl: JSON_LINES,
  json: JSON.stringify(ROWS),
  csv: 'T\na;b\n1,5;"x"\n2;y\n',
};
for (const [format, text] of Object.entries(SAMPLES)) {
  Deno.test(`mutated ${format} is read, or refused with our own error`, () =>
    fc.assert(
      fc.asyncProperty(mutationsOf(text), async (mutated) => {
        const outcome = await readText(mutated, {}, `data.${format}`).catch((error) => error);
        assert.ok(outcome instanceof BayesBoostError || outcome.rowCount > 0, String(outcome));
      }),
      { seed: 1, numRuns: 600 },
    ));
}

Deno.test("ARFF: a quoted ? or an empty text is a value", async () => {
  const header = "@relation r\n@attribute x {'?',zinc,''}\n@attribute y {A,B}\n@data\n";
  const table = await readArff(`${header}'?',A\nzinc,B\n'',B\n?,B\n`);
  assert.deepEqual(table.column("x"), ["?", "zinc", "", null]);
  const model = naiveBayes().fit(labelled(table));
  assert.deepEqual(model.counts("x").column("x"), ["", "?", "zinc"]);
  // A has 1/4 × 2/4, and B has 3/4 × 1/5.
  assertClose(model.classify({ x: "?" }).probability, 6 / 11);
});

Deno.test("ARFF: dates are read by their pattern", async () => {
  const table = await readArff(
    "@relation r\n@attribute a date\n@attribute b date 'MM/dd/yyyy HH:mm'\n" +
      "@attribute c date yyyyMMdd\n@data\n2026-03-04T09:30:00,'03/04/2026 09:30',20260304\n",
  );
  const times = table.columns.map((name) => table.column(name)[0]);
  const morning = Date.UTC(2026, 2, 4, 9, 30);
  assert.deepEqual(times, [morning, morning, Date.UTC(2026, 2, 4)]);
});

Deno.test("pandas' default JSON is read, and its other layouts get a remedy", async () => {
  const read = (text: string) => readText(text, {}, "data.json");
  const table = await read('{"a":{"0":1,"1":null},"b":{"0":"x","1":"y"},"c":{"0":null,"1":true}}');
  assert.deepEqual(table.rows(), ROWS);
  const others = ['{"0":{"a":1},"1":{"a":2}}', '{"columns":["a"],"index":[0],"data":[[1]]}'];
  for (const text of others) await assertRejects(read(text), /orient="records"/);
});

Deno.test("rows that each bring their own key are refused", async () => {
  const rows = Array.from({ length: 8000 }, (_, row) => ({ [`key${row}`]: 1, y: "A" }));
  const lines = rows.map((row) => JSON.stringify(row)).join("\n");
  await assertRejects(readText(lines, {}, "data.jsonl"), /The rows share few keys/);
  assertFails(() => labelled(rows), /The rows share few keys/);
});
