import assert from "node:assert/strict";
import * as fc from "fast-check";
import { naiveBayes, readChunks } from "bayesboost";
import { parseNumeral } from "../../lib/data/numerals.ts";
import { allProbabilities, assertRejects, labelled, readText } from "../helpers.ts";

const CLEAN = "城市,size,y\nZürich,1.5,A\n北京,2.25,B\nNA,,A\n";
const ROWS = [
  { 城市: "Zürich", size: 1.5, y: "A" },
  { 城市: "北京", size: 2.25, y: "B" },
  { 城市: "NA", size: null, y: "A" },
];
const lines = (count: number, line: (row: number) => string) =>
  Array.from({ length: count }, (_, row) => `${line(row)}\n`).join("");

const VARIANTS = {
  "as it is": CLEAN,
  "semicolons and decimal commas": CLEAN.replaceAll(",", ";").replaceAll(".", ","),
  "quoted decimal commas": CLEAN.replace(/(\d)\.(\d+)/g, '"$1,$2"'),
  "tabs": CLEAN.replaceAll(",", "\t"),
  "a byte-order mark": `\ufeff${CLEAN}`,
  "mixed line ends": CLEAN.replace("\n", "\r").replace("\n", "\r\n").trimEnd(),
  "spaces around values": CLEAN.replaceAll(",", " , "),
  "spaces around quotes": CLEAN.replace("Zürich,1.5,A", ' "Zürich" , 1.5, "A"'),
  "blank rows": `\n${CLEAN.replaceAll("\n", "\n\n,,\n")}`,
  "trailing empty columns": CLEAN.replaceAll("\n", ",,\n"),
  "empty cells after the header": CLEAN.replace("\n", ",,\n"),
  "a title": `Cities of the world\n\n${CLEAN}`,
  "a padded title": `Cities,,\n,,\n${CLEAN}`,
  "a title with a comma": `Cities, 2020\n\n${CLEAN}`,
  "Excel's sep line": `sep=;\n${CLEAN.replaceAll(",", ";")}`,
  "a repeated header": CLEAN.replace("NA,", "城市,size,y\nNA,"),
  ...Object.fromEntries(
    ["?", "NA", "N/A", "NaN", "null", "#DIV/0!"].map((m) => [m, CLEAN.replace(",,", `,${m},`)]),
  ),
};
for (const [name, text] of Object.entries(VARIANTS)) {
  Deno.test(`CSV gives the clean result: ${name}`, async () => {
    assert.deepEqual((await readText(text)).rows(), ROWS);
  });
}

const FAULTS: [string | Uint8Array<ArrayBuffer>, RegExp][] = [
  ["a,b\n1,x\n\n2,y,z\n3,x\n", /Line 4 has 3 values, but there are 2 columns/],
  ['a,b,c\n1,"two\nlines",x\n2,y\n3,x,x\n', /Line 4 has 2 values/],
  ['a,b\n1,x\n2,"y\n3,z\n', /Line 3 has an unclosed quote/],
  ['a,b\n1,"x\n2,"y"\n', /Line 2 has an unclosed quote/],
  ["a,b,a\n1,2,3\n", /line 1 has a duplicate name: columns 1 and 3/],
  ["5.1,3.5,setosa\n4.9,3.0,setosa\n", /Line 1 looks like data/],
  ["low,2,unacc\nlow,5more,unacc\nhigh,2,acc\n", /Line 1 looks like data/],
  ["a b\nu v\nw x\n", /separated by spaces/],
  [Uint8Array.of(97, 10, 120, 10, 233, 10), /Line 3 has bytes that are not UTF-8/],
  [Uint8Array.of(0x50, 0x4b, 3, 4, 0), /Excel workbook/],
  ["", /It is empty/],
  [" \n\n", /It is empty/],
  ["a,b\n", /no rows/],
  ["a,b\nx,1\ny,2\nTotal,3\n", /line 4 starts a row that adds up/],
];
for (const [text, pattern] of FAULTS) {
  Deno.test(`CSV is refused: ${pattern.source}`, () => assertRejects(readText(text), pattern));
}

Deno.test("options cover the delimiter, markers, encoding, header and titles", async () => {
  const read = async (...args: Parameters<typeof readText>) => (await readText(...args)).rows();
  assert.deepEqual(await read("1 x\n", { delimiter: " ", header: false }), [{
    column1: 1,
    column2: "x",
  }]);
  assert.deepEqual(await read("-9,1\n", { header: ["a", "b"], missing: ["-9"] }), [{
    a: null,
    b: 1,
  }]);
  assert.deepEqual(await read(Uint8Array.of(97, 10, 233), { encoding: "windows-1252" }), [{
    a: "é",
  }]);
  assert.deepEqual(await read('by,"me\na,b\n1,2\n', { skip: 1 }), [{ a: 1, b: 2 }]);
  assert.deepEqual(await read("1,2\n3,4\n", { header: true }), [{ 1: 3, 2: 4 }]);
  assert.deepEqual(await read('a\n"1,234"\n', { decimal: "." }), [{ a: 1234 }]);
  assert.deepEqual(await read("a\nx\nX\n1.0\n", { categorical: ["a"] }), [{ a: "x" }, { a: "X" }, {
    a: "1.0",
  }]);
  await assertRejects(readText(CLEAN, { delimeter: ";" }), /Did you mean "delimiter"/);
  await assertRejects(readText(CLEAN, { encoding: "klingon" }), /encoding must be/);
});

Deno.test("other columns settle whether a mark separates thousands", async () => {
  assert.deepEqual((await readText("a;b\n1.234;0,5\n")).rows(), [{ a: 1234, b: 0.5 }]);
  assert.deepEqual((await readText('a,b\n"1,234",0.5\n')).rows(), [{ a: 1234, b: 0.5 }]);
});

Deno.test("codes stay text, and a column is typed by all its values", async () => {
  const short = await readText(
    "doors,zip,id\n2,02134,12345678901234567890\n3,10001,1\n5more,94110,2\n",
  );
  assert.deepEqual(short.rows()[0], { doors: "2", zip: "02134", id: "12345678901234567890" });
  const long = await readText(
    `zip,n\n${lines(20_000, (r) => `${`${29_998 - r}`.padStart(5, "0")},1`)}`,
  );
  assert.deepEqual([0, 19_999].map((row) => long.column("zip")[row]), ["29998", "09999"]);
});

Deno.test("quotes, characters and line ends may straddle the pieces of a long file", async () => {
  const text = `text,n\r\n${lines(20_000, (row) => `"中\r\n文 ""${row % 7}""",${row}\r`)}`;
  const expected = Array.from({ length: 20_000 }, (_, n) => ({ text: `中\n文 "${n % 7}"`, n }));
  assert.deepEqual((await readText(text)).rows(), expected);
  const chunks = await Array.fromAsync(readChunks(new Blob([text]), { rows: 7000 }));
  assert.deepEqual(chunks.map(({ rowCount }) => rowCount), [7000, 7000, 6000]);
  assert.deepEqual(chunks.flatMap((chunk) => chunk.rows()), expected);
});

Deno.test("a category is recognised however its file happens to be typed", async () => {
  const train = await readText(
    "size,ok,y\n1.0,TRUE,A\n1.0,TRUE,A\nNA,FALSE,B\nbig,FALSE,B\n2.50,TRUE,B\n",
  );
  const model = naiveBayes().fit(labelled(train));
  const expected = allProbabilities(model, {
    size: ["1.0", "NA", "2.50"],
    ok: ["TRUE", "TRUE", "FALSE"],
  });
  const second = await readText("size,ok\n1.0,TRUE\nNA,TRUE\n2.50,FALSE\n");
  assert.ok(second.column("size") instanceof Float64Array);
  assert.deepEqual(allProbabilities(model, second), expected);
  assert.deepEqual(
    allProbabilities(model, { size: [1, "NA", 2.5], ok: [true, true, false] }),
    expected,
  );
  assert.notDeepEqual(
    allProbabilities(model, { size: [1, null, 2.5], ok: [true, true, false] }),
    expected,
  );
});

Deno.test("numerals are read exactly as Number reads them", async () => {
  const digits = fc.tuple(fc.integer(), fc.nat(), fc.nat(5));
  await fc.assert(
    fc.property(digits, ([whole, fraction, zeros]) => {
      const text = `${whole}.${"0".repeat(zeros)}${fraction}`;
      assert.equal(parseNumeral(text), Number(text));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
