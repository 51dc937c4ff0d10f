import assert from "node:assert/strict";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import {
  codeCells,
  joined,
  notebookPaths,
  readNotebook,
} from "../../notebooks/scripts/notebook.ts";
import { writeNotebook } from "../processes.ts";
import { command, until, withLab } from "./lab.ts";

/** For each code cell: its prompt, and the text and images that it shows. */
const cellsOn = (page: Page) =>
  page.evaluate<{ prompt: string; text: string; images: string[] }[]>(`
    [...document.querySelectorAll(".jp-CodeCell")].map((cell) => ({
      prompt: cell.querySelector(".jp-InputPrompt")?.textContent,
      text: [...cell.querySelectorAll(".jp-OutputArea-output")].map((o) => o.textContent).join("").trim(),
      images: [...cell.querySelectorAll(".jp-OutputArea-output img")].map((image) => image.src),
    }))`);

const outputsOn = async (page: Page) =>
  (await cellsOn(page)).map(({ text, images }) => ({ text, images }));

/** How many figures have decoded, take up room, and hold dark ink on a white ground. */
const legibleFigures = (page: Page) =>
  page.evaluate<number>(`
    [...document.querySelectorAll(".jp-OutputArea-output img")].filter((image) => {
      if (!image.naturalWidth || !image.clientWidth || !image.alt) return false;
      const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
      canvas.drawImage(image, 0, 0);
      const { data } = canvas.getImageData(0, 0, image.naturalWidth, image.naturalHeight);
      return data.slice(0, 4).every((channel) => channel === 255) && data.some((channel) => channel < 80);
    }).length`);

const untilPrompt = (page: Page, cell: number, prompt: string) =>
  until(
    `the prompt ${prompt}`,
    async () => (await cellsOn(page)).at(cell)?.prompt === `[${prompt}]:`,
  );

async function checkNotebook(page: Page, path: string) {
  const cells = codeCells(readNotebook(path));
  const html = cells.flatMap(({ outputs }) =>
    outputs!.map(({ data }) => joined(data?.["text/html"]))
  );
  const figureCount = html.filter((output) => output.includes("<img")).length;
  assert.ok(figureCount >= 3);
  assert.equal(
    await page.evaluate(
      "jupyterapp.shell.currentWidget.content.widgets.some((c) => c.model.type === 'code' && !c.model.trusted)",
    ),
    true,
  );
  for (const theme of ["JupyterLab Dark", "JupyterLab Light"]) {
    await command(page, "apputils:change-theme", { theme });
    await page.waitForSelector(`body[data-jp-theme-name="${theme}"]`, { state: "attached" });
    await until(`every figure in ${theme}`, async () => await legibleFigures(page) === figureCount);
  }
  const saved = await outputsOn(page);
  for (const pass of [1, 2]) {
    await command(page, "notebook:clear-all-cell-outputs");
    await until("no outputs", async () => await legibleFigures(page) === 0);
    await command(page, "notebook:run-all-cells");
    await untilPrompt(page, -1, String(pass * cells.length));
    await until("the last output", async () => {
      const { text, images } = (await cellsOn(page)).at(-1)!;
      return text || images.length;
    });
    assert.deepEqual(await outputsOn(page), saved);
  }
}

const INTERRUPTED = [
  `import { adaBoost, crossValidate, naiveBayes, show } from "bayesboost";
  import { german } from "bayesboost/datasets";
  const kept = "still here";`,
  "await crossValidate(adaBoost(naiveBayes(), { resample: 1, rounds: 500 }), german(), { repeats: 1000 });",
  "show(kept);",
];

Deno.test({
  name: "in JupyterLab",
  // Playwright leaves timers of its own running.
  sanitizeOps: false,
  sanitizeResources: false,
  fn: (test) =>
    withLab(async (lab) => {
      for (const path of notebookPaths()) {
        await test.step(`${basename(path)} shows its figures, and Run All twice changes nothing`, async () => {
          const page = await lab.open(basename(path));
          await checkNotebook(page, path);
          await page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()");
          await page.close();
        });
      }
      await test.step("long work shows progress, and an interrupt keeps the kernel's state", async () => {
        const page = await lab.open(basename(writeNotebook(lab.notebooks, INTERRUPTED)));
        await command(page, "notebook:run-all-cells");
        await page.waitForSelector(".jp-OutputArea-output progress");
        await command(page, "notebook:interrupt-kernel");
        await until("the interrupt", async () =>
          (await cellsOn(page))[1].text.includes("Interrupted"));
        await page.locator(".jp-CodeCell .jp-InputPrompt").last().click();
        await command(page, "notebook:run-cell");
        await until("the kept value", async () =>
          (await cellsOn(page))[2].text === "still here");
      });
    }),
});
