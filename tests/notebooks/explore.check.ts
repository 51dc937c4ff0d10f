import assert from "node:assert/strict";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import { execute } from "../../notebooks/scripts/notebook.ts";
import { writeNotebook } from "../processes.ts";
import { command, until, withLab } from "./lab.ts";

const MARKUP = "<b id=leak>$x$</b></script>";

const CELLS = [
  `import { explore, linePlot } from "bayesboost/plot";
  const markup = ${JSON.stringify(MARKUP)};`,
  `await explore({ size: [1, 2.5, 4, 8], [markup]: ["flat", "deep", markup] }, (at) => [
    at.size + " " + at[markup],
    linePlot({ x: [0, 1], y: [0, at.size] }, { x: "x", y: "y", title: "天 " + at.size }),
  ], { start: { size: 2.5 } });`,
  `await explore({ other: [10, 20] }, ({ other }) => "other " + other);`,
];

const frameOf = (page: Page, player = 0) => page.locator(".explore-frame").nth(player);

const untilFrame = (page: Page, text: string, player = 0) =>
  until(text, async () => (await frameOf(page, player).innerText()).trim() === text);

/** The text of the figure on show, if the browser has decoded it. */
const figureOn = (page: Page) =>
  page.evaluate<string>(`(async () => {
    const image = document.querySelector(".explore-frame img");
    await image.decode();
    return (await fetch(image.src)).text();
  })()`);

/** How much lighter each control's text is than what is behind it, from -255 to 255. */
const contrasts = (page: Page) =>
  page.evaluate<number[]>(`
    [...document.querySelectorAll(".explore-controls :is(span, b, select)")].map((element) => {
      const green = (colour) => Number(colour.match(/\\d+/g)[1]);
      const ground = element.closest("select, .jp-Notebook");
      return green(getComputedStyle(element).color) - green(getComputedStyle(ground).backgroundColor);
    })`);

Deno.test({
  name: "explore, in JupyterLab",
  // Playwright leaves timers of its own running.
  sanitizeOps: false,
  sanitizeResources: false,
  fn: (test) =>
    withLab(async (lab) => {
      const path = writeNotebook(lab.notebooks, CELLS);
      Deno.writeTextFileSync(path, JSON.stringify((await execute(path)).fresh));
      const page = await lab.open(basename(path));
      const slider = page.getByRole("slider", { name: "size" });
      const menu = page.getByRole("combobox", { name: MARKUP });

      await test.step("is a still while the notebook is not trusted", async () => {
        const output = page.locator(".jp-OutputArea-output").first();
        assert.match(await output.innerText(), /^A still, at size = 2\.5, <b id.*\s+2\.5 flat\s*$/);
        assert.ok(await output.locator("img").evaluate((image) => image.naturalWidth) > 0);
        assert.equal(await page.locator(".jp-OutputArea-output :is(input, select)").count(), 0);
      });

      await test.step("follows the mouse once run, with no kernel and no network", async () => {
        const requests: string[] = [];
        page.on("request", (request) => requests.push(request.url()));
        await command(page, "notebook:run-all-cells");
        await page.getByRole("slider", { name: "other" }).waitFor();
        await page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()");
        await slider.hover();
        const { x, y, width, height } = (await slider.boundingBox())!;
        await page.mouse.down();
        for (const [share, size] of [[1, 8], [0, 1]]) {
          await page.mouse.move(x + share * width, y + height / 2, { steps: 5 });
          await untilFrame(page, `${size} flat`);
          assert.ok((await figureOn(page)).includes(`天 ${size}`));
        }
        await page.mouse.up();
        // JupyterLab itself keeps talking to its server.
        const own = /^(data:|http:\/\/127\.0\.0\.1:\d+\/(lab\/)?(api|static)\/)/;
        assert.deepEqual(requests.filter((url) => !own.test(url)), []);
      });

      await test.step("takes the keys that JupyterLab would use for its own commands", async () => {
        await slider.focus();
        for (const [key, size] of [["ArrowRight", 2.5], ["ArrowUp", 4], ["ArrowDown", 2.5]]) {
          await page.keyboard.press(String(key));
          await untilFrame(page, `${size} flat`);
        }
        assert.equal(await slider.getAttribute("aria-valuetext"), "2.5");
        await page.keyboard.press("Tab");
        // In JupyterLab "dd" deletes the cell.
        await page.keyboard.type("dd");
        await untilFrame(page, "2.5 deep");
        assert.equal(await page.locator(".jp-CodeCell").count(), CELLS.length);
      });

      await test.step("keeps users' text as text", async () => {
        await menu.selectOption({ label: MARKUP });
        await untilFrame(page, `2.5 ${MARKUP}`);
        assert.equal(await page.locator("#leak, .jp-OutputArea-output mjx-container").count(), 0);
      });

      await test.step("leaves another cell's frame alone", async () => {
        await untilFrame(page, "other 10", 1);
        await page.getByRole("slider", { name: "other" }).press("End");
        await untilFrame(page, "other 20", 1);
        await untilFrame(page, `2.5 ${MARKUP}`);
      });

      await test.step("is legible in both themes", async () => {
        for (const [theme, sign] of [["JupyterLab Dark", 1], ["JupyterLab Light", -1]] as const) {
          await command(page, "apputils:change-theme", { theme });
          await page.waitForSelector(`body[data-jp-theme-name="${theme}"]`, { state: "attached" });
          await until(theme, async () =>
            Math.min(...(await contrasts(page)).map((c) => sign * c)) > 150);
        }
        assert.equal((await contrasts(page)).length, 10);
      });
    }),
});
