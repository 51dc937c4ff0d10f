// Drives a real JupyterLab, on a fresh and untrusted copy of the project, with Chromium.
import { join } from "node:path";
import { chromium, type Page } from "playwright-core";
import { findProgram, jupyterCommand, labArguments } from "../../notebooks/scripts/jupyter.ts";
import { copyCheckout, withFolder } from "../processes.ts";

export interface Lab {
  notebooks: string;
  open(name: string): Promise<Page>;
}

/** Waits until `probe` gives something, for at most two minutes. */
export async function until<Found>(what: string, probe: () => Promise<Found>) {
  for (let attempt = 0; attempt < 1200; attempt++) {
    const found = await probe();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

export function command(page: Page, name: string, args = {}) {
  return page.evaluate(
    `void jupyterapp.commands.execute(${JSON.stringify(name)}, ${JSON.stringify(args)})`,
  );
}

export function untilKernel(page: Page, condition = 'status === "idle"') {
  const kernel = "globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel";
  return until("the kernel", () => page.evaluate(`${kernel}?.${condition}`));
}

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const path = Deno.env.get("CHROMIUM") ?? names.map((name) => findProgram(name)).find(Boolean);
  if (!path) throw new Error("The browser test needs Chromium on PATH, or its path in CHROMIUM.");
  return path;
}

export function withLab(use: (lab: Lab) => Promise<void>) {
  return withFolder(async (folder) => {
    const [home, notebooks] = [join(folder, "home"), join(folder, "project", "notebooks")];
    await copyCheckout(join(folder, "project"));
    // JupyterLab otherwise draws only the cells that are in view.
    const settings = join(home, "settings", "@jupyterlab", "notebook-extension");
    Deno.mkdirSync(settings, { recursive: true });
    Deno.writeTextFileSync(
      join(settings, "tracker.jupyterlab-settings"),
      '{"windowingMode":"none"}',
    );

    const args = [
      ...labArguments(notebooks),
      "--no-browser",
      "--LabApp.expose_app_in_browser=True",
    ];
    args.push("--LabApp.news_url=None", "--LabApp.extension_manager=readonly");
    await using _server = (await jupyterCommand("jupyter-lab", { args, stderr: "null" }, home))
      .spawn();
    const { url, token } = await until("JupyterLab", async () => {
      const info = await Deno.readTextFile(join(home, "runtime", `jpserver-${_server.pid}.json`))
        .catch(() => "");
      return info.endsWith("}") && JSON.parse(info);
    });
    const browser = await chromium.launch({ executablePath: findChromium() });
    try {
      await use({
        notebooks,
        async open(name) {
          const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
          await page.goto(
            `${url}lab/workspaces/${crypto.randomUUID()}/tree/${name}?token=${token}`,
          );
          await untilKernel(page);
          return page;
        },
      });
    } finally {
      await browser.close();
    }
  });
}
