import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import danfo from "danfojs";
import { dataset, naiveBayes, readTable, words } from "bayesboost";
import { ROOT } from "../../notebooks/scripts/jupyter.ts";
import { allProbabilities, assertClose, assertRejects } from "../helpers.ts";
import { run } from "../processes.ts";

const WEKA = "/usr/share/doc/weka/examples";
const ignore = !existsSync(WEKA) && !Deno.env.get("CI");
const WEKA_JAR = "/usr/share/java/weka.jar";
const hasJdk = await run("javac", ["-version"]).then(() => true, () => false);
const lacksJava = ignore || !(hasJdk && existsSync(WEKA_JAR)) && !Deno.env.get("CI");

Deno.test("a model from a file answers the same for row objects and a DataFrame", async () => {
  for (const [file, target] of [["german_readable.csv", "risk"], ["vote.csv", "party"]]) {
    const table = await readTable(join(ROOT, "data", file));
    const model = naiveBayes().fit(dataset(table, { target }));
    const frame = new danfo.DataFrame(table.rows());
    assert.deepEqual(allProbabilities(model, table.rows()), allProbabilities(model, table));
    assert.deepEqual(allProbabilities(model, frame), allProbabilities(model, table));
    assert.equal(
      JSON.stringify(naiveBayes().fit(dataset(frame, { target }))),
      JSON.stringify(model),
    );
  }
});

Deno.test("a missing file and a folder get clear errors", async () => {
  await assertRejects(readTable("nowhere.csv"), /Cannot read nowhere.csv. There is no such file/);
  await assertRejects(readTable(ROOT), /folder/);
});

Deno.test("deno task reproduce prints both articles' results", async () => {
  const printed = await run(Deno.execPath(), ["task", "reproduce"]);
  assert.match(printed, /No +0\.0206\nYes +0\.0053\nSo No, at 79\.5%/);
  assert.match(printed, /german +Naive Bayes +0\.6216 +0\.1304 +0\.7[45]/);
});

Deno.test("the main entry point loads neither Plot, a DOM nor danfojs", async () => {
  const graph = await run(Deno.execPath(), ["info", "lib/mod.ts"]);
  assert.match(graph, /papaparse/);
  assert.doesNotMatch(graph, /observablehq|linkedom|danfojs/);
});

const EDGES = String.raw`@relation edges
@attribute 'a b' {'?',zinc,'',' x ',01}
@attribute note string
@attribute n numeric
@data
'?','it\'s, 50%\nmore',1e-3 % a comment
'' '?' -0.5
?,"",?
' x ',?,7
{0 01, 1 sparse}
`;

Deno.test(
  "ARFF files are read cell by cell as Weka reads them",
  { ignore: lacksJava },
  async () => {
    const edges = Deno.makeTempFileSync({ suffix: ".arff" });
    try {
      Deno.writeTextFileSync(edges, EDGES);
      const paths = [edges, ...[...Deno.readDirSync(WEKA)].map(({ name }) => join(WEKA, name))];
      const program = join(ROOT, "tests/system/DumpArff.java");
      const dumps = (await run("java", ["-cp", WEKA_JAR, program, ...paths])).match(/^\[\[.*/gm)!;
      assert.equal(dumps.length, paths.length);
      for (const [at, path] of paths.entries()) {
        const table = await readTable(path);
        const rows = table.rows().map((row) => table.columns.map((name) => row[name]));
        assert.deepEqual([table.columns, ...rows], JSON.parse(dumps[at]), path);
      }
    } finally {
      Deno.removeSync(edges);
    }
  },
);

Deno.test("words agrees with scikit-learn on the Reuters grain stories", { ignore }, async () => {
  const [train, test] = await Promise.all(
    ["train", "test"].map((part) => readTable(`${WEKA}/ReutersGrain-${part}.arff`)),
  );
  const data = dataset(train, { target: "class-att", text: ["Text"] });
  const split = (text: string) => text.toLowerCase().match(/\b\w\w+\b/g) ?? [];
  // The sums of P(grain) over the 604 test stories.
  const expected = {
    "multinomial": 62.1402522375,
    "bernoulli": 30.4231879366,
    "complement": 67.22189724,
  };
  for (const form of ["multinomial", "bernoulli", "complement"] as const) {
    const priors = form === "complement" ? "uniform" : undefined;
    const model = naiveBayes({ priors, columns: { Text: words({ form, split }) } }).fit(data);
    assertClose(
      allProbabilities(model, test).slice(604).reduce((sum, p) => sum + p),
      expected[form],
      1e-7,
    );
  }
});
