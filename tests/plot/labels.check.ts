// The library only estimates how wide a text is. Here Chromium measures it.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { findChromium } from "../notebooks/lab.ts";
import { GALLERY } from "./gallery.ts";

/** Runs in the page. Follows the middle of each line of text, so that tilted ones count too. */
const FAULTS = `(() => {
  const frame = document.querySelector("svg").getBoundingClientRect();
  const lines = [...document.querySelectorAll("tspan, text:not(:has(tspan))")]
    .filter((line) => line.textContent.trim())
    .map((line) => ({ text: line.textContent, box: line.getBBox(), toPage: line.getScreenCTM() }));
  const faults = [];
  for (const line of lines) {
    const { x, y, width, height } = line.box;
    const points = Array.from({ length: width / 2 + 1 }, (_, at) => [-3, 3].map((dy) =>
      new DOMPoint(x + 2 * at, y + height / 2 + dy).matrixTransform(line.toPage))).flat();
    if (points.some(({ x, y }) => x < frame.left || x > frame.right || y < frame.top || y > frame.bottom)) {
      faults.push(line.text + " is cut");
    }
    for (const { text, box, toPage } of lines.slice(lines.indexOf(line) + 1)) {
      const back = toPage.inverse();
      const isOver = points.map((point) => point.matrixTransform(back)).some(({ x, y }) =>
        x > box.x && x < box.x + box.width && Math.abs(y - box.y - box.height / 2) < 5);
      if (isOver) faults.push(line.text + " overlaps " + text);
    }
  }
  return faults;
})()`;

Deno.test("no label is cut, and none overlaps another", async (test) => {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage();
    const faultsIn = async (svg: string) => (await page.setContent(svg), page.evaluate(FAULTS));
    const faulty = '<svg width="60" height="40"><text y="20">far too long for this</text>' +
      '<text x="9" y="23">over</text></svg>';
    assert.deepEqual(await faultsIn(faulty), [
      "far too long for this is cut",
      "far too long for this overlaps over",
    ]);
    for (const [name, draw] of Object.entries(GALLERY)) {
      await test.step(name, async () => assert.deepEqual(await faultsIn((await draw()).svg), []));
    }
  } finally {
    await browser.close();
  }
});
