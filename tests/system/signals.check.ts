// The interrupt signal outside the lab: Ctrl-C in a script, and stop in an editor such as VS Code.
import assert from "node:assert/strict";
import { ROOT } from "../../notebooks/scripts/jupyter.ts";
import { execute, joined } from "../../notebooks/scripts/notebook.ts";
import { run, withFolder, writeNotebook } from "../processes.ts";

const IMPORTS = ["mod", "datasets"].map((name) => import.meta.resolve(`../../lib/${name}.ts`));
const SETUP = `import { crossValidate, naiveBayes, show } from "${IMPORTS[0]}";
import { german } from "${IMPORTS[1]}";`;

Deno.test("a script that uses the library ends by itself, and leaves objects alone", async () => {
  const script = `${SETUP} await crossValidate(naiveBayes(), german());
    console.log(Object.getOwnPropertySymbols(Object.prototype).length)`;
  assert.equal(await run(Deno.execPath(), ["eval", script]), "0\n");
});

Deno.test("Ctrl-C ends a script during a cross-validation", async () => {
  const script = `${SETUP} setTimeout(() => Deno.kill(Deno.pid, "SIGINT"));
    await crossValidate(naiveBayes(), german(), { repeats: 1000 });`;
  const command = new Deno.Command(Deno.execPath(), { args: ["eval", script], cwd: ROOT });
  assert.equal((await command.output()).signal, "SIGINT");
});

Deno.test("in a bare kernel the signal ends a cross-validation, and never the kernel", () =>
  withFolder(async (folder) => {
    Deno.copyFileSync(`${ROOT}/deno.json`, `${folder}/deno.json`);
    const stop = 'Deno.kill(Deno.pid, "SIGINT")';
    const { fresh } = await execute(writeNotebook(folder, [
      `${SETUP} const kept = "still here";`,
      `${stop}; await new Promise((resolve) => setTimeout(resolve, 200));`,
      `setTimeout(() => ${stop}); await crossValidate(naiveBayes(), german(), { repeats: 1000 });`,
      "await crossValidate(naiveBayes(), german(), { repeats: 50 }); show(kept)",
    ]));
    const [, idle, stopped, after] = fresh.cells.map(({ outputs }) => outputs!);
    assert.deepEqual(idle, []);
    assert.match(stopped[0].evalue!, /^Interrupted\. Your variables are kept/);
    assert.equal(joined(after[0].data!["text/plain"]), "still here");
  }));
