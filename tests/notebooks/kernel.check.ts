// Errors and the stop button, in real JupyterLab.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Page } from "playwright-core";
import { writeNotebook } from "../processes.ts";
import { command, type Lab, until, untilKernel, withLab } from "./lab.ts";

const SETUP = `import { adaBoost, crossValidate, naiveBayes, show } from "bayesboost";
import { german } from "bayesboost/datasets";
const kept = "still here";
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const slow = adaBoost(naiveBayes(), { resample: 1, rounds: 10_000, learningRate: 0.001 });
const many = german().subset(Array.from({ length: 200_000 }, (_, row) => row % 1000));
class Event { constructor() { throw new Error("The reader's own"); } }
let steps = 0;`;

const INTERRUPTED = /^Interrupted: Your variables are kept, but this cell may have set only some/;
const NOTEBOOK = "jupyterapp.shell.currentWidget";

const cellsOn = (page: Page) =>
  page.evaluate<{ prompt: string; text: string }[]>(`
    [...document.querySelectorAll(".jp-CodeCell")].map((cell) => ({
      prompt: cell.querySelector(".jp-InputPrompt")?.textContent,
      text: [...cell.querySelectorAll(".jp-OutputArea-output")].map((o) => o.textContent).join("").trim(),
    }))`);

const untilText = (page: Page, text: string) =>
  page.locator(".jp-OutputArea-output", { hasText: text }).first().waitFor({ timeout: 120_000 });

const pressStop = (page: Page) =>
  page.locator('.jp-NotebookPanel-toolbar [data-command="notebook:interrupt-kernel"]').click();

/** Replaces the notebook's cells and presses Run All. */
async function start(page: Page, ...sources: string[]) {
  const cells = sources.map((source) => ({ cell_type: "code", source, metadata: {} }));
  await page.evaluate(`{
    const { sharedModel } = ${NOTEBOOK}.model;
    const count = sharedModel.cells.length;
    sharedModel.insertCells(count, ${JSON.stringify(cells)});
    sharedModel.deleteCellRange(0, count);
  }`);
  await until("the cells", async () => (await cellsOn(page)).length === sources.length);
  await page.evaluate(`globalThis.hasRun = false;
    void jupyterapp.commands.execute("notebook:run-all-cells").finally(() => hasRun = true)`);
}

/** What each cell shows when Run All has ended, or null for a cell that was not run. */
async function finish(page: Page) {
  await until("the end of Run All", () => page.evaluate("hasRun"));
  await until("every prompt", async () => !(await cellsOn(page)).some((c) => /\*/.test(c.prompt)));
  await page.evaluate("new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve)))");
  return (await cellsOn(page)).map(({ prompt, text }) => /\d/.test(prompt) ? text : text || null);
}

async function run(page: Page, ...sources: string[]) {
  await start(page, ...sources);
  return await finish(page);
}

async function open(lab: Lab, name: string, kernel?: string) {
  return await lab.open(basename(writeNotebook(lab.notebooks, [""], name, kernel)));
}

/** The variables are there, timers and files still work, and no stopped work has carried on. */
async function assertIntact(page: Page) {
  const check = `const before = steps; await pause(300); await Deno.stat(".");
    show(kept + ", " + (steps - before) + " more steps")`;
  await start(page, check);
  await untilText(page, "more steps");
  assert.deepEqual(await finish(page), ["still here, 0 more steps"]);
}

/** Each prints "working" or draws a progress bar, and then would not end for a long time. */
const ENDLESS = {
  "a lone fit": "slow.fit(many);",
  "a cross-validation": "await crossValidate(naiveBayes(), many, { repeats: 100 });",
  "a fit within a cross-validation": 'console.log("working"); await crossValidate(slow, many);',
  "a synchronous loop": 'console.log("working"); while (true) steps++;',
  "a loop after an await": 'await pause(1); console.log("working"); while (true) steps++;',
  "a loop after two timers at once":
    'await Promise.race([pause(5), pause(5)]); console.log("working"); while (true) steps++;',
  "a loop that awaits a timer":
    'console.log("working"); while (true) { await pause(20); steps++; }',
  "a loop that awaits plain values": 'console.log("working"); while (true) await steps++;',
  "loops that await files and catch errors": `console.log("working");
    const loop = async () => { while (true) try { await Deno.stat("."); steps++; } catch {} };
    const loops = Promise.all([loop(), loop()]); await loops;`,
  "a long wait": 'console.log("working"); await new Promise((r) => setTimeout(r, 1e8));',
};

const untilWorking = (page: Page) =>
  page.locator(".jp-OutputArea-output:has(progress), .jp-OutputArea-output:has-text('working')")
    .first().waitFor({ timeout: 120_000 });

async function checkErrors(test: Deno.TestContext, page: Page) {
  await test.step("a syntax error shows its position, and ends Run All", async () => {
    const day = 'const day = {\n  Outlook: "Sunny"\n  Wind: "Weak",\n};';
    const [error, below] = await run(page, day, "show(kept)");
    assert.equal(
      error,
      `SyntaxError: Expected ',', got 'Wind'\nat line 3, column 3 of this cell:\n  Wind: "Weak",\n  ^`,
    );
    assert.equal(below, null);
    const [twice] = await run(page, "const n: number = 1;\nconst n = 2;");
    assert.match(twice!, /'n' has already been declared\s*at line 2, column 7 of this cell/);
  });

  await test.step("an error ends Run All, and the next run starts afresh", async () => {
    const wrong = "adaBoost(naiveBayes(), { resample: 90 })";
    const [above, error, ...below] = await run(page, "show(1)", wrong, "steps = -1", "show(3)");
    assert.equal(above, "1");
    assert.match(error!, /^BayesBoostError: .*resample/);
    assert.deepEqual(below, [null, null]);
    assert.deepEqual(await run(page, "show(steps)", "show(kept)"), ["0", "still here"]);
  });

  await test.step("cells mean what they do in the bare kernel", async () => {
    await start(
      page,
      "// Only a comment",
      "{ const inner = 1; steps += inner; }",
      `const order = [];
      await Promise.all([3, 1, 2].map((n) => pause(20 * n).then(() => order.push(n))));
      await Promise.reject(4).catch((n) => order.push(n)).finally(() => order.push(5));
      show(order.join("") + ((async () => {})().constructor === Promise) + steps)`,
      "// An object\n{ [Symbol.for('Jupyter.display')]: () => show(7)[Symbol.for('Jupyter.display')]() }",
    );
    assert.deepEqual(await finish(page), ["", "1", "12345true1", "7"]);
  });

  await test.step("a bare promise says that an await is missing", async () => {
    assert.match((await run(page, "pause(1)"))[0]!, /await missing/);
  });

  await test.step("a bare DataFrame or Series shows as a table", async () => {
    await run(
      page,
      'import danfo from "danfojs"; const frame = new danfo.DataFrame({ n: [1, NaN], s: ["x", "x"] });',
      "frame",
      'frame.column("s").valueCounts()',
    );
    const tables = await page.locator(".jp-OutputArea-output table").all();
    const cells = await Promise.all(tables.map((t) => t.locator("th, td").allTextContents()));
    assert.deepEqual(cells, [["n", "s", "1", "x", "NaN", "x"], ["", "value", "x", "2"]]);
  });
}

async function checkStop(test: Deno.TestContext, page: Page) {
  await test.step("stop when idle changes nothing", async () => {
    await Promise.all([page.waitForResponse(/interrupt/), pressStop(page)]);
    await assertIntact(page);
  });

  for (const [name, source] of Object.entries(ENDLESS)) {
    await test.step(`stop ends ${name} and Run All, and keeps the variables`, async () => {
      await start(page, source, "show(kept)");
      await untilWorking(page);
      await pressStop(page);
      const [stopped, below] = await finish(page);
      assert.match(stopped!.replace(/^working\s*/, ""), INTERRUPTED);
      assert.equal(below, null);
      assert.equal(await page.locator(".jp-OutputArea-output progress").count(), 0);
      await assertIntact(page);
    });
  }

  for (const name of ["a lone fit", "a loop that awaits a timer"] as const) {
    await test.step(`stop pressed twice in ${name} keeps the variables`, async () => {
      await start(page, ENDLESS[name]);
      await untilWorking(page);
      const interrupt = `${NOTEBOOK}.sessionContext.session.kernel.interrupt()`;
      await page.evaluate(`Promise.all([${interrupt}, ${interrupt}])`);
      assert.match((await finish(page))[0]!.replace(/^working\s*/, ""), INTERRUPTED);
      await Promise.all([page.waitForResponse(/interrupt/), pressStop(page)]);
      await assertIntact(page);
    });
  }

  await test.step("stop can be pressed again where Deno's own errors swallow it", async () => {
    await start(
      page,
      `console.log("working");
      while (true) try { Deno.statSync("absent"); } catch { for (let i = 0; i < 1000; i++) steps++; }`,
    );
    await untilWorking(page);
    await until("the stop", () => pressStop(page).then(() => page.evaluate("hasRun")));
    assert.match((await finish(page))[0]!, /Interrupted/);
    await assertIntact(page);
  });

  await test.step("a stopped cell does not resume when what it awaited arrives", async () => {
    const waiting = 'let release; console.log("working"); await new Promise((r) => release = r);';
    await start(page, `steps = 0; ${waiting} steps = 1;`);
    await untilWorking(page);
    await pressStop(page);
    await finish(page);
    assert.deepEqual(await run(page, "release(); await pause(50); show(steps)"), ["0"]);
  });
}

async function checkSessions(test: Deno.TestContext, lab: Lab, page: Page) {
  await test.step("another notebook runs and stops by itself, without the library", async () => {
    await start(page, ENDLESS["a long wait"]);
    await untilWorking(page);
    const other = await open(lab, "other");
    await start(other, "const own = 1;", ENDLESS["a long wait"]);
    await untilWorking(other);
    await pressStop(other);
    assert.match((await finish(other))[1]!, /Interrupted/);
    assert.match((await run(other, "throw new Error(`own is ${own}`)"))[0]!, /own is 1/);
    await other.close();
    assert.deepEqual(await cellsOn(page), [{ prompt: "[*]:", text: "working" }]);
    await pressStop(page);
    await finish(page);
  });

  await test.step("Run All outlives a reload, and the new page can stop it", async () => {
    const [go, done] = ["go", "done"].map((name) => join(lab.notebooks, name));
    await start(
      page,
      'console.log("working"); while (!await Deno.stat("go").catch(() => null)) await pause(20);',
      'Deno.writeTextFileSync("done", ""); while (true) await pause(20);',
    );
    await untilWorking(page);
    page.once("dialog", (dialog) => dialog.accept());
    await page.reload();
    await untilKernel(page, 'connectionStatus === "connected"');
    Deno.writeTextFileSync(go, "");
    await until("the second cell", () => Promise.resolve(existsSync(done)));
    await pressStop(page);
    await untilKernel(page);
    // This page gets no reply for the old page's cell, so it cannot tell when the stop has ended.
    // Until then, a new cell is dropped as part of the stopped run.
    await until("the end of the stop", async () => (await run(page, "show(1)"))[0] === "1");
    await assertIntact(page);
  });

  await test.step("a restart drops the waiting cells, and stop works after it", async () => {
    await start(page, ENDLESS["a synchronous loop"], "globalThis.late = 1;");
    await untilWorking(page);
    await page.evaluate(`${NOTEBOOK}.sessionContext.restartKernel()`);
    await untilKernel(page);
    await start(page, ENDLESS["a long wait"]);
    await untilWorking(page);
    await pressStop(page);
    assert.match((await finish(page))[0]!, /Interrupted/);
    const [error] = await run(page, "throw new Error(`${typeof kept} ${typeof late}`)");
    assert.match(error!, /undefined undefined/);
  });

  await test.step("a Python notebook runs and stops as ever", async () => {
    const python = await open(lab, "python", "python3");
    await start(python, 'import time\nprint("working", flush=True)\ntime.sleep(1000)', "1");
    await untilWorking(python);
    await command(python, "notebook:interrupt-kernel");
    await untilText(python, "KeyboardInterrupt");
    await finish(python);
    await start(python, "6 * 7");
    await untilText(python, "42");
  });
}

Deno.test({
  name: "the lab's kernel",
  // Playwright leaves timers of its own running.
  sanitizeOps: false,
  sanitizeResources: false,
  fn: (test) =>
    withLab(async (lab) => {
      const page = await open(lab, "scratch");
      assert.deepEqual(await run(page, SETUP), [""]);
      await checkErrors(test, page);
      await checkStop(test, page);
      await checkSessions(test, lab, page);
    }),
});
