// The tarball, as a project outside Deno uses it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { adaBoost, binned, logitBoost, type Model, naiveBayes, stump } from "bayesboost";
import { germanReadable, iris, messages } from "bayesboost/datasets";
import readme from "../../README.md" with { type: "text" };
import { ROOT } from "../../notebooks/scripts/jupyter.ts";
import { assertClose } from "../helpers.ts";
import { findChromium } from "../notebooks/lab.ts";
import { copyCheckout, run, withFolder } from "../processes.ts";

const PROGRAM = `
import { readFileSync, writeFileSync } from "node:fs";
import * as bayes from "@bayesboost/bayesboost";
const [path, target] = process.argv.slice(2);
const table = await bayes.readTable(path);
const data = bayes.dataset(table, { target });
const learners = [bayes.naiveBayes(), bayes.adaBoost(bayes.stump()), bayes.logitBoost()];
const answers: number[][] = [];
for (const learner of learners) {
  writeFileSync("model.json", JSON.stringify(learner.fit(data)));
  const model = bayes.loadModel(JSON.parse(readFileSync("model.json", "utf8")));
  const percents = model.probabilities(table).column(String(model.classes[0])).map((p) => 100 * p);
  const { accuracy } = await bayes.crossValidate(learner, data, { folds: 2 });
  answers.push([...percents.slice(0, 3), accuracy.mean, bayes.evaluate(model, data).logLoss]);
  String(model.explain(table.rows()[0])), model.importance(data).toCsv();
  if (model.type !== "naiveBayes") continue;
  for await (const chunk of bayes.readChunks(path)) model.update(bayes.dataset(chunk, { target })).priors;
}
console.log(JSON.stringify(answers));
`;

const TYPES = `
import { naiveBayes } from "@bayesboost/bayesboost";
import { loadClassifier } from "@bayesboost/bayesboost/classifier";
import { iris } from "@bayesboost/bayesboost/datasets";
import { rocPlot } from "@bayesboost/bayesboost/plot";
// @ts-expect-error: a misspelt option
naiveBayes({ prior: "uniform" });
// @ts-expect-error: internal
iris().labels;
// @ts-expect-error: no result
rocPlot(loadClassifier("{}"));
`;

const MOST_BYTES = 20_000;

Deno.test({
  name: "the tarball",
  // Playwright leaves timers of its own running.
  sanitizeOps: false,
  sanitizeResources: false,
  fn: (test) =>
    withFolder(async (folder) => {
      const [source, project] = [join(folder, "source"), join(folder, "project")];
      const write = (name: string, text: string) =>
        Deno.writeTextFileSync(join(project, name), text);
      await copyCheckout(source);
      Deno.mkdirSync(project);

      await test.step("packs with no warning", async () => {
        const args = ["pack", "--allow-dirty", "--output", join(project, "bayesboost.tgz")];
        const { success, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: source })
          .output();
        const printed = new TextDecoder().decode(stderr);
        assert.ok(success, printed);
        assert.doesNotMatch(
          printed,
          /could not|warn/i,
          `${printed}List them in lib/packed_types.ts.`,
        );
      });
      write("package.json", '{ "type": "module" }');
      const tools = ["esbuild", "typescript@5", "@types/node@20", "@types/d3"];
      await run("npm", ["install", "--no-audit", "./bayesboost.tgz", ...tools], project);

      await test.step("has types that tsc accepts and enforces", async () => {
        write("main.ts", PROGRAM);
        write("types.ts", TYPES);
        const flags = ["--strict", "--module", "nodenext", "--target", "es2022"];
        await run("npx", ["tsc", ...flags, "main.ts", "types.ts"], project);
      });

      await test.step("reads, fits, saves, loads and predicts under Node as under Deno", async () => {
        for (
          const args of [["data/german_readable.csv", "risk"], [
            "tests/fixtures/orders.xlsx",
            "returned",
          ]]
        ) {
          const given = ["main.js", join(ROOT, args[0]), args[1]];
          const inNode = JSON.parse(await run("node", given, project));
          const inDeno = JSON.parse(await run(Deno.execPath(), ["run", "-A", ...given], project));
          assert.equal(inNode.flat().length, 15);
          assertClose(inNode.flat(), inDeno.flat());
        }
      });

      await test.step("scores in a browser, from at most 20 KB", async () => {
        const cases = [
          [naiveBayes(), germanReadable()],
          [naiveBayes(), messages()],
          [adaBoost(stump()), iris()],
          [logitBoost(), germanReadable()],
        ] as const;
        const browser = await chromium.launch({ executablePath: findChromium() });
        try {
          for (const [name, entry] of [["loadClassifier", "/classifier"], ["loadModel", ""]]) {
            write(
              "page.js",
              `import { ${name} } from "@bayesboost/bayesboost${entry}"; globalThis.load = ${name};`,
            );
            const bundle = await run(
              "npx",
              ["esbuild", "page.js", "--bundle", "--minify"],
              project,
            );
            if (entry) {
              assert.ok(gzipSync(bundle).length <= MOST_BYTES, `${gzipSync(bundle).length} bytes`);
            }
            const page = await browser.newPage();
            await page.addScriptTag({ content: bundle });
            for (const [learner, data] of cases) {
              const [model, row] = [learner.fit(data) as Model, data.table.rows()[1]];
              const code = `load(${JSON.stringify(model)}).classify(${JSON.stringify(row)})`;
              const { label, probability } = await page.evaluate<
                { label: string; probability: number }
              >(code);
              assert.equal(label, model.classify(row).label);
              assertClose(probability, model.classify(row).probability);
            }
          }
        } finally {
          await browser.close();
        }
      });
    }),
});

Deno.test("the README's server answers a row, and gives 400 for a bad one", () =>
  withFolder(async (folder) => {
    const model = naiveBayes({ numeric: binned() }).fit(iris());
    const code = readme.match(/```ts ignore\n([^`]*Deno\.serve[^`]*)```/)![1];
    assert.ok(code.trimEnd().split("\n").length <= 10);
    Deno.writeTextFileSync(join(folder, "model.json"), JSON.stringify(model));
    Deno.writeTextFileSync(join(folder, "server.ts"), code.replace("port: 8000", "port: 0"));
    const args = ["run", "--check", "-R", "-N", "--config", join(ROOT, "deno.json"), "server.ts"];
    await using server = new Deno.Command(Deno.execPath(), { args, cwd: folder, stderr: "piped" })
      .spawn();
    let [printed, url] = ["", ""];
    for await (const text of server.stderr.pipeThrough(new TextDecoderStream())) {
      if ((url = (printed += text).match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0] ?? "")) break;
    }
    assert.ok(url, printed);
    async function ask(body: string) {
      const response = await fetch(url, { method: "POST", body });
      return [response.status, await response.json()];
    }
    const row = iris().table.rows()[60];
    assert.deepEqual(await ask(JSON.stringify(row)), [200, model.classify(row)]);
    const bad = [
      [{ ...row, petal_width: "wide" }, /"petal_width".*"wide"/],
      [{}, /needs a column/],
      [null, /an object/],
    ] as const;
    for (
      const [body, pattern] of [
        ...bad.map(([b, p]) => [JSON.stringify(b), p] as const),
        ["{", /JSON/] as const,
      ]
    ) {
      const [status, { error }] = await ask(body);
      assert.equal(status, 400);
      assert.match(error, pattern);
    }
  }));
