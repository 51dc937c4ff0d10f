// Needs permissions and Jupyter, so it runs under `deno task test` and not under plain `deno test`.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { NOTEBOOKS } from "../../notebooks/scripts/jupyter.ts";
import * as runner from "../../notebooks/scripts/notebook.ts";
import { run, withFolder, writeNotebook } from "../processes.ts";
import { answerCode, falseClaims, uncheckedAnswers } from "./exercises.ts";

/** Everything that is wrong with a notebook, found by running it and then its answers' code. */
async function problemsIn(path: string) {
  const saved = runner.readNotebook(path);
  const answers = answerCode(saved);
  const { fresh } = await runner.execute(path, answers.map(({ code }) => code));
  const errors = runner.errorsIn(fresh);
  if (errors.length > 0) return errors;
  return [
    ...runner.differences(saved, fresh),
    ...uncheckedAnswers(saved),
    ...answers.flatMap((answer, at) => falseClaims(answer, fresh.cells[saved.cells.length + at])),
  ];
}

for (const path of runner.notebookPaths()) {
  Deno.test(`${basename(path)} gives its saved outputs, and its answers what they say`, async () => {
    assert.deepEqual(await problemsIn(path), []);
  });
}

Deno.test("every saved notebook is under 500 KB", () => {
  for (const path of runner.notebookPaths()) {
    const { size } = Deno.statSync(path);
    assert.ok(size < 500_000, `${basename(path)} has ${size} bytes`);
  }
});

// As one script, so that no cell or answer can give a name a second meaning.
Deno.test("the notebooks' cells and answers pass the type checker and the linter", async () => {
  const scripts = runner.notebookPaths().map((path) => {
    const script = join(NOTEBOOKS, `${basename(path, ".ipynb")}.cells.ts`);
    const notebook = runner.readNotebook(path);
    const cells = runner.codeCells(notebook).map(({ source }) => runner.joined(source));
    const answers = answerCode(notebook).map(({ code }) => code);
    Deno.writeTextFileSync(script, [...cells, ...answers].join("\n"));
    return script;
  });
  try {
    assert.ok(scripts.length >= 8);
    for (const tool of ["check", "lint"]) await run(Deno.execPath(), [tool, ...scripts]);
  } finally {
    for (const script of scripts) Deno.removeSync(script);
  }
});

Deno.test("the notebooks are formatted, or else deno task refresh formats them", () =>
  withFolder(async (folder) => {
    for (const path of runner.notebookPaths()) {
      assert.ok(runner.formatted(path) === await Deno.readTextFile(path), path);
    }
    const [tidy, untidy] = [
      Deno.readTextFileSync(runner.notebookPaths()[0]),
      join(folder, "a.ipynb"),
    ];
    Deno.writeTextFileSync(untidy, tidy.replace('"const ', '"const   '));
    assert.ok(runner.formatted(untidy) === tidy);
  }));

Deno.test("every saved output took the route that the kernel never loses", () => {
  for (const path of runner.notebookPaths()) {
    const outputs = runner.codeCells(runner.readNotebook(path)).flatMap((cell) => cell.outputs!);
    assert.deepEqual(
      [...new Set(outputs.map(({ output_type }) => output_type))],
      ["display_data"],
      path,
    );
  }
});

Deno.test("the runner names a cell that throws", () =>
  withFolder(async (folder) => {
    const path = writeNotebook(folder, ["const fine = 1;", 'throw new Error("broken");']);
    assert.match(
      (await problemsIn(path)).join(),
      /code cell 2 \(throw new.*threw Error: broken/,
    );
  }));

Deno.test("the runner names a cell whose output is missing or stale", () => {
  const [path] = runner.notebookPaths();
  const [saved, lost, changed] = [1, 2, 3].map(() => runner.readNotebook(path));
  runner.codeCells(lost)[2].outputs = [];
  runner.codeCells(changed)[2].outputs![0].data!["text/html"] = "other";
  assert.match(runner.differences(saved, lost).join(), /^code cell 3 .* has an output missing$/);
  assert.match(runner.differences(saved, changed).join(), /^code cell 3 .* has a stale output/);
});

Deno.test("the runner runs answers in order, and names one that says what its code does not give", () =>
  withFolder(async (folder) => {
    const path = writeNotebook(folder, [
      `let count = 0;
      const show = async (value) => {
        await Deno.jupyter.display({ "text/plain": String(value) }, { raw: true });
        await new Promise((resolve) => setTimeout(resolve, 100));
      };`,
    ]);
    const notebook = runner.readNotebook(path);
    for (const count of [1, 2, 4]) {
      const source =
        `<details>\n\`\`\`ts\nawait show(++count);\n\`\`\`\nIt is **${count}**.</details>`;
      notebook.cells.push({ cell_type: "markdown", metadata: {}, source });
    }
    Deno.writeTextFileSync(path, JSON.stringify(notebook));
    assert.deepEqual(await problemsIn(path), ['exercise 3 says "4", but its code gives:\n3']);
  }));
