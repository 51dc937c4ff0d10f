import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Table } from "bayesboost";
import { quietly, withNotices } from "../data/notices.ts";
import { assertRejects, labelled, readText } from "../helpers.ts";

const cellsOf = async (text: string, options = {}, name = "data.txt") =>
  (await quietly(() => readText(text, options, name))).rows().map(Object.values);

Deno.test("a TSV file's stray quotes are text, and pandas' quotes enclose", async () => {
  for (const last of ['"Free" entry', 'a pipe of 5"', '"open']) {
    const raw = `y\tt\nham\t"Keep calm\nspam\tWin\nham\t${last}\n`;
    assert.deepEqual(await cellsOf(raw), [["ham", '"Keep calm'], ["spam", "Win"], ["ham", last]]);
  }
  const quoted = 'y\tt\nham\t"say ""hi"""\nspam\t"a\tb"\nham\t"two\nlines"\n';
  assert.deepEqual(await cellsOf(quoted), [["ham", 'say "hi"'], ["spam", "a\tb"], [
    "ham",
    "two\nlines",
  ]]);
});

Deno.test("the option quotes settles doubt", async () => {
  const doubtful = 'y\tt\nham\t"one\ntwo\tthree"\nspam\t"Win"\n';
  assert.deepEqual(await cellsOf(doubtful, { quotes: true }), [["ham", "one\ntwo\tthree"], [
    "spam",
    "Win",
  ]]);
  assert.deepEqual(await cellsOf(doubtful, { quotes: false }), [
    ["ham", '"one'],
    ["two", 'three"'],
    ["spam", '"Win"'],
  ]);
  await assertRejects(readText('y,t\nham,"Keep calm\n'), /pass quotes: false/);
  assert.deepEqual(await cellsOf('y,t\nham,"Keep calm\n', { quotes: false }), [[
    "ham",
    '"Keep calm',
  ]]);
});

Deno.test("a long TSV file reads the same wherever its pieces end", async () => {
  const texts = ['"Keep calm', "Win", '"Free" entry', 'say "hi"', "two\nlines"];
  const rows = Array.from({ length: 40_000 }, (_, n) => [n, texts[n * n % 11 % 5]]);
  const lines = rows.map(([n, text]) => `${n}\t${text === texts[4] ? `"${text}"` : text}\n`);
  assert.deepEqual(await cellsOf(`n\tt\n${lines.join("")}`), rows);
});

Deno.test("a file of one column keeps its commas, spaces and quoted blanks", async () => {
  const text = "body\nhello, there\nwin, now\n";
  assert.deepEqual(await cellsOf(text, { format: "tsv" }), [["hello, there"], ["win, now"]]);
  assert.deepEqual(await cellsOf(text, {}, "data.tsv"), [["hello, there"], ["win, now"]]);
  assert.deepEqual(await cellsOf('body\nhello\n""\n\nwin money\n'), [["hello"], [null], [
    "win money",
  ]]);
  assert.deepEqual(await cellsOf("call 5 now\nwin 10 x\n", { header: ["t"] }), [["call 5 now"], [
    "win 10 x",
  ]]);
  await assertRejects(readText("net weight\n3.5 kg\n4 kg\n"), /separated by spaces/);
  assert.deepEqual(await cellsOf("weight\n3.5 kg\n4 kg\n"), [["3.5 kg"], ["4 kg"]]);
});

Deno.test("columns may be aligned with spaces", async () => {
  const text = "OAK_A   0.41  0.20  in\n ELM_BB  0.07  0.44  out \n";
  const rows = [["OAK_A", 0.41, 0.2, "in"], ["ELM_BB", 0.07, 0.44, "out"]];
  for (const options of [{}, { header: false }, { header: false, delimiter: " " }]) {
    assert.deepEqual(await cellsOf(text, options), rows);
  }
  assert.deepEqual(await cellsOf(`tree a b y\n${text}`), rows);
  assert.deepEqual(await cellsOf('a  b\n1  "x  y"\n2  z\n'), [[1, "x  y"], [2, "z"]]);
  assert.deepEqual(await cellsOf("a b c\n1  3\n4 5 6\n", { delimiter: " " }), [[1, null, 3], [
    4,
    5,
    6,
  ]]);
});

Deno.test("R's bare NA is missing where text is quoted, and a quoted NA is text", async () => {
  for (const header of ["age,y", '"age","y"']) {
    const table = await readText(`${header}\n17,"F"\n18,NA\n16,"M"\n19,"NA"\n`);
    const data = await quietly(() => labelled(table));
    assert.deepEqual([data.classes, data.unlabelledRows], [["F", "M", "NA"], 1]);
  }
  assert.deepEqual(await cellsOf('n,at\n1,"Korea, South"\n2,NA\n'), [[1, "Korea, South"], [
    2,
    "NA",
  ]]);
  assert.deepEqual(await cellsOf('n,at\n1,"是"\n2,NA\n'), [[1, "是"], [2, null]]);
  assert.deepEqual(await cellsOf('"n","at"\n1,EU\n2,NA\n'), [[1, "EU"], [2, "NA"]]);
});

Deno.test("any words survive a trip through CSV, and none starts a formula", () => {
  const marks = fc.constantFrom("+", "-", "=", "@", "'", '"', ",", ";", "a", "\n", "\t", " ", "é");
  const word = fc.string({ unit: marks, maxLength: 4 }).map((text) => text.trim() || null);
  return fc.assert(
    fc.asyncProperty(fc.array(word), fc.boolean(), async (words, isAlone) => {
      const y = ["+", "-", ...words];
      const table = Table.from(isAlone ? { "-y": y } : { n: y.map((_, row) => row), "-y": y });
      const csv = table.toCsv();
      assert.deepEqual((await readText(csv, { header: true })).rows(), table.rows());
      for (const [cell] of csv.matchAll(/"(?:[^"]|"")*"|[^,\r\n\ufeff]+/g)) {
        assert.doesNotMatch(cell, /^"?[=+\-@]/);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("new rows need no target, whatever the options", async () => {
  const options = { header: ["a", "b", "y"], categorical: ["a", "y"] };
  const { result, notices } = await withNotices(() => readText("01,2\n", options));
  assert.deepEqual(result.rows(), [{ a: "01", b: 2 }]);
  assert.deepEqual(notices, ['The rows are one value short, so "y" is left out.']);
  const slip = await withNotices(() => readText("code\n1\n", { categorical: ["cod"] }));
  assert.match(slip.notices[0], /no column "cod". Did you mean "code"/);
});

Deno.test("R's write.table is read, with its row labels", async () => {
  const text = '"mpg" "cyl"\n"Mazda RX4" 21 6\n"Valiant" 18.1 6\n"Fiat 128" 32.4 4\n';
  for (const own of [text, text.replace(/("|\d) /g, "$1\t")]) {
    const table = await readText(own, {}, "cars.txt");
    assert.deepEqual(table.rows()[0], { column1: "Mazda RX4", mpg: 21, cyl: 6 });
  }
});
