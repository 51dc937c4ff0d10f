import assert from "node:assert/strict";
import { crossValidate, dataset, naiveBayes, readTable } from "bayesboost";
import * as own from "../../notebooks/scripts/own_data/mod.ts";
import { assertFails } from "../helpers.ts";

const visits = Array.from({ length: 100 }, (_, row) => ({
  person: `p${row % 20}`,
  time: row === 50 ? null : (row * 37 % 100) / 2,
  label: row % 3 ? "no" : "yes",
}));

Deno.test("a held-out group is on one side only", () => {
  const { train, test } = own.holdOut(dataset(visits, { target: "label", group: "person" }), false);
  const tested = new Set<unknown>(test.table.column("person"));
  assert.deepEqual([train.rowCount, test.rowCount, tested.size], [80, 20, 4]);
  assert.ok(train.table.rows().every(({ person }) => !tested.has(person)));
});

Deno.test("in the order of a column, the latest rows are held out and the rest are sorted", () => {
  const { train, test } = own.holdOut(dataset(visits, { target: "label" }), "time");
  const times = [...train.table.rows(), ...test.table.rows()].map(({ time }) => time);
  assert.deepEqual(times, visits.map(({ time }) => time).sort((a, b) => (a ?? -1) - (b ?? -1)));
  assert.equal(test.rowCount, 20);
});

Deno.test("a class of one row is trained on, wherever it is", () => {
  for (const place of [0, 1, 2, 3, 4]) {
    const rows = visits.slice(0, 5).map(({ time }, row) => ({ time, label: row === place }));
    assert.equal(own.holdOut(dataset(rows, { target: "label" }), false).train.classes.length, 2);
  }
});

Deno.test("rows that cannot be split are refused with the reason", () => {
  const sorted = visits.map((visit, row) => ({ ...visit, label: row < 90 ? "no" : "yes" }));
  assertFails(() => own.holdOut(dataset(sorted, { target: "label" }), true), /sorted by class/);
  const grouped = dataset(visits, { target: "label", group: "person" });
  assertFails(() => own.holdOut(grouped, true), /not both/);
  assertFails(() => own.holdOut(grouped.subset([0, 1, 2]), false), /3 groups.*at least 4/);
});

Deno.test("no weekday comes of an ignored date, and dateOrder settles a doubtful one", async () => {
  const table = await readTable(new Blob(["opened,closed,y\n02/03/2025,2025-05-01,a\n"]));
  const options = { target: "y", ignore: ["closed"], dateOrder: "mdy" } as const;
  assert.deepEqual(own.datesIn(table, options), ["opened"]);
  assert.deepEqual(own.valuesOf(table, "opened", table, options), [Date.UTC(2025, 1, 3)]);
});

Deno.test("where every threshold is perfect, the best is a half", async () => {
  const rows = visits.map(({ label }, row) => ({ label, x: row / 200 + (label === "no" ? 0 : 9) }));
  const result = await crossValidate(naiveBayes(), dataset(rows, { target: "label" }));
  assert.equal(own.bestThreshold(result, "yes"), 0.5);
  assert.equal(
    own.flagReport(result, "yes", 0)[1],
    'Flagged: 100 of 100 rows. Found: 34 of the 34 with the label "yes". False alarms: 66.',
  );
});

Deno.test("a class of two rows is both trained and tested on", () => {
  const rows = visits.map(({ time }, row) => ({ time, label: row < 2 ? "yes" : "no" }));
  const { train, test } = own.holdOut(dataset(rows, { target: "label" }), false);
  assert.deepEqual([train.classes, test.classes], [["no", "yes"], ["no", "yes"]]);
});

Deno.test("in time order, the positive class is one that the folds have tested", async () => {
  const rows = visits.map((visit, row) => ({ ...visit, label: row < 6 ? "gone" : visit.label }));
  const data = dataset(rows, { target: "label", ignore: ["person"] });
  const result = await crossValidate(naiveBayes(), data, own.foldsFor(data, true));
  assert.equal(own.rareClass(result), "yes");
});
