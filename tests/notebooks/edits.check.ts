// Changes a value in a notebook, as a reader would, and runs all its cells again.
import assert from "node:assert/strict";
import * as runner from "../../notebooks/scripts/notebook.ts";

/** What each cell shows or throws, once `before` has become `after`. */
async function rerun(number: number, before: string, after: string) {
  const path = runner.notebookPaths()[number - 1];
  const sources = runner.codeCells(runner.readNotebook(path)).map((c) => runner.joined(c.source));
  const edited = sources.findIndex((source) => source.includes(before));
  const { fresh } = await runner.execute(
    path,
    sources.with(edited, sources[edited].replace(before, after)),
  );
  const shown = runner.codeCells(fresh).slice(sources.length).map(({ outputs }) =>
    outputs!.map(({ data, evalue }) => evalue ?? runner.joined(data?.["text/plain"])).join("\n")
  );
  return { inEditedCell: shown[edited], inAll: shown.join("\n") };
}

Deno.test("notebook 1 counts and computes the same posterior for a rare disease", async () => {
  const { inAll } = await rerun(1, "prevalence = 0.05", "prevalence = 0.0015");
  // 1.35 ill and 99.85 healthy people in 1,000 test positive.
  assert.match(inAll, /positive +101\.2\n/);
  assert.match(inAll, /P\(ill \| positive\)\n +0\.9 +0\.0133/);
  assert.match(inAll, /^P\(ill \| positive\)\n +0\.0133/m);
});

Deno.test("notebook 2 answers for the day that is set", async () => {
  const { inAll } = await rerun(2, 'Humidity: "High"', 'Humidity: "Normal"');
  // Yes scores 2/189, and No 9/1750.
  assert.match(inAll, /Will they play\? Yes, at 67\.3%/);
});

Deno.test("a slip is named in the cell that holds it", async () => {
  const slips = [
    [1, "prevalence = 0.05", "prevalence = 5", /prevalence must be a share/],
    [2, 'Outlook: "Sunny"', 'Outlook: "Rainy"', /Did you mean "Rain"/],
    [5, "resample = 0.9", "resample = 90", /resample must be/],
  ] as const;
  for (const [number, before, after, message] of slips) {
    assert.match((await rerun(number, before, after)).inEditedCell, message);
  }
});
