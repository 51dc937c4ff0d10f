import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BayesBoostError, logitBoost, naiveBayes, readChunks, readTable } from "bayesboost";
import type { NaiveBayesModel } from "bayesboost";
import { times } from "../../lib/math/arrays.ts";
import { quietly, withNotices } from "../data/notices.ts";
import { type Columns, FORMATS, SOURCES } from "../data/sources.ts";
import { allProbabilities, assertClose, labelled } from "../helpers.ts";

/** The loop in the reference. */
async function inChunks(file: File, rows?: number, options = {}) {
  let model: NaiveBayesModel | undefined;
  for await (const table of readChunks(file, { rows })) {
    const piece = labelled(table, options);
    model = model ? model.update(piece) : naiveBayes().start(piece);
  }
  return model!;
}

const outcomeOf = (work: () => Promise<NaiveBayesModel>) =>
  quietly(work).catch((error) => {
    assert.ok(error instanceof BayesBoostError, error);
    return error.message;
  });

async function assertLikeWhole(file: File, rows?: number, options = {}) {
  const whole = await outcomeOf(async () =>
    naiveBayes().fit(labelled(await readTable(file), options))
  );
  const chunked = await outcomeOf(() => inChunks(file, rows, options));
  if (typeof whole === "string" || typeof chunked === "string") {
    assert.equal(chunked, whole);
    return whole;
  }
  const schemaOf = (model: NaiveBayesModel) => ({ ...model.toJSON(), model: 0 });
  const [first, second] = [chunked, whole].map((model) =>
    JSON.stringify(schemaOf(model), (key, value) => key === "categories" ? value.toSorted() : value)
  );
  assert.equal(first, second);
  const table = await readTable(file);
  const [got, expected] = await quietly(() =>
    [chunked, whole].map((m) => allProbabilities(m, table))
  );
  assertClose(got, expected, 1e-6);
  return whole;
}

const label = (row: number) => row * 7 % 5 < 2 ? "no" : "yes";
const LATE: [string, number, (row: number) => string, object?, RegExp?][] = [
  ["numbers after 4,000 NA", 4100, (row) => `${row < 4000 ? "NA" : row % 9 / 2},${label(row)}`],
  ["leading zeros", 4100, (row) => `${row < 4050 ? 10_001 + row % 7 : "02134"},${label(row)}`],
  [
    "a word after 1.0 and 2.50",
    4100,
    (row) => `${row < 4050 ? ["1.0", "2.50", "NA"][row % 3] : "big"},${label(row)}`,
  ],
  ["one unlabelled row", 4001, (row) => `${row % 9},${row < 4000 ? label(row) : ""}`],
  ["labels after 4,000 rows", 4100, (row) => `${row % 9},${row < 4000 ? "" : label(row)}`],
  ["one NA among numbers", 4001, (row) => `${row < 4000 ? row % 9 : "NA"},${label(row)}`],
  ["one NA among words", 4001, (row) => `${row < 4000 ? label(row + 1) : "NA"},${label(row)}`],
  ["one NA for a numbered class", 4001, (row) => `${row % 9},${row < 4000 ? row % 2 : "NA"}`],
  ["a few Yes", 4020, (row) => `${row % 9},${row < 4000 ? label(row) : "Yes"}`],
  ["many Yes", 8000, (row) => `${row % 9},${row < 4000 ? label(row) : "Yes"}`, {}, /letter case/],
  ["many Yes, to be kept", 8000, (row) => `${row % 9},${row < 4000 ? label(row) : "Yes"}`, {
    categorical: ["y"],
  }],
  ["26 numbered classes", 4020, (row) => `${row % 9},${row % 26}`],
  [
    "a day past the twelfth",
    4001,
    (row) => `${row < 4000 ? 1 + row % 9 : 31}/01/2026,${label(row)}`,
  ],
  [
    "a stray word",
    4100,
    (row) => `${row === 4050 ? "oops" : row / 8},${label(row)}`,
    {},
    /line 4052/,
  ],
  [
    "a huge number",
    4100,
    (row) => `${row === 4050 ? "1e+200" : row / 8},${label(row)}`,
    {},
    /line 4052/,
  ],
  ["a row of totals", 4001, (row) => row < 4000 ? `2,${label(row)}` : "8000,Total", {}, /adds up/],
];
for (const [what, count, line, options, error] of LATE) {
  Deno.test(`chunks give the whole file's outcome with, late in it, ${what}`, async () => {
    const file = new File([["x,y", ...times(count, line)].join("\n")], "data.csv");
    const outcome = await assertLikeWhole(file, undefined, options);
    if (error) assert.match(outcome as string, error);
    else assert.notEqual(typeof outcome, "string", String(outcome));
  });
}

Deno.test("a file's decisions are told once, past the most values that a census keeps", async () => {
  const line = (row: number) =>
    `${row},c${row},${row * 7919 % 5000},${row % 9}%,${row % 99 ? label(row) : ""}`;
  const file = new File([["n,code,size,share,y", ...times(20_001, line)].join("\n")], "data.csv");
  const { result, notices } = await withNotices(() => inChunks(file));
  assert.deepEqual(result.features, ["size", "share"]);
  assert.deepEqual(notices.map((notice) => notice.split('"')[1]), ["n", "code", "share", "y"]);
});

/** Each makes a cell from its row and a random whole number. */
const CELLS: ((row: number, n: number) => unknown)[] = [
  (_, n) => n % 7,
  (_, n) => n % 2,
  (_, n) => n / 8 - 20,
  (_, n) => n % 11 ? (n / 10).toFixed(2) : "NA",
  (_, n) => n % 5 ? n : null,
  (row) => 1001 + row,
  (row, n) => `${n}-K${row}`,
  (_, n) => ["02134", "10001", "94110"][n % 3],
  (_, n) => [2, 3, "5more", null][n % 4],
  (_, n) => n % 2 === 0,
  (_, n) => n % 29 ? ["CA", "NY", "NA"][n % 3] : "Ca",
  (_, n) => `$${(n * 12.5).toLocaleString("en")}`,
  (_, n) => `${n % 40} kg`,
  (_, n) => `${1 + n % 28}/0${1 + n % 9}/2026`,
  (_, n) => new Date(Date.UTC(2026, 0, n)).toJSON(),
  (row, n) => `call me about order ${"abcde"[n % 5]}, please ${row}`,
  (_, n) => n % 37 ? n / 4 : "oops",
  () => null,
];

const tables = fc.record({
  makers: fc.array(fc.constantFrom(...CELLS), { minLength: 1, maxLength: 4 }),
  draws: fc.array(fc.noBias(fc.nat(999)), { minLength: 4, maxLength: 60, size: "max" }),
}).map(({ makers, draws }): Columns => ({
  y: draws.map((n, row) => row < 2 || n % 13 ? "AB"[row < 2 ? row : n % 3 % 2] : null),
  size: draws.map((n) => n % 17 + 0.5),
  ...Object.fromEntries(
    makers.map((make, at) => [`x${at}`, draws.map((n, row) => make(row, n * (7 + 6 * at) % 997))]),
  ),
}));

Deno.test("the same table through every source, format and chunk size gives the same model", () =>
  fc.assert(
    fc.asyncProperty(tables, fc.integer({ min: 1, max: 70 }), async (columns, rows) => {
      const outcomes = await quietly(() =>
        Promise.all(
          Object.values(SOURCES).map(async (make) => {
            const source = await make(columns);
            try {
              const data = labelled(source);
              const learners = [naiveBayes(), logitBoost({ rounds: 3 })]
                .slice(0, data.summary().column("kind").includes("text" as never) ? 1 : 2);
              return learners.map((learner) => allProbabilities(learner.fit(data), source));
            } catch (error) {
              assert.ok(error instanceof BayesBoostError, error as Error);
              return error.message.replace(/(line|row) \d+/g, "");
            }
          }),
        )
      );
      for (const outcome of outcomes) assert.deepEqual(outcome, outcomes[0]);
      for (const [extension, write] of Object.entries(FORMATS)) {
        await assertLikeWhole(new File([write(columns)], `data.${extension}`), rows);
      }
    }),
    { seed: 1, numRuns: 60 },
  ));
