// Finds or installs JupyterLab, and runs it with the Deno kernel and nothing of the user's set-up.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import serverConfig from "./server_config.py" with { type: "text" };

export const ROOT: string = fileURLToPath(new URL("../..", import.meta.url));
export const NOTEBOOKS: string = join(ROOT, "notebooks");

const TOOLS = join(ROOT, ".tools");
const INSTALLED = join(TOOLS, "jupyterlab");
const IS_WINDOWS = Deno.build.os === "windows";
/** Older versions of JupyterLab lack what server_config.py extends. */
const OLDEST_VERSION = 4;
const MODULES = { "jupyter-lab": "jupyterlab", "jupyter-nbconvert": "nbconvert" } as const;

type Program = keyof typeof MODULES;
type CommandLine = [program: string, ...args: string[]];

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

/** False too for a program that cannot even start. */
export async function succeeds(program: string, args: string[]): Promise<boolean> {
  try {
    return (await new Deno.Command(program, { args }).spawn().status).success;
  } catch {
    return false;
  }
}

/** Installs conda-forge packages into a folder, if the machine has a package manager for them. */
export async function installWithConda(folder: string, packages: string[]): Promise<boolean> {
  const conda = ["micromamba", "mamba", "conda"].map((name) => findProgram(name)).find(Boolean);
  const from = ["--override-channels", "--channel", "conda-forge"];
  return conda !== undefined &&
    await succeeds(conda, ["create", "--yes", "--quiet", "--prefix", folder, ...from, ...packages]);
}

function ownPython(): string | undefined {
  return findProgram("python", programsIn(INSTALLED));
}

async function installWithPip(): Promise<boolean> {
  for (const python of ["python3", "python"].map((name) => findProgram(name))) {
    if (!python || !await succeeds(python, ["-m", "venv", "--clear", INSTALLED])) continue;
    const install = ["-m", "pip", "install", "--quiet", `jupyterlab>=${OLDEST_VERSION}`];
    if (await succeeds(ownPython()!, install)) return true;
  }
  return false;
}

/** Being there is not enough: a version manager's stand-in, for one, may have nothing to run. */
function works([program, ...args]: CommandLine): boolean {
  try {
    const options: Deno.CommandOptions = { args: [...args, "--version"], stderr: "null" };
    const { success, stdout } = new Deno.Command(program, options).outputSync();
    return success && parseInt(new TextDecoder().decode(stdout)) >= OLDEST_VERSION;
  } catch {
    return false;
  }
}

function findWorking(program: Program): CommandLine | undefined {
  // An install's own scripts name their Python by a full path, and break when the clone is moved.
  const candidates = [[findProgram(program)], [ownPython(), "-m", MODULES[program]]];
  return candidates.filter((line): line is CommandLine => line[0] !== undefined).find(works);
}

async function install(program: Program): Promise<CommandLine> {
  console.log("Installing JupyterLab into .tools/, once. This takes a minute or two.");
  // An install that was cut short leaves a folder that the package managers refuse.
  if (existsSync(INSTALLED)) await Deno.remove(INSTALLED, { recursive: true });
  await installWithConda(INSTALLED, ["jupyterlab", "nbconvert"]) || await installWithPip();
  const found = findWorking(program);
  if (found) return found;
  console.error(
    `JupyterLab ${OLDEST_VERSION} or later is not on PATH and could not be installed. Install it ` +
      "(pip install jupyterlab), or install micromamba or Python 3 with venv, and run this again.",
  );
  Deno.exit(1);
}

/** Written at every start, since the paths in them change when Deno or the clone is moved. */
async function writeSettings(home: string): Promise<void> {
  const [kernel, config] = [join(home, "data", "kernels", "deno"), join(home, "config")];
  for (const folder of [kernel, config]) await Deno.mkdir(folder, { recursive: true });
  await Deno.writeTextFile(join(config, "jupyter_server_config.py"), serverConfig);
  await Deno.writeTextFile(
    join(kernel, "kernel.json"),
    JSON.stringify({
      argv: [Deno.execPath(), "jupyter", "--kernel", "--conn", "{connection_file}"],
      display_name: "Deno",
      language: "typescript",
      // The default, a signal, would kill the kernel.
      interrupt_mode: "message",
      metadata: { stoppable: import.meta.resolve("./stoppable.ts") },
    }),
  );
}

const commandLines: Partial<Record<Program, CommandLine>> = {};

/** Jupyter keeps its kernels, settings and secrets under `home`, and none in the user's folders. */
export async function jupyterCommand(
  program: Program,
  options: Deno.CommandOptions,
  home: string = join(TOOLS, "jupyter"),
): Promise<Deno.Command> {
  const [path, ...leading] = commandLines[program] ??= findWorking(program) ??
    await install(program);
  await writeSettings(home);
  const env = {
    JUPYTER_PATH: join(home, "data"),
    JUPYTER_DATA_DIR: join(home, "data"),
    JUPYTER_CONFIG_DIR: join(home, "config"),
    JUPYTER_RUNTIME_DIR: join(home, "runtime"),
    JUPYTERLAB_SETTINGS_DIR: join(home, "settings"),
    JUPYTERLAB_WORKSPACES_DIR: join(home, "workspaces"),
    IPYTHONDIR: join(home, "ipython"),
  };
  const args = [...leading, ...options.args ?? []];
  return new Deno.Command(path, { ...options, args, env: { ...env, ...options.env } });
}

/** Loopback only. Jupyter's token stays on. */
export function labArguments(folder: string): string[] {
  const asRoot = Deno.uid() === 0 ? ["--allow-root"] : [];
  return ["--ip=127.0.0.1", `--ServerApp.root_dir=${folder}`, ...asRoot];
}
