// Finds or installs JupyterLab, and runs it with the Deno kernel and nothing of the user's set-up.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const NOTEBOOKS: string = join(ROOT, "notebooks");

const TOOLS = join(ROOT, ".tools");
const INSTALLED = join(TOOLS, "jupyterlab");
const IS_WINDOWS = Deno.build.os === "windows";

export function findProgram(
  name: string,
  folders: string[] = (Deno.env.get("PATH") ?? "").split(delimiter),
): string | undefined {
  const names = IS_WINDOWS ? [`${name}.exe`, `${name}.bat`] : [name];
  return folders.flatMap((folder) => names.map((file) => join(folder, file))).find(existsSync);
}

export function programsIn(environment: string): string[] {
  return [join(environment, IS_WINDOWS ? "Scripts" : "bin"), environment];
}

export async function succeeds(program: string, args: string[]): Promise<boolean> {
  return (await new Deno.Command(program, { args }).spawn().status).success;
}

/** Installs conda-forge packages into a folder, if the machine has a package manager for them. */
export async function installWithConda(folder: string, packages: string[]): Promise<boolean> {
  const conda = ["micromamba", "mamba", "conda"].map((name) => findProgram(name)).find(Boolean);
  const from = ["--override-channels", "--channel", "conda-forge"];
  return conda !== undefined &&
    await succeeds(conda, ["create", "--yes", "--quiet", "--prefix", folder, ...from, ...packages]);
}

async function installWithPip(): Promise<boolean> {
  const python = findProgram("python3") ?? findProgram("python");
  if (!python || !await succeeds(python, ["-m", "venv", "--clear", INSTALLED])) return false;
  const ownPython = findProgram("python", programsIn(INSTALLED))!;
  return succeeds(ownPython, ["-m", "pip", "install", "--quiet", "jupyterlab"]);
}

async function findOrInstall(program: string): Promise<string> {
  const find = (): string | undefined =>
    findProgram(program) ?? findProgram(program, programsIn(INSTALLED));
  if (!find()) {
    console.log("Installing JupyterLab into .tools/, once. This takes a minute or two.");
    // An install that was cut short leaves a folder that the package managers refuse.
    if (existsSync(INSTALLED)) await Deno.remove(INSTALLED, { recursive: true });
    await installWithConda(INSTALLED, ["jupyterlab", "nbconvert"]) || await installWithPip();
  }
  const found = find();
  if (found) return found;
  console.error(
    "JupyterLab is not on PATH and could not be installed. Install it (pip install jupyterlab), " +
      "or install micromamba or Python 3 with venv, and run this command again.",
  );
  Deno.exit(1);
}

/** Jupyter keeps its kernels, settings and secrets under `home`, and none in the user's folders. */
export async function jupyterCommand(
  program: "jupyter-lab" | "jupyter-nbconvert",
  options: Deno.CommandOptions,
  home: string = join(TOOLS, "jupyter"),
): Promise<Deno.Command> {
  const path = await findOrInstall(program);
  const kernelFolder = join(home, "data", "kernels", "deno");
  const argv = [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"];
  await Deno.mkdir(kernelFolder, { recursive: true });
  await Deno.writeTextFile(
    join(kernelFolder, "kernel.json"),
    JSON.stringify({ argv, display_name: "Deno", language: "typescript" }),
  );
  const env = {
    JUPYTER_PATH: join(home, "data"),
    JUPYTER_DATA_DIR: join(home, "data"),
    JUPYTER_CONFIG_DIR: join(home, "config"),
    JUPYTER_RUNTIME_DIR: join(home, "runtime"),
    JUPYTERLAB_SETTINGS_DIR: join(home, "settings"),
    JUPYTERLAB_WORKSPACES_DIR: join(home, "workspaces"),
    IPYTHONDIR: join(home, "ipython"),
  };
  return new Deno.Command(path, { ...options, env: { ...env, ...options.env } });
}

/** Loopback only. Jupyter's token stays on. */
export function labArguments(folder: string): string[] {
  const asRoot = Deno.uid() === 0 ? ["--allow-root"] : [];
  return ["--ip=127.0.0.1", `--ServerApp.root_dir=${folder}`, ...asRoot];
}
