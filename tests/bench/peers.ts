// Sets up and runs scikit-learn, LightGBM, R's naivebayes and Weka.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  findProgram,
  installWithConda,
  programsIn,
  ROOT,
  succeeds,
} from "../../notebooks/scripts/jupyter.ts";
import type { Timing } from "./timing.ts";

export interface Peer {
  name: string;
  /** How far its probabilities may be from ours, given its own conventions. */
  tolerance: number;
  command: string[];
}

const SCRIPTS = join(ROOT, "tests", "bench", "peers");
const ENVIRONMENT = join(ROOT, ".tools", "peers");

export async function setUpPeers(): Promise<Peer[]> {
  const packages = ["python", "scikit-learn", "pandas", "lightgbm", "r-base", "r-naivebayes"];
  const find = (name: string): string | undefined => findProgram(name, programsIn(ENVIRONMENT));
  const isInstalled = find("Rscript") && await succeeds(find("python")!, ["-c", "import lightgbm"]);
  if (!isInstalled && !await installWithConda(ENVIRONMENT, packages)) {
    throw new Error("The peers install from conda-forge. Install micromamba, and run this again.");
  }
  const [java, weka] = [
    findProgram("java"),
    Deno.env.get("WEKA_JAR") ?? "/usr/share/java/weka.jar",
  ];
  const classes = join(ENVIRONMENT, "classes");
  const compile = ["-cp", weka, "-d", classes, join(SCRIPTS, "Weka.java")];
  if (!java || !findProgram("javac") || !existsSync(weka) || !await succeeds("javac", compile)) {
    throw new Error("Weka 3.6 needs a JDK: apt-get install weka default-jdk, or set WEKA_JAR.");
  }
  return [
    {
      name: "scikit-learn",
      tolerance: 1e-6,
      command: [find("python")!, "-B", join(SCRIPTS, "scikit.py")],
    },
    {
      name: "LightGBM",
      tolerance: 0,
      command: [find("python")!, "-B", join(SCRIPTS, "light_gbm.py")],
    },
    // R divides the variance by n − 1.
    { name: "R", tolerance: 1e-4, command: [find("Rscript")!, join(SCRIPTS, "naivebayes.R")] },
    // Weka smooths the prior and rounds numbers to their usual gap.
    {
      name: "Weka",
      tolerance: 1e-3,
      command: [java, "-Xmx6g", "-cp", [weka, classes].join(delimiter), "Weka"],
    },
  ];
}

/** `part` is "small", "large", "suite" or "field". A peer skips the jobs that it cannot do. */
export async function runPeer(
  { name, command }: Peer,
  part: string,
  folder: string,
): Promise<Timing[]> {
  const env = Deno.env.toObject();
  // These would hold NumPy to a slower kernel than it picks for itself.
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  const [program, ...args] = [...command, part, folder];
  const options = { args, env, clearEnv: true, stderr: "inherit" } as const;
  const { success, stdout } = await new Deno.Command(program, options).output();
  if (!success) throw new Error(`${name} failed on the ${part} jobs.`);
  const lines = new TextDecoder().decode(stdout).split("\n");
  return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
}
