// The README's two ways of installing elsewhere, each from an empty folder.
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import readme from "../../README.md" with { type: "text" };
import { copyCheckout, run, withFolder } from "../processes.ts";

const PROGRAM = `
import { adaBoost, compare, naiveBayes } from "@bayesboost/bayesboost";
import { german } from "@bayesboost/bayesboost/datasets";
import { foldPlot } from "@bayesboost/bayesboost/plot";
const boosting = adaBoost(naiveBayes(), { rounds: 100, resample: 0.9 });
const comparison = await compare({ "Naive Bayes": naiveBayes(), AdaBoost: boosting }, german());
console.log(comparison.table, foldPlot(comparison).svg);
`;

for (const way of ["a clone", "a tarball"]) {
  Deno.test(`the README's recipe for ${way} runs the german experiment and draws a figure`, () =>
    withFolder(async (folder) => {
      const [origin, project] = [join(folder, "origin"), join(folder, "project")];
      await copyCheckout(origin);
      const identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"];
      for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "test"]]) {
        await run("git", args, origin);
      }
      Deno.mkdirSync(project);
      const recipe = readme.match(new RegExp(`From ${way}[^]*?\`\`\`sh\n([^]*?)\`\`\``))![1];
      await run(
        "sh",
        ["-ec", recipe.replaceAll("REPOSITORY_URL", pathToFileURL(origin).href)],
        project,
      );
      Deno.writeTextFileSync(join(project, "main.ts"), PROGRAM);
      const printed = await run(Deno.execPath(), ["run", "--check", "main.ts"], project);
      assert.match(printed, /Naive Bayes +0\.7[45]/);
      assert.match(printed, /<svg xmlns.*Accuracy in every fold/);
    }));
}
