// deno task lab: opens JupyterLab on the notebooks. Further arguments go to JupyterLab.
import { jupyterCommand, labArguments, NOTEBOOKS, succeeds } from "./jupyter.ts";

// Otherwise the first cell would sit silent while its packages download.
await succeeds(Deno.execPath(), ["install", "--quiet"]);

const args = [...labArguments(NOTEBOOKS), ...Deno.args];
const lab = (await jupyterCommand("jupyter-lab", { args })).spawn();
// Ctrl-C reaches JupyterLab too, which asks before it shuts down.
Deno.addSignalListener("SIGINT", () => {});
if (Deno.build.os !== "windows") Deno.addSignalListener("SIGTERM", () => lab.kill());
Deno.exit((await lab.status).code);
