// How deno task lab finds or installs JupyterLab. Python, venv and pip are real. JupyterLab itself
// is a local wheel that only says where it ran, so that no test needs a registry.
import assert from "node:assert/strict";
import { join } from "node:path";
import { findProgram } from "../../notebooks/scripts/jupyter.ts";
import { copyCheckout, run, withFolder } from "../processes.ts";

const WHEEL = {
  "jupyterlab/__init__.py": `import sys
def main():
    print("4.0.0" if "--version" in sys.argv else "Started in " + sys.prefix)`,
  "jupyterlab/__main__.py": "from . import main\nmain()",
  "jupyterlab-4.0.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: jupyterlab\nVersion: 4.0.0",
  "jupyterlab-4.0.0.dist-info/WHEEL":
    "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any",
  "jupyterlab-4.0.0.dist-info/entry_points.txt": "[console_scripts]\njupyter-lab = jupyterlab:main",
  "jupyterlab-4.0.0.dist-info/RECORD": "",
};

const ZIP = `import json, sys, zipfile
with zipfile.ZipFile("jupyterlab-4.0.0-py3-none-any.whl", "w") as wheel:
    for name, text in json.loads(sys.argv[1]).items(): wheel.writestr(name, text)
print(sys.executable)`;

Deno.test("deno task lab", (test) =>
  withFolder(async (temporary) => {
    const folder = Deno.realPathSync(temporary);
    const [bin, clone, moved] = ["bin", "clone", "moved clone"].map((name) => join(folder, name));
    const anyPython = findProgram("python3") ?? findProgram("python")!;
    const python = (await run(anyPython, ["-c", ZIP, JSON.stringify(WHEEL)], folder)).trim();
    await copyCheckout(clone);
    Deno.mkdirSync(bin);
    const putOnPath = (name: string, script: string) =>
      Deno.writeTextFileSync(join(bin, name), script, { mode: 0o755 });
    const variables = { PATH: bin, PIP_NO_INDEX: "1", PIP_FIND_LINKS: folder };
    const lab = (cwd: string) => run(Deno.execPath(), ["task", "lab"], cwd, variables);
    const startedIn = (cwd: string) => `Started in ${join(cwd, ".tools", "jupyterlab")}\n`;

    await test.step("says what to install when no Python can even start", async () => {
      putOnPath("python3", "#!/no/such/python\n");
      await assert.rejects(lab(clone), /could not be installed\. Install it/);
    });

    await test.step("installs with python when python3 is broken", async () => {
      putOnPath("python3", "#!/bin/sh\nexit 127\n");
      putOnPath("python", `#!/bin/sh\nexec "${python}" "$@"\n`);
      assert.ok((await lab(clone)).endsWith(startedIn(clone)));
    });

    await test.step("starts after the clone is moved, without installing again", async () => {
      Deno.renameSync(clone, moved);
      assert.equal(await lab(moved), startedIn(moved));
      const kernel = join(moved, ".tools", "jupyter", "data", "kernels", "deno", "kernel.json");
      assert.match(Deno.readTextFileSync(kernel), /moved%20clone\/notebooks\/scripts\/stoppable/);
    });

    await test.step("prefers a JupyterLab on PATH, unless it is broken or too old", async () => {
      const ofVersion = (version: string) =>
        `#!/bin/sh\n[ "$1" = --version ] && echo ${version} || echo Started from PATH\n`;
      putOnPath("jupyter-lab", ofVersion("4.2.5"));
      assert.equal(await lab(moved), "Started from PATH\n");
      for (const script of [ofVersion("3.6.8"), "#!/no/such/python\n"]) {
        putOnPath("jupyter-lab", script);
        assert.equal(await lab(moved), startedIn(moved));
      }
    });
  }));
