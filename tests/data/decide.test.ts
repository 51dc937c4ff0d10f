import assert from "node:assert/strict";
import { dataset, loadModel, naiveBayes, splits, stump, Table } from "bayesboost";
import { iris } from "bayesboost/datasets";
import { asCategories } from "../../lib/data/dictionary.ts";
import { columnsOf } from "../../lib/data/table.ts";
import { times } from "../../lib/math/arrays.ts";
import { allProbabilities, assertClose, assertFails, assertRejects } from "../helpers.ts";
import { labelled, LEARNERS, readText, testEach } from "../helpers.ts";
import { quietly, withNotices } from "./notices.ts";
import { SOURCES } from "./sources.ts";

/** The given column, beside an ordinary feature and a target. */
const beside = (cells: unknown[], name = "x") => ({
  [name]: cells,
  other: cells.map((_, row) => ["u", "v", "w"][row % 3]),
  y: cells.map((_, row) => row < cells.length / 2 ? "A" : "B"),
});
const repeat = (cells: unknown[], count: number) =>
  times(count, (row) => cells[row % cells.length]);
const day = (row: number) => new Date(Date.UTC(2026, 0, 1 + row));
const european = (date: Date, mark: string) =>
  date.toJSON().slice(0, 10).split("-").reverse().join(mark);
const WORDS = "please call me back about the late parcel today or send a refund".split(" ");

const KINDS: [what: string, cells: unknown[], kind: string, name?: string][] = [
  ["numerals", times(60, (row) => `${18 + row * 7 % 23}`), "number"],
  ["row numbers", times(150, (row) => row), "identifier"],
  ["shuffled row numbers with gaps", times(200, (row) => 1001 + row * 37 % 251), "identifier"],
  ["scattered numbers called an id", times(40, (row) => 7919 * row), "identifier", "CustomerID"],
  ["pandas' index, read twice", times(12, (row) => 9 * row), "identifier", "Unnamed: 0"],
  ["a short table's index", [0, 1, 2, 3], "identifier", "Unnamed: 0"],
  ["amounts that all differ", times(800, (row) => 1000 + 37 * row), "number"],
  ["amounts whose name ends in id", times(80, (row) => 1000 + 37 * row), "number", "paid"],
  ["measurements that all differ", times(800, (row) => row + 0.5), "number"],
  ["a few ages that all differ", times(24, (row) => 20 + row * 17 % 43), "number"],
  ["a small table numbered 1 to 6", [1, 2, 3, 4, 5, 6], "number", "id"],
  ["a code that repeats", repeat([101, 205, 309], 60), "number", "store_id"],
  ["customer codes", times(100, (row) => `${7590 + row}-VHVEG`), "identifier"],
  ["codes with leading zeros", times(100, (row) => `${row}`.padStart(5, "0")), "identifier"],
  ["names", times(50, (row) => `Smith, Mrs. Ann ${WORDS[row % 13]}${row}`), "identifier", "Name"],
  ["free text", times(60, (row) => `${WORDS.slice(row % 7).join(" ")} ${row}`), "text"],
  ["Chinese text", times(60, (row) => `请尽快给我回电话谢谢${row}`), "text"],
  [
    "a few long categories",
    repeat(["paid back duly till now", "no credits at all"], 60),
    "2 categories",
  ],
  ["choices", repeat([2, 3, 4, "5more"], 60), "4 categories"],
  ["ranges", repeat(["1 year", "2 years", "10+ years", "< 1 year"], 60), "4 categories"],
  ["versions", repeat(["1.2.10", "1.3.11", "2.1.12"], 60), "3 categories"],
  ["postcodes", repeat(["02134", "10001", "94110"], 60), "3 categories"],
  ["money", times(40, (row) => `$1,${600 + row}.09`), "number"],
  ["dates", times(40, (row) => day(row).toJSON().slice(0, 10)), "date"],
];
for (const [what, cells, kind, name] of KINDS) {
  Deno.test(`${what}: ${kind}, from every source`, async () => {
    for (const [source, make] of Object.entries(SOURCES)) {
      const table = await make(beside(cells, name));
      const data = await quietly(() => labelled(table));
      assert.equal(data.summary().rows()[0].kind, kind, source);
    }
  });
}

const NOON = Date.UTC(2026, 0, 31, 12, 30);
const READINGS: [cells: unknown[], numbers: number[], options?: object][] = [
  [["$1,662.09", "-$5", "($2.50)", "0", "NA"], [1662.09, -5, -2.5, 0, NaN]],
  [["$1,200", "$3,000"], [1200, 3000]],
  [["1.662,09 €", "1.200 €"], [1662.09, 1200]],
  [["1.234.567", "12"], [1_234_567, 12]],
  [["12%", "7.5 %"], [12, 7.5]],
  [["3.5 kg", "4kg"], [3.5, 4]],
  [["1 day", "12 days"], [1, 12]],
  [[" 57", 58, " ?"], [57, 58, NaN]],
  [["1,234", "5"], [1.234, 5], { decimal: "," }],
  [["007", "12"], [7, 12], { numeric: ["x"] }],
  [[true, "FALSE"], [1, 0], { numeric: ["x"] }],
  [["2026-01-31T12:30:00Z", "2026-01-31 14:30+02:00", new Date(NOON)], [NOON, NOON, NOON]],
  [["1/31/26 12:30 PM", "2/1/2026"], [NOON, +day(31)]],
  [["31/01/2026", "01/02/2026"], [+day(30), +day(31)]],
  [["31.01.2026", "1.2.2026"], [+day(30), +day(31)]],
  [["31-Jan-26", "February 1, 2026", "2026年2月2日"], [+day(30), +day(31), +day(32)]],
  [["01/02/2026", "01/03/2026"], [+day(1), +day(2)], { dateOrder: "mdy" }],
];
for (const [cells, numbers, options] of READINGS) {
  Deno.test(`${cells.join(" | ")} are read as numbers`, async () => {
    const data = await quietly(() => labelled(beside(cells), options));
    assert.deepEqual([...data.table.column("x")], numbers);
  });
}

const withOne = (cells: unknown[], cell: unknown) => cells.with(20, cell);
const PROBLEMS: [cells: unknown[], message: RegExp, remedies: object[]][] = [
  [withOne(times(30, (row) => row * 9), "2O"), /row 21 holds "2O", which is not a number/, []],
  [withOne(times(30, (row) => `${row}.5 kg`), "200 g"), /"200 g", but another .* one unit/, []],
  [withOne(times(30, (row) => `${row}%`), 0.12), /holds 0.12, but another .* one unit/, []],
  [withOne(times(30, (row) => `${row}.5`), "2,5"), /"2,5", .* one decimal mark/, []],
  [withOne(times(30, (row) => european(day(row), "/")), "01/31/2026"), /one order of day/, []],
  [withOne(times(30, (row) => european(day(row), "/")), "30/02/2026"), /not a date/, []],
  [repeat(["03/04/2026", "05/06/2026"], 30), /whether day or month/, [{ dateOrder: "dmy" }]],
  [repeat(["1,234", "5"], 30), /row 1 holds "1,234".* Pass decimal/, [{ decimal: "." }]],
  [repeat(["Yes", "yes", "Yes"], 30), /row 2 holds "yes", .* letter case from "Yes"/, []],
  [repeat(["new car", "new\u00a0car."], 30), /differs only in spacing/, []],
];
for (const [cells, message, remedies] of PROBLEMS) {
  Deno.test(`refused with remedies that work: ${message.source}`, async () => {
    assertFails(() => labelled(beside(cells)), message);
    for (const [name, make] of Object.entries(SOURCES)) {
      const source = await make(beside(cells));
      assertFails(() => labelled(source), /^Column "x", .* under categorical/);
      for (const remedy of [...remedies, { categorical: ["x"] }, { ignore: ["x"] }]) {
        const model = naiveBayes().fit(await quietly(() => labelled(source, remedy)));
        assert.equal(model.features.includes("x"), !("ignore" in remedy), name);
        assert.equal(model.predict(source).length, 30);
      }
    }
  });
}

Deno.test("a stray word is named by its line, and the option missing removes it", async () => {
  const csv = `x,y\n\n${
    times(30_000, (row) => `${row === 29_000 ? "oops" : row / 8},A\n`).join("")
  }`;
  await assertRejects(readText(csv).then(labelled), /"x", line 29003 holds "oops"/);
  const { table } = labelled(await readText(csv, { missing: ["oops"] }));
  assert.deepEqual([...table.column("x")].slice(28_999, 29_001), [28_999 / 8, NaN]);
});

Deno.test("several problems come in one message, and ignored columns have none", () => {
  const source = { ...beside(PROBLEMS[0][0]), notes: PROBLEMS[8][0], list: times(30, () => []) };
  assertFails(() => labelled(source), /^3 columns .*\n.*"x".*\n.*"notes".*\n.*"list"/);
  assert.deepEqual(labelled(source, { ignore: ["x", "notes", "list"] }).features, ["other"]);
  assertFails(() => labelled(beside(["a", "b"]), { numeric: ["x"] }), /"a", which is not a number/);
  assertFails(() => labelled(source, { numeric: ["x"], text: ["x"] }), /another role/);
});

Deno.test("a rare spelling, or another Unicode form, joins the usual one", async () => {
  const cells = [...repeat(["CA"], 500), "Ca", "Ca", ...repeat(["é", "e\u0301", " é "], 30)];
  for (const make of Object.values(SOURCES)) {
    const source = await make(beside(cells));
    const { result, notices } = await withNotices(() => labelled(source));
    const counts = naiveBayes().fit(result).counts("x").rows();
    assert.deepEqual(counts, [{ x: "CA", A: 266, B: 236 }, { x: "é", A: 0, B: 30 }]);
    assert.match(notices.join(), /"Ca" is read as "CA"/);
  }
  const kept = labelled(beside(cells), { categorical: ["x"] });
  assert.deepEqual(naiveBayes().fit(kept).counts("x").column("x"), ["CA", "Ca", "é"]);
});

const CUSTOMERS: Record<string, unknown[]> = {
  id: times(60, (row) => `${row}`.padStart(5, "0")),
  serial: times(60, (row) => 1001 + row),
  joined: times(60, (row) => european(day(row), "/")),
  price: times(60, (row) => `$1,${100 + row}.50`),
  ...beside(times(60, (row) => `${WORDS.slice(row % 7).join(" ")} ${row}`), "notes"),
};

Deno.test("each decision is told once, shows in the summary, and can be overridden", async () => {
  const { result: data, notices } = await withNotices(() => {
    const data = labelled(CUSTOMERS);
    for (const { train } of splits(data, { folds: 3 })) naiveBayes().fit(train.subset([0, 39]));
    return data;
  });
  const kinds = ["identifier", "identifier", "date", "number", "text", "3 categories", "target"];
  assert.deepEqual(data.summary().column("kind"), kinds);
  assert.deepEqual(data.summary().rows()[2], {
    column: "joined",
    kind: "date",
    missing: 0,
    values: "2026-01-01 to 2026-03-01",
    why: "its values are dates, day first",
  });
  assert.equal(notices.length, 5);
  for (const notice of notices) {
    assert.ok(String(data).includes(notice));
    const [, name, role] = notice.match(/"(\w+)".* under (\w+)/)!;
    const again = await withNotices(() => labelled(CUSTOMERS, { [role]: [name] }));
    assert.ok(again.result.features.includes(name));
    assert.deepEqual(again.notices, notices.filter((other) => other !== notice));
  }
});

Deno.test("a summary displays every column", () => {
  const wide = Object.fromEntries(times(300, (at) => [`x${at}`, [at, 0.5]]));
  const data = labelled({ ...wide, y: ["A", "B"] });
  for (const summary of [data.summary(), data.table.summary()]) {
    assert.equal(String(summary).split("\n").length, 302);
  }
});

Deno.test("rows and CSV keep codes, dates and amounts as they were written", async () => {
  const csv = Table.from(CUSTOMERS).toCsv();
  const table = await readText(csv);
  const data = await quietly(() => labelled(table));
  assert.equal(table.toCsv(), csv);
  assert.deepEqual(data.subset([59]).table.rows(), Table.from(CUSTOMERS).rows().slice(59));
  assert.equal(new Date(table.column("joined")[0] as number).getUTCDay(), 4);
});

testEach(
  LEARNERS,
  "identifiers change nothing, and a saved model reads dates and money",
  async (learner) => {
    const { id: _id, serial: _serial, notes: _notes, ...rest } = CUSTOMERS;
    const saved = JSON.stringify(learner.fit(await quietly(() => labelled(rest))));
    const data = await quietly(() => labelled(CUSTOMERS, { ignore: ["notes"] }));
    assert.equal(JSON.stringify(learner.fit(data)), saved);

    const model = loadModel(saved);
    const plain = { joined: [+day(1), +day(31)], price: [1200.5, 1100], other: ["u", "v"] };
    const written = { ...plain, joined: ["02/01/2026", day(31)], price: ["$1,200.50", "1,100"] };
    assert.deepEqual(allProbabilities(model, written), allProbabilities(model, plain));
    const row = { joined: "02/01/2026", price: "$1,200.50", other: "u" };
    assert.deepEqual(model.classify(row), model.classify(Table.from(plain).rows()[0]));
    assertFails(() => model.classify({ ...row, price: "€5" }), /"€5", .* as numbers in \$/);
    assertFails(() => model.classify({ ...row, joined: "01/31/2026" }), /as dates/);
    await assertRejects(
      readText("joined,price,other\n2026-01-01,5%,u\n").then((table) => model.predict(table)),
      /"5%", .* as numbers in \$/,
    );
  },
);

Deno.test("dates are shown as dates", async () => {
  const data = await quietly(() =>
    labelled({ x: [0, 2, 10, 12].map(day), y: ["A", "A", "B", "B"] })
  );
  const model = naiveBayes().fit(data);
  assert.deepEqual(model.parameters("x").rows()[0], {
    x: "mean",
    A: "2026-01-02",
    B: "2026-01-12",
  });
  assert.match(String(model.parameters("x").rows()[1].A), /^1(\.\d+)? days$/);
  assert.equal(model.explain({ x: +day(3) }).evidence[0].value, "2026-01-04");
  assert.deepEqual(stump().fit(data).branches.column("x"), [
    "up to 2026-01-07",
    "after 2026-01-07",
  ]);
});

Deno.test("iris as pandas or R writes it is iris", async () => {
  const lines = iris().table.toCsv().trim().split("\r\n");
  const expected = allProbabilities(naiveBayes().fit(iris()), iris().table);
  for (const [corner, first] of [[",", 0], ['"",', 1], ["", 1]] as const) {
    const csv = lines.map((line, at) => (at ? `${at - 1 + first},` : corner) + line).join("\n");
    const data = await quietly(async () => dataset(await readText(csv), { target: "species" }));
    assertClose(allProbabilities(naiveBayes().fit(data), iris().table), expected);
  }
});

Deno.test("numbers listed as categorical are encoded once, and are known however written", async () => {
  const y = ["A", "B", "A", "B"];
  for (const make of Object.values(SOURCES)) {
    const data = labelled(await make({ b: ["1.0", "2.0", "1.0", "NA"], y }), {
      categorical: ["b"],
    });
    for (const own of [data, data.subset([0, 1])]) {
      const [column] = columnsOf(own, ["b"]);
      assert.equal(asCategories(column), asCategories(column));
    }
    // P(1 | A) = 3/4 and P(1 | B) = 1/3.
    for (const b of [1, "1", "1.00"]) {
      assertClose(naiveBayes().fit(data).classify({ b }).probability, 9 / 13);
    }
  }
  const versions = labelled({ b: ["3.1", "3.10", "3.1", "3.9"], y }, { categorical: ["b"] });
  assert.equal(naiveBayes().fit(versions).counts("b").rowCount, 3);
});

testEach(LEARNERS, "true and false are 1 and 0", (learner) => {
  const spellings = [[true, false], [1, 0], ["TRUE", "FALSE"], ["1", "0"]];
  for (const trained of spellings) {
    const model = learner.fit(labelled({ x: repeat(trained, 60), y: repeat(["A", "B"], 60) }));
    for (const x of spellings) assert.deepEqual(model.predict({ x }), ["A", "B"]);
  }
  const ages = learner.fit(labelled({ x: repeat([1, 40], 60), y: repeat(["A", "B"], 60) }));
  assertFails(() => ages.classify({ x: true }), /holds true/);
});

testEach(
  LEARNERS,
  "unseen values are refused in a batch, or else counted and marked",
  async (learner) => {
    const model = learner.fit(
      labelled({ x: repeat(["Basic", "Plus"], 60), y: repeat(["A", "B"], 60) }),
    );
    assertFails(
      () => model.predict({ x: repeat(["BAS", "PLU"], 20) }),
      /"x" holds "BAS", "PLU", but the model knows "Basic", "Plus"/,
    );
    const { notices } = await withNotices(() => {
      model.predict({ x: repeat(["BAS"], 19) });
      model.predict({ x: repeat(["BAS", "plus", null], 30) });
      model.predict({ x: repeat([null], 30) });
    });
    assert.deepEqual(notices.map((notice) => notice.match(/\d+ rows of "x"/)?.[0]), [
      '19 rows of "x"',
      '10 rows of "x"',
    ]);
    assert.match(String(model.explain({ x: "BAS" })), /BAS \(unseen\)/);
    assert.doesNotMatch(String(model.explain({ x: "basic" })), /unseen/);
  },
);

Deno.test("a census that keeps only a sample still counts small fractions", () => {
  const shares = times(9000, (row) => row / 9000);
  assertFails(() => labelled(beside(withOne(shares, "oops"))), /among 8,999 different numbers/);
  assertFails(() => labelled({ x: shares, y: shares }), /looks continuous/);
});

Deno.test("unseen values in a piece of the training data are no news", async () => {
  const data = labelled({ x: times(60, (row) => "abc"[row / 20 | 0]), y: repeat(["A", "B"], 60) });
  const [train, test] = [times(40, (row) => row), times(20, (row) => 40 + row)];
  const model = naiveBayes().fit(data.subset(train));
  const { table } = data.subset(test);
  assert.deepEqual((await withNotices(() => model.predict(table))).notices, []);
  assertFails(() => model.predict(table.rows()), /"x" holds "c"/);
});
