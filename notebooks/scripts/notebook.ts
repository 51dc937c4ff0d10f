// Reads, executes and compares notebooks.
import { execFileSync } from "node:child_process";
import { basename, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { jupyterCommand, NOTEBOOKS, ROOT } from "./jupyter.ts";

type Text = string | string[];

export interface Output {
  output_type: string;
  data?: Record<string, Text>;
  metadata?: { bayesboost?: { passing?: boolean } };
  text?: Text;
  ename?: string;
  evalue?: string;
}

export interface Cell {
  cell_type: string;
  source: Text;
  metadata: { execution?: Record<string, string> };
  outputs?: Output[];
}

export interface Notebook {
  cells: Cell[];
  metadata: Record<string, unknown>;
}

export function joined(text: Text = ""): string {
  return [text].flat().join("");
}

export function notebookPaths(): string[] {
  const names = [...Deno.readDirSync(NOTEBOOKS)].map(({ name }) => name);
  return names.filter((name) => /^\d\d-.*\.ipynb$/.test(name)).sort().map((n) =>
    join(NOTEBOOKS, n)
  );
}

export function readNotebook(path: string): Notebook {
  return JSON.parse(Deno.readTextFileSync(path));
}

/**
 * A notebook's text as `deno fmt` would leave it. deno.json keeps `deno fmt --check` itself off the
 * notebooks, because it fails on any cell without a last newline, which `deno fmt` takes away.
 */
export function formatted(path: string): string {
  const options = { input: Deno.readTextFileSync(path), cwd: ROOT, maxBuffer: Infinity };
  return execFileSync(Deno.execPath(), ["fmt", "--ext=ipynb", "-"], options).toString();
}

export function codeCells({ cells }: Notebook): Cell[] {
  return cells.filter(({ cell_type }) => cell_type === "code");
}

/** Not a progress bar, nor the empty result that follows each of the library's displays. */
function isLasting({ data, metadata }: Output): boolean {
  return !metadata?.bayesboost?.passing && (!data || Object.keys(data).length > 0);
}

/**
 * Runs a notebook in the real kernel, and then `moreCode`, a cell each. Gives it with fresh outputs,
 * and each code cell's time.
 */
export async function execute(
  path: string,
  moreCode: string[] = [],
): Promise<{ fresh: Notebook; seconds: number[] }> {
  const notebook = readNotebook(path);
  notebook.cells.push(...moreCode.map((source, index) => (
    {
      cell_type: "code",
      id: `more-${index}`,
      source,
      metadata: {},
      outputs: [],
      execution_count: null,
    }
  )));
  const args = ["--to=notebook", "--execute", "--allow-errors", "--stdin", "--stdout"];
  const command = await jupyterCommand("jupyter-nbconvert", {
    args: [...args, "--ExecutePreprocessor.timeout=300"],
    cwd: dirname(path),
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  });
  const converter = command.spawn();
  await new Blob([JSON.stringify(notebook)]).stream().pipeTo(converter.stdin);
  const { success, stdout, stderr } = await converter.output();
  if (!success) throw new Error(`${basename(path)}: ${new TextDecoder().decode(stderr)}`);
  const fresh: Notebook = JSON.parse(new TextDecoder().decode(stdout));
  fresh.metadata = notebook.metadata;
  const seconds = codeCells(fresh).map((cell) => {
    const { "iopub.status.busy": start, "iopub.status.idle": end } = cell.metadata.execution ?? {};
    delete cell.metadata.execution;
    cell.outputs = cell.outputs!.filter(isLasting);
    return (Date.parse(end) - Date.parse(start)) / 1000;
  });
  return { fresh, seconds };
}

function placeOf(cell: Cell, index: number): string {
  return `code cell ${index + 1} (${joined(cell.source).split("\n")[0].slice(0, 60)})`;
}

export function errorsIn(notebook: Notebook): string[] {
  return codeCells(notebook).flatMap((cell, index) =>
    cell.outputs!.filter(({ output_type }) => output_type === "error").map(({ ename, evalue }) =>
      `${placeOf(cell, index)} threw ${ename}: ${stripVTControlCharacters(evalue ?? "")}`
    )
  );
}

function shownBy({ outputs = [] }: Cell): string[] {
  return outputs.filter(isLasting).map(({ data, text }) =>
    joined(data?.["text/html"] ?? data?.["text/plain"] ?? text)
  );
}

/** Where a fresh run's outputs are missing, or differ from the saved ones. */
export function differences(saved: Notebook, fresh: Notebook): string[] {
  const freshCells = codeCells(fresh);
  return codeCells(saved).flatMap((cell, index) => {
    const [before, after] = [cell, freshCells[index]].map(shownBy);
    if (after.length < before.length) return `${placeOf(cell, index)} has an output missing`;
    if (before.join("\0") === after.join("\0")) return [];
    return `${placeOf(cell, index)} has a stale output; run deno task refresh`;
  });
}
