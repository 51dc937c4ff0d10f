import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ROOT } from "../../notebooks/scripts/jupyter.ts";

const LIB = join(ROOT, "lib");
const ORDER =
  "checks math display data files engine likelihoods models evaluate plot datasets.ts mod.ts packed_types.ts"
    .split(
      " ",
    );

const imports = new Map(
  readdirSync(LIB, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".ts"))
    .map((file) => {
      const paths = Deno.readTextFileSync(join(LIB, file)).matchAll(
        /(?:from |import\()"(\.[^"]*\.ts)"/g,
      );
      return [file, [...paths].map(([, path]) => join(dirname(file), path))];
    }),
);

Deno.test("a folder imports only from those before it", () => {
  const rankOf = (file: string) => ORDER.indexOf(file.split(sep)[0]);
  for (const [file, imported] of imports) {
    assert.ok(rankOf(file) >= 0, file);
    for (const other of imported) {
      assert.ok(rankOf(other) <= rankOf(file), `${file} imports ${other}`);
    }
  }
});

Deno.test("no files import each other in a circle, not even for types", () => {
  const cleared = new Set<string>();
  function visit(file: string, path: string[]) {
    assert.ok(!path.includes(file), [...path, file].join(" → "));
    if (!cleared.has(file)) {
      for (const other of imports.get(file)!) {
        visit(other, [...path, file]);
      }
    }
    cleared.add(file);
  }
  for (const file of imports.keys()) visit(file, []);
});
