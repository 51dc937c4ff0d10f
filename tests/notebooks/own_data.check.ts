// Runs notebook 6 in the real kernel on other files, each time in a copy of the project.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { loadModel } from "bayesboost";
import { ROOT } from "../../notebooks/scripts/jupyter.ts";
import * as runner from "../../notebooks/scripts/notebook.ts";
import { copyCheckout, withFolder } from "../processes.ts";
import { csvOf, customers, FIXTURES } from "./customers.ts";

const NAME = "06-your-own-data.ipynb";
const CUSTOMERS = join(FIXTURES, "customers.csv");
const NO_BETTER = /NO BETTER THAN THE BASELINE/;

interface Setup {
  path: string;
  target: string;
  /** Files to write beside the notebook. */
  files?: Record<string, string>;
  /** Other changes to the code. */
  edits?: [before: string, after: string][];
}

function cellsFor({ path, target, edits = [] }: Setup) {
  const notebook = runner.readNotebook(join(ROOT, "notebooks", NAME));
  const sources = runner.codeCells(notebook).map(({ source }) => runner.joined(source));
  const all = [
    ['"../data/german_readable.csv"', JSON.stringify(path)],
    ['target = "risk"', `target = ${JSON.stringify(target)}`],
    ...edits,
  ];
  for (const [before, after] of all) {
    const at = sources.findIndex((source) => source.includes(before));
    assert.ok(at >= 0, before);
    sources[at] = sources[at].replace(before, () => after);
  }
  return sources;
}

function parse(text: string) {
  return Papa.parse<string[]>(text, { delimiter: ",", skipEmptyLines: true }).data;
}

/** Runs the cells, going on after an error as editors other than the lab do. */
async function runCells(sources: string[], files: Record<string, string> = {}) {
  let outcome!: { shown: string[]; errors: string[]; model: string; predictions: string[][] };
  await withFolder(async (folder) => {
    await copyCheckout(folder);
    const beside = (name: string) => join(folder, "notebooks", name);
    for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(beside(name), text);
    const empty = { ...runner.readNotebook(beside(NAME)), cells: [] };
    Deno.writeTextFileSync(beside(NAME), JSON.stringify(empty));
    const { fresh } = await runner.execute(beside(NAME), sources);
    const written = (name: string) =>
      existsSync(beside(name)) ? Deno.readTextFileSync(beside(name)) : "";
    outcome = {
      shown: fresh.cells.map(({ outputs }) =>
        outputs!.map(({ data, evalue }) => evalue ?? runner.joined(data?.["text/plain"])).join("\n")
      ),
      errors: runner.errorsIn(fresh),
      model: written("output/model.json"),
      predictions: parse(written("output/predictions.csv")),
    };
  });
  return outcome;
}

/** Runs the notebook, which must not fail, and then gives the value of the expression `probe`. */
async function runOn(setup: Setup, probe = "null") {
  const sources = [...cellsFor(setup), `show(JSON.stringify(${probe}));`];
  const { shown, errors, model, predictions } = await runCells(sources, setup.files);
  assert.deepEqual(errors, []);
  const probed = JSON.parse(shown.pop()!);
  const said = shown.join("\n");
  assert.doesNotMatch(said, /NaN|undefined/);
  const shownBy = (code: string) => shown[sources.findIndex((source) => source.includes(code))];
  return { said, shownBy, probed, predictions, model: loadModel(model) };
}

/** Each row of the input is there as written, in order, and followed by these columns. */
function assertCarries(predictions: string[][], input: string, added: string[]) {
  const rows = parse(input);
  assert.deepEqual(predictions.map((row) => row.slice(0, -added.length)), rows);
  assert.deepEqual(predictions[0].slice(-added.length), added);
}

/** The share of the labelled rows whose two columns agree. */
function agreement([header, ...rows]: string[][], actual: string, predicted = "predicted") {
  const [first, second] = [actual, predicted].map((name) => header.indexOf(name));
  const labelled = rows.filter((row) => row[first]);
  return labelled.filter((row) => row[first] === row[second]).length / labelled.length;
}

const YES_NO = ["predicted", "flagged", "P(no)", "P(yes)"];

for (const name of ["customers.csv", "customers.xlsx"]) {
  Deno.test(`notebook 6 works on ${name}, with only the path and the target changed`, async () => {
    const { said, shownBy, probed, predictions, model } = await runOn(
      { path: join(FIXTURES, name), target: "Churned" },
      `{ threshold, positive, ranking: tested.importance(train).column("table"),
        weekdays: derive(newFile.rows, options).column("Joined weekday"), answered: validation.predictions.rowCount,
        ids: [train, test].map(({ table }) => table.column("Customer ID")) }`,
    );
    const input = customers(400, 1);
    const kinds = {
      "Customer ID": "identifier",
      Name: "identifier",
      Joined: "date",
      Plan: "3 categories",
      "Monthly spend": "number",
      Discount: "number",
      Tickets: "number",
      Churned: "target",
      Notes: "text",
      "Joined weekday": "7 categories",
    };
    for (const [column, kind] of Object.entries(kinds)) {
      assert.match(shownBy("data.summary()"), new RegExp(`^${column} +${kind} `, "m"));
    }
    const days = ["Sun", "Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur"];
    const isoDates = input.map(({ Joined }) => Joined.split("/").reverse().join("-"));
    const weekdays = isoDates.map((date) => date ? `${days[new Date(date).getUTCDay()]}day` : null);
    assert.deepEqual(probed.weekdays, weekdays);

    const [train, test] = probed.ids;
    const labelled = input.filter(({ Churned }) => Churned).map((row) => row["Customer ID"]);
    assert.deepEqual([...train, ...test].sort(), labelled);
    assert.equal(test.length, labelled.length / 5);
    assert.equal(probed.answered, train.length);
    assert.match(said, /beats the baseline/);
    assert.doesNotMatch(said, NO_BETTER);
    assert.equal(probed.positive, "yes");
    assert.ok(probed.ranking.slice(0, 3).includes("Joined weekday"), probed.ranking);

    // A workbook holds dates and money as numbers, whatever format it shows them in.
    const plain = (text: string) => /^[$\d]/.test(text) ? `${+text.replace(/[$,]/g, "")}` : text;
    const cells = input.map((row, at) => ({
      ...row,
      Joined: isoDates[at],
      "Monthly spend": plain(row["Monthly spend"]),
      Discount: plain(row.Discount),
    }));
    const written = name.endsWith("csv") ? Deno.readTextFileSync(CUSTOMERS) : csvOf(cells);
    assertCarries(predictions, written, YES_NO);
    input.forEach((row, at) => {
      const own = { ...row, Discount: +row.Discount, "Joined weekday": weekdays[at] };
      const spend = name.endsWith("csv") ? {} : { "Monthly spend": cells[at]["Monthly spend"] };
      const [yes] = model.probabilities([{ ...own, ...spend, Joined: isoDates[at] }]).column("yes");
      const [predicted, flagged, , probability] = predictions[at + 1].slice(-4);
      assert.ok(Math.abs(+probability - yes) < 1e-9, `row ${at + 1}`);
      assert.equal(predicted, yes > 0.5 ? "yes" : "no");
      assert.equal(flagged, String(yes >= probed.threshold));
    });
  });
}

Deno.test("notebook 6 works on long Chinese headings, and three classes", async () => {
  const path = join(FIXTURES, "survey_zh.csv");
  const text = Deno.readTextFileSync(path);
  const [header] = parse(text);
  const { said, shownBy, probed, predictions } = await runOn(
    { path, target: header.at(-1)! },
    "tested.importance(train).rows()[0].table",
  );
  for (const name of header) assert.ok(shownBy("data.summary()").includes(`\n${name} `), name);
  assert.equal(probed, header[3]);
  assert.match(said, /beats the baseline.* for always answering "满意".$/m);
  assertCarries(predictions, text, ["predicted", "flagged", "P(一般)", "P(不满意)", "P(满意)"]);
  assert.ok(agreement(predictions, header.at(-1)!) > 0.75);
});

Deno.test("new rows need no target, group or ignored column, and may have the answers' names", async () => {
  // No date here shows that the day comes first. The 2nd of March 2025 was a Sunday.
  const fresh = "Notes,predicted,Tickets,Discount,Monthly spend,Plan,Joined,2024\n" +
    "wants a demo,old,5,0.10,$20.00,Pro,02/03/2025,1\n\n,,-999,0.00,,Plus,03/02/2025,2\n";
  const { probed, predictions } = await runOn({
    path: CUSTOMERS,
    target: "Churned",
    files: { "new.csv": fresh },
    edits: [
      ["ReadOptions = {}", 'ReadOptions = { categorical: ["Churned"], missing: ["-999"] }'],
      ["ignore: []", 'ignore: ["Name"]'],
      ["categorical: []", 'categorical: ["Churned", "Discount"]'],
      ["group: undefined", 'group: "Customer ID"'],
      ["newPath = path", 'newPath = "new.csv"'],
    ],
  }, 'derive(newFile.rows, options).column("Joined weekday")');
  assert.deepEqual(probed, ["Sunday", "Monday"]);
  assertCarries(predictions, fresh, YES_NO.map((name) => `${name} 2`));
});

Deno.test("new rows need no target where there is no header, and the target is first", async () => {
  const lines = Deno.readTextFileSync(join(ROOT, "data", "iris.csv")).trim().split("\n").slice(1);
  const { predictions } = await runOn({
    path: "iris.data",
    target: "column1",
    files: {
      "iris.data": lines.map((line) => line.replace(/(.*),(.*)/, "$2,$1")).join("\n"),
      "new.data": "5.1,3.5,1.4,0.2\n7.7,3.0,6.1,2.3\n",
    },
    edits: [
      ["ReadOptions = {}", "ReadOptions = { header: false }"],
      ["newPath = path", 'newPath = "new.data"'],
    ],
  });
  assert.deepEqual(predictions.map((row) => row.slice(0, 5).join()), [
    "column2,column3,column4,column5,predicted",
    "5.1,3.5,1.4,0.2,setosa",
    "7.7,3.0,6.1,2.3,virginica",
  ]);
});

Deno.test("a wide table of noise has every column listed, and is no better than the baseline", async () => {
  const names = Array.from({ length: 60 }, (_, at) => `measure ${at + 1}`);
  const noise = names.map((_, at) => customers(120, 10 + at).map((row) => row["Monthly spend"]));
  const rows = Array.from({ length: 120 }, (_, row) => ({
    ...Object.fromEntries(names.map((name, at) => [name, noise[at][row]])),
    label: row % 3 ? "no" : "yes",
  }));
  const files = { "noise.csv": csvOf(rows) };
  const { said, shownBy } = await runOn({ path: "noise.csv", target: "label", files });
  for (const name of names) assert.ok(shownBy("data.summary()").includes(`\n${name} `), name);
  assert.match(shownBy("verdictOn"), NO_BETTER);
  assert.match(shownBy("predictions.csv"), NO_BETTER);
  assert.doesNotMatch(said, /beats the baseline/);
});

Deno.test("notebook 6 works on six rows, one of them a class of its own", async () => {
  const text =
    "size,colour,ripe\n1.5,red,no\n2,red,no\n2.5,green,yes\n3,red,no\n1,red,no\n4,red,no";
  const files = { "tiny.csv": text };
  const { said, predictions } = await runOn({ path: "tiny.csv", target: "ripe", files });
  assert.match(said, NO_BETTER);
  assertCarries(predictions, text, YES_NO);
});

Deno.test("notebook 6 works on 30,000 rows, one of them a class of its own", async () => {
  const rows = customers(30_000, 2);
  rows[7].Churned = "deceased";
  const files = { "large.csv": csvOf(rows) };
  const { said, probed, predictions } = await runOn(
    { path: "large.csv", target: "Churned", files },
    "positive",
  );
  assert.match(said, /beats the baseline/);
  assert.equal(probed, "yes");
  assertCarries(predictions, files["large.csv"], YES_NO.toSpliced(2, 0, "P(deceased)"));
});

Deno.test("the choice of learner and threshold does not depend on the test set's rows", async () => {
  const rows = customers(300, 3).map((row) => ({ ...row, Churned: row.Churned || "no" }));
  const flipped = rows.map((row, at) =>
    at < 240 ? row : { ...row, Churned: row.Churned === "no" ? "yes" : "no" }
  );
  const runs = [];
  for (const own of [rows, flipped]) {
    const { probed, said } = await runOn({
      path: "rows.csv",
      target: "Churned",
      files: { "rows.csv": csvOf(own) },
      edits: [["timeOrder = false", "timeOrder = true"]],
    }, "[chosen, positive, threshold, comparison.table, test.table.column('Customer ID')]");
    runs.push({ probed, said });
  }
  assert.deepEqual(runs[0].probed, runs[1].probed);
  assert.deepEqual(runs[0].probed.at(-1), rows.slice(240).map((row) => row["Customer ID"]));
  assert.match(runs[1].said, NO_BETTER);
});

Deno.test("a mistyped path or target never saves an earlier file's model or answers", async () => {
  const tennis = cellsFor({ path: "../data/tennis.csv", target: "PlayTennis" });
  const mark = ["model.json", "predictions.csv"]
    .map((name) => `await Deno.writeTextFile("output/${name}", "kept");`).join("\n");
  const slips = [
    cellsFor({ path: CUSTOMERS, target: "Churnd" }),
    cellsFor({ path: "../data/tennis_numerc.csv", target: "PlayTennis" }),
    cellsFor({ path: "../data/tennis.csv", target: "playtennis" }),
  ];
  const { shown, errors, model, predictions } = await runCells([...tennis, mark, ...slips.flat()]);
  assert.match(errors[0], new RegExp(`^code cell ${tennis.length + 3} .*Did you mean "Churned"`));
  assert.match(shown.slice(0, tennis.length).join(), /Saved output\/model.json/);
  assert.match(shown.at(-1)!, /Nothing was saved/);
  assert.deepEqual([model, predictions], ["kept", [["kept"]]]);
});

Deno.test("a slip in notebook 6 is named in the cell that holds it", async () => {
  const slips = [
    ["ignore: []", 'ignore: ["Outlok"]', /Did you mean "Outlook"/],
    ["group: undefined", 'group: "wind"', /Did you mean "Wind"/],
    ["timeOrder = false", 'timeOrder = "Outlook"', /not read as dates/],
    ["own.rareClass(validation)", '"no"', /Did you mean "No"/],
    ["const threshold = own.bestThreshold(validation, positive)", "const threshold = 20", /share/],
    ["rowToExplain = 0", "rowToExplain = 500", /rowToExplain must be/],
    ["newPath = path", 'newPath = "new.csv"', /no such file/],
  ] as const;
  const cells = cellsFor({ path: "../data/tennis.csv", target: "PlayTennis" });
  const edited = slips.flatMap(([before, after]) => {
    const source = cells.find((source) => source.includes(before))!;
    return [source.replace(before, after), source];
  });
  const { shown, errors } = await runCells([...cells, ...edited]);
  slips.forEach(([, , message], at) => assert.match(shown[cells.length + 2 * at], message));
  assert.equal(errors.length, slips.length);
});
