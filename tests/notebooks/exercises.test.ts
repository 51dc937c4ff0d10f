import assert from "node:assert/strict";
import { answerCode, falseClaims, uncheckedAnswers } from "./exercises.ts";

const notebookOf = (...answers: string[]) => ({
  metadata: {},
  cells: answers.map((answer) => (
    { cell_type: "markdown", metadata: {}, source: `**1.** Why?\n<details>\n${answer}\n</details>` }
  )),
});

const fenced = (code: string) => `\`\`\`ts\n${code}\n\`\`\``;

function holds(claims: string[], output: string) {
  const outputs = [{ output_type: "display_data", data: { "text/plain": output } }];
  const cell = { cell_type: "code", metadata: {}, source: "", outputs };
  return falseClaims({ place: "here", code: "", claims }, cell).length === 0;
}

Deno.test("each block of an answer's code is paired with the bold text after it", () => {
  const twoBlocks = `**No.**\n${fenced("2 ** 3 ** 1")}\n**8**, **or\nso**\n${
    fenced("b\nc")
  }\n**d**`;
  assert.deepEqual(answerCode(notebookOf("By algebra.", twoBlocks)), [
    { place: "exercise 2", code: "2 ** 3 ** 1", claims: ["8", "or\nso"] },
    { place: "exercise 2", code: "b\nc", claims: ["d"] },
  ]);
});

Deno.test("a claim holds if its words and rounded numbers are in the output, in order", () => {
  assert.ok(holds(["Yes, 90.3%"], "label  probability\nYes  0.9025"));
  assert.ok(holds(["0.64", "−1.5", "1,000"], "with probability 64.3%. -1.4912 1000"));
  assert.ok(holds(["4e-82"], "3.99e-82"));
  assert.ok(!holds(["90.4%"], "0.9025"));
  assert.ok(!holds(["1.5"], "-1.5"));
  assert.ok(!holds(["3e-82"], "3.99e-82"));
  assert.ok(!holds(["No"], "Normal"));
  assert.ok(!holds(["34%", "49%"], "0.4865 0.3448"));
  assert.ok(!holds(["1", "1"], "1"));
});

Deno.test("an answer whose code nothing would check is named", () => {
  const notebook = notebookOf(
    "Set `m` high in `naiveBayes()`.",
    "`model.predict(days)` says so.",
    `${fenced("show(1);")}\nIt is 1.`,
  );
  assert.deepEqual(uncheckedAnswers(notebook), [
    "exercise 2 has `model.predict(days)` in its text; put it in a fenced block",
    "exercise 3 sets nothing that its code gives in bold",
  ]);
});
