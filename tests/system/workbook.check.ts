import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { readChunks, readTable } from "bayesboost";
import { assertRejects, readText } from "../helpers.ts";

// LibreOffice wrote the workbook, and then exported its first sheet as the CSV file.
const bytes = Deno.readFileSync(new URL("../fixtures/orders.xlsx", import.meta.url));
const csv = Deno.readTextFileSync(new URL("../fixtures/orders.csv", import.meta.url));
const workbook = new Blob([bytes.slice()]);

Deno.test("a workbook with a title, dates and formulas gives the same table as its CSV", async () => {
  const [table, exported] = [await readTable(workbook), await readText(csv)];
  assert.deepEqual(table.rows(), exported.rows());
  assert.deepEqual(table.summary().rows(), exported.summary().rows());
  assert.deepEqual([...table.column("total")], [0.3, 39.98, 1200.5, 0]);
  assert.equal(table.column("shipped")[1], Date.UTC(2026, 1, 16, 17, 5, 10));
  assert.equal(table.column("code")[0], "00017");
  const chunks = await Array.fromAsync(readChunks(workbook, { rows: 3 }));
  assert.deepEqual(chunks.flatMap((chunk) => chunk.rows()), table.rows());
});

Deno.test("a sheet is chosen by name, and a formula's error is a missing value", async () => {
  const table = await readTable(workbook, { sheet: "Rates" });
  assert.deepEqual(table.rows(), [{ zone: "near", rate: 4.5 }, { zone: "far", rate: null }]);
  await assertRejects(readTable(workbook, { sheet: "rate" }), /Did you mean "Rates"/);
  await assertRejects(readText(csv, { sheet: "Rates" }), /sheet is for workbooks/);
});

Deno.test("a workbook that is damaged, or would unpack to too much, is refused", async () => {
  await assertRejects(readText(bytes.slice(0, 3000)), /not an Excel workbook that can be read/);
  const files = unzipSync(bytes);
  const path = "xl/worksheets/sheet1.xml";
  const far = strFromU8(files[path]).replace('r="7"', 'r="999999"').replace('r="I7"', 'r="XFD7"');
  await assertRejects(readText(zipSync({ ...files, [path]: strToU8(far) }).slice()), /cells, past/);

  const swollen = zipSync({ [path]: randomBytes(300_000) }).slice();
  const entry = Buffer.from(swollen).lastIndexOf(path) - 46;
  new DataView(swollen.buffer).setUint32(entry + 24, 260e6, true); // its size when unpacked
  await assertRejects(readText(swollen), /bytes, past the limit/);
});
