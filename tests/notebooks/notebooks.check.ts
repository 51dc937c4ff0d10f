// Needs permissions and Jupyter, so it runs under `deno task test` and not under plain `deno test`.
import assert from "node:assert/strict";
import { basename, join } from "node:path";
import { NOTEBOOKS } from "../../notebooks/scripts/jupyter.ts";
import * as runner from "../../notebooks/scripts/notebook.ts";
import { run, withFolder, writeNotebook } from "../processes.ts";

for (const path of runner.notebookPaths()) {
  Deno.test(`${basename(path)} runs in the kernel and gives its saved outputs`, async () => {
    assert.deepEqual(await runner.problemsIn(path), []);
  });
}

Deno.test("the notebooks' cells pass the type checker and the linter", async () => {
  const scripts = runner.notebookPaths().map((path) => {
    const script = join(NOTEBOOKS, `${basename(path, ".ipynb")}.cells.ts`);
    const cells = runner.codeCells(runner.readNotebook(path));
    Deno.writeTextFileSync(script, cells.map(({ source }) => runner.joined(source)).join("\n"));
    return script;
  });
  try {
    assert.equal(scripts.length, 8);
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
      (await runner.problemsIn(path)).join(),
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
