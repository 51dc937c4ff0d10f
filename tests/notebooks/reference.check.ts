import assert from "node:assert/strict";
import { join } from "node:path";
import reference from "../../lib/README.md" with { type: "text" };
import readme from "../../README.md" with { type: "text" };
import { codeCells, errorsIn, execute, joined } from "../../notebooks/scripts/notebook.ts";
import { copyCheckout, withFolder, writeNotebook } from "../processes.ts";

Deno.test("the manual's examples, pasted into one notebook, each show something", () =>
  withFolder(async (folder) => {
    const examples = [...(readme + reference).matchAll(/```ts\n([^]*?)```/g)].map(([, code]) =>
      code
    );
    assert.ok(examples.length > 10);
    await copyCheckout(folder);
    const { fresh } = await execute(writeNotebook(join(folder, "notebooks"), examples));
    assert.deepEqual(errorsIn(fresh), []);
    for (const { source, outputs } of codeCells(fresh)) {
      const html = outputs!.map(({ data }) => joined(data?.["text/html"])).join("");
      assert.match(
        html,
        joined(source).includes("bayesboost/plot") ? /<img/ : /<table|<p>/,
        joined(source),
      );
    }
  }));
