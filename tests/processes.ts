import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../notebooks/scripts/jupyter.ts";

/** Runs a program, which must succeed, and gives what it printed. */
export async function run(program: string, args: string[], cwd = ROOT, variables = {}) {
  const env = { NO_COLOR: "1", ...variables };
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd, env }).output();
  const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.ok(success, `${program} ${args.join(" ")}\n${printed}${errors}`);
  return printed;
}

export async function withFolder(use: (folder: string) => Promise<void>) {
  const folder = await Deno.makeTempDir();
  try {
    await use(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Copies the files that a clone would have, as they are now. */
export async function copyCheckout(to: string) {
  const listed = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of listed.split("\0").filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(to, file));
  }
}

export function writeNotebook(
  folder: string,
  sources: string[],
  name = "scratch",
  kernel = "deno",
) {
  const cells = sources.map((source, index) => (
    { cell_type: "code", id: `c${index}`, metadata: {}, source, outputs: [], execution_count: null }
  ));
  const metadata = { kernelspec: { name: kernel, display_name: kernel } };
  const path = join(folder, `${name}.ipynb`);
  Deno.writeTextFileSync(path, JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
  return path;
}
