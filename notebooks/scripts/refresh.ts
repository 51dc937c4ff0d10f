// deno task refresh: formats and runs the notebooks, and saves them. Arguments pick some by name.
import { basename, join } from "node:path";
import { NOTEBOOKS } from "./jupyter.ts";
import { errorsIn, execute, formatted, notebookPaths } from "./notebook.ts";
import { readmeFigure } from "./readme_figure.ts";

await Deno.writeTextFile(join(NOTEBOOKS, "figure.svg"), readmeFigure());

for (const path of notebookPaths()) {
  const name = basename(path);
  if (Deno.args.length > 0 && !Deno.args.some((part) => name.includes(part))) continue;
  await Deno.writeTextFile(path, formatted(path));
  const { fresh, seconds } = await execute(path);
  const errors = errorsIn(fresh);
  if (errors.length > 0) {
    console.error(`${name} was not saved: ${errors[0]}`);
    Deno.exitCode = 1;
    continue;
  }
  await Deno.writeTextFile(path, `${JSON.stringify(fresh, null, 1)}\n`);
  const slow = seconds.flatMap((time, index) =>
    index > 0 && time > 1 ? `cell ${index + 1} took ${time.toFixed(1)} s` : []
  );
  console.log([`${name} saved`, ...slow].join("; "));
}
