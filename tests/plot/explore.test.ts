import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import * as fc from "fast-check";
import { naiveBayes, show } from "bayesboost";
import { iris, tennis } from "bayesboost/datasets";
import { boundaryPlot, type Exploration, explore, linePlot } from "bayesboost/plot";

/** Reads back what the page would play, with another inflater than the library's. */
function unpack(exploration: Exploration) {
  const [, packed] = exploration.toHtml().match(/"([\w+/=]+)"\)<\/script>/)!;
  const { controls, pieces, steps } = JSON.parse(
    inflateSync(Buffer.from(packed, "base64")).toString(),
  );
  const frames: string[] = steps.map((frame: number[]) => {
    let at = 0;
    return frame.map((step) => pieces[at += step]).join("");
  });
  return { controls, frames };
}

const textOf = (html: string) => html.replace(/<[^>]*>/g, " ").replace(/\s+/g, " ").trim();

const refuses = (work: Promise<unknown>, message: RegExp) =>
  assert.rejects(work, { name: "BayesBoostError", message });

Deno.test("explore draws every combination, with sliders for numbers and menus for the rest", async () => {
  const knobs = { size: [1, 0.1 + 0.2], shape: ["round", "flat", null] };
  const { controls, frames } = unpack(
    await explore(knobs, ({ size, shape }) => Promise.resolve(`${shape} ${size.toFixed(1)}`)),
  );
  assert.deepEqual(controls, [
    { name: "size", labels: ["1", "0.3"], isSlider: true, start: 0 },
    { name: "shape", labels: ["round", "flat", "null"], isSlider: false, start: 0 },
  ]);
  assert.deepEqual(
    frames.map(textOf),
    ["round 1.0", "flat 1.0", "null 1.0", "round 0.3", "flat 0.3", "null 0.3"],
  );
});

Deno.test("a knob's labels tell its values apart", async () => {
  const knobs = {
    close: new Float64Array([1000.01, 1000.02]),
    learner: [naiveBayes({ m: 2 })],
    costs: [{ bad: 5 }],
    curve: [Math.sqrt],
  };
  const { controls } = unpack(await explore(knobs, (setting) => Object.values(setting).length));
  assert.deepEqual(controls.map(({ labels }: { labels: string[] }) => labels), [
    ["1000.01", "1000.02"],
    [String(naiveBayes({ m: 2 }))],
    ['{"bad":5}'],
    ["sqrt"],
  ]);
});

Deno.test("the still is the frame at start, in a notebook and in a terminal", async () => {
  const knobs = { a: [1, 2, 3], b: ["x", "y"] };
  const exploration = await explore(knobs, ({ a, b }) => b.repeat(a), { start: { a: 3 } });
  assert.equal(String(exploration), "a = 3, b = x\nxxx");
  assert.equal(
    textOf(exploration.toHtml().replace(/<script>.*<\/script>/s, "")),
    "A still, at a = 3, b = x. Run this cell to get the controls. xxx",
  );
  assert.equal(unpack(exploration).controls[0].start, 2);
});

Deno.test("rows make one table, and any other list is shown item by item", async () => {
  const frameOf = async (drawn: unknown) =>
    unpack(await explore({ drawn: [drawn] }, ({ drawn }) => drawn)).frames[0];
  const rows = [{ a: 1 }, { a: 2 }];
  assert.equal(await frameOf(rows), show(rows).toHtml());
  assert.equal(
    await frameOf(["Title", rows, tennis().table]),
    show("Title", rows, tennis().table).toHtml(),
  );
});

Deno.test("any text comes back from the frames exactly, and never as markup", async () => {
  const awkward = fc.constantFrom(
    "</script>",
    "<!--",
    '"',
    "%3E",
    ">",
    "$x$",
    "天",
    "😀",
    "&lt;",
    "a",
  );
  const texts = fc.uniqueArray(fc.string({ unit: awkward, minLength: 1, maxLength: 6 }), {
    minLength: 1,
    maxLength: 3,
  });
  const figure = (title: string) => linePlot({ x: [1, 2], y: [3, 4] }, { x: "x", y: "y", title });
  await fc.assert(
    fc.asyncProperty(texts, async (values) => {
      const [name] = values;
      const exploration = await explore({ [name]: values }, (at) => [at[name], figure(at[name])]);
      const { controls, frames } = unpack(exploration);
      assert.deepEqual([controls[0].name, controls[0].labels], [name, values]);
      values.forEach((value, at) => {
        assert.ok(frames[at].startsWith(show(value).toHtml()));
        const [, image] = frames[at].match(/src="data:image\/svg\+xml,([^"]*)"/)!;
        assert.equal(decodeURIComponent(image), figure(value).svg);
      });
      assert.deepEqual(exploration.toHtml().match(/<\/script|<!--/g), ["</script"]);
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("frames that are alike take little room, and the same room every time", async () => {
  const model = naiveBayes().fit(iris());
  const figure = boundaryPlot(model, iris(), "petal_length", "sepal_width");
  const [first, second] = await Promise.all([1, 2].map(async () => {
    const steps = Array.from({ length: 40 }, (_, step) => step);
    return (await explore({ step: steps }, ({ step }) => [step, figure])).toHtml();
  }));
  assert.ok(first === second);
  assert.ok(first.length < 2 * figure.toHtml().length, `${first.length} characters`);
});

Deno.test("too many frames are refused before any is drawn", async () => {
  const many = new Float64Array(1000);
  await refuses(
    explore({ a: many, b: many }, () => assert.fail("drawn")),
    /^explore has 1,000,000 frames, past the limit of 500/,
  );
});

Deno.test("explore names a beginner's slips", async () => {
  const loose = explore as (...given: unknown[]) => Promise<unknown>;
  const draw = ({ m }: { m: number }) => naiveBayes({ m });
  await refuses(loose([0, 1], draw), /the knobs must be an object that lists/);
  await refuses(loose({}, draw), /the knobs must be/);
  await refuses(loose({ m: 3 }, draw), /the knob "m" must be an array.*but is 3/);
  await refuses(loose({ m: [] }, draw), /one value or more/);
  await refuses(loose({ m: Promise.resolve([1]) }, draw), /await/);
  await refuses(loose({ m: [Promise.resolve(1)] }, draw), /await/);
  await refuses(loose({ m: [1] }, tennis()), /draw must be a function/);
  await refuses(loose({ m: [1] }, () => {}), /is a return or an await missing/);
  await refuses(loose({ m: [1] }, () => ["a", Promise.resolve(1)]), /await/);
  await refuses(loose({ m: [1] }, (m: number) => draw({ m })), /write draw as \(\{ m \}\) =>/);
  await refuses(loose({ n: [1, 2] }, draw), /never reads the knob "n".*\(\{ n \}\)/);
  await refuses(loose({ m: [1, -1] }, draw), /^explore stopped at m = -1\. naiveBayes: m must be/);
  await refuses(loose({ m: [1, 2] }, draw, { start: { m: 3 } }), /m must be one of 1, 2, but is 3/);
  await refuses(loose({ m: [1, 2] }, draw, { start: { mm: 1 } }), /Did you mean "m"/);
  await refuses(loose({ m: [1, 2] }, draw, { m: 1 }), /explore has no option "m"/);
});
