import assert from "node:assert/strict";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import {
  codeCells,
  joined,
  notebookPaths,
  readNotebook,
} from "../../notebooks/scripts/notebook.ts";
import { command, until, withLab } from "./lab.ts";

/** For each code cell: its prompt, and the text and images that it shows, less any controls. */
const cellsOn = (page: Page) =>
  page.evaluate<{ prompt: string; text: string; images: string[] }[]>(`
    [...document.querySelectorAll(".jp-CodeCell")].map((cell) => ({
      prompt: cell.querySelector(".jp-InputPrompt")?.textContent,
      text: [...cell.querySelectorAll(".jp-OutputArea-output")]
        .map((output) => (output.querySelector(".explore-frame") ?? output).textContent).join("").trim(),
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

/** Every slider and menu gives different frames at its two ends, and every figure in them draws. */
async function checkControls(page: Page, count: number) {
  const players = page.locator("div:has(> .explore-controls :is(input, select))");
  await until("the controls", async () => await players.count() === count);
  const figureCount = await legibleFigures(page);
  for (const player of await players.all()) {
    const frame = () => player.locator(".explore-frame").innerHTML();
    for (const control of await player.locator("input, select").all()) {
      for (const key of await control.inputValue() === "0" ? ["End", "Home"] : ["Home", "End"]) {
        const before = await frame();
        await control.press(key);
        await until("another frame", async () => await frame() !== before);
        assert.equal(await legibleFigures(page), figureCount);
      }
    }
  }
}

async function checkNotebook(page: Page, path: string) {
  const cells = codeCells(readNotebook(path));
  const html = cells.flatMap(({ outputs }) =>
    outputs!.map(({ data }) => joined(data?.["text/html"]))
  );
  const figureCount = html.join("").split("<img ").length - 1;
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
  await checkControls(page, html.filter((output) => output.includes("explore-controls")).length);
}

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
    }),
});
