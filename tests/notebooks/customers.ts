// Made-up exports for notebook 6, from a seed. `deno run -A` on this file writes the fixtures, and
// needs LibreOffice for the workbook.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import Papa from "papaparse";
import { Random } from "../../lib/math/random.ts";
import { ROOT } from "../../notebooks/scripts/jupyter.ts";

export const FIXTURES = join(ROOT, "tests", "fixtures");
const DAY = 86_400_000;

function dice(seed: number) {
  const random = new Random(seed);
  const below = (count: number) => Math.floor(random.next() * count);
  return {
    below,
    chance: (share: number) => random.next() < share,
    pick: <Item>(items: Item[]) => items[below(items.length)],
  };
}

/** One in twelve leaves. They tend to have joined on a Sunday, raised tickets and complained. */
export function customers(count: number, seed: number) {
  const { below, chance, pick } = dice(seed);
  return Array.from({ length: count }, (_, row) => {
    const left = chance(1 / 12);
    const weekday = left && chance(0.7) ? 0 : 1 + below(6);
    const joined = new Date(Date.UTC(2023, 0, 1) + (7 * below(150) + weekday) * DAY);
    const mood = chance(left ? 0.4 : 0.05)
      ? pick(["unhappy with the price", 'said "too slow", twice'])
      : pick(["asked about invoices", "wants a demo", "changed address", "all is well"]);
    const note = `${pick(["Called", "Wrote", "Visited"])} on day ${below(90)},` +
      `${chance(0.05) ? "\n" : " "}${mood}`;
    const spend = (20 + below(150_000) / 100).toLocaleString("en-US", { minimumFractionDigits: 2 });
    return {
      "Customer ID": String(row + 1).padStart(6, "0"),
      "Name": `${pick(["Sample", "Dummy", "Exämple"])}, Customer ${row + 1}`,
      "Joined": chance(0.02) ? "" : joined.toLocaleDateString("en-GB", { timeZone: "UTC" }),
      "Plan": chance(0.03) ? "" : pick(["Basic", "Plus", "Pro"]),
      "Monthly spend": chance(0.05) ? "" : `$${spend}`,
      "Discount": pick(["0.00", "0.10", "0.25", "NA"]),
      "Tickets": chance(0.02) ? "?" : String(below(3) + (left ? below(4) : 0)),
      "Churned": chance(0.03) ? "" : left ? "yes" : "no",
      "Notes": chance(0.2) ? "" : note,
    };
  });
}

/** A survey with three classes, which follow the answer about waiting. */
export function survey(count: number, seed: number) {
  const { below, chance, pick } = dice(seed);
  return Array.from({ length: count }, (_, row) => {
    const level = pick([0, 0, 0, 1, 1, 2]);
    const waits = [
      "几乎不需要等待就有工作人员接待",
      "等待了一段时间但仍在可接受范围之内",
      "等待时间过长并且没有任何人前来说明原因",
    ];
    return {
      "问卷编号": `Q${1001 + row}`,
      "受访者姓名": `测试用户${row + 1}`,
      "您最近一次到本公司营业网点办理业务的日期（请按年月日的顺序填写）": `2025-0${1 + below(9)}-${
        10 + below(19)
      }`,
      "您最近一次到本公司营业网点办理业务时对于排队等待时间长短的总体感受是什么": chance(0.8)
        ? waits[level]
        : pick(waits),
      "过去十二个月内您在本公司全部产品和服务上的平均每月消费金额（含税）": chance(0.05)
        ? ""
        : `¥${50 + below(900)}.50`,
      "如果您对本公司的产品或者服务还有其他意见和建议请在此处详细说明":
        pick(["希望", "建议", "请尽快", "能否考虑"]) +
        pick(["延长周末的", "改进网上的", "公布各网点的", "调整节假日的"]) +
        pick(["营业时间", "预约办法", "收费标准", "服务流程"]) +
        `，第${1 + below(9)}次反映`,
      "综合考虑以上各个方面之后您对本公司所提供服务的总体满意程度":
        ["满意", "一般", "不满意"][level],
    };
  });
}

/** With a blank line after every 70th row, as pasting leaves them. */
export function csvOf(rows: object[]) {
  const line = (cells: unknown[]) => `${Papa.unparse([cells])}\n`;
  return line(Object.keys(rows[0])) +
    rows.map((row, at) => line(Object.values(row)) + (at % 70 === 69 ? "\n" : "")).join("");
}

if (import.meta.main) {
  Deno.writeTextFileSync(join(FIXTURES, "customers.csv"), csvOf(customers(400, 1)));
  Deno.writeTextFileSync(join(FIXTURES, "survey_zh.csv"), csvOf(survey(150, 1)));
  // Column 1 is text and column 3 day-first dates; money becomes numbers in a currency format.
  const filter = "--infilter=CSV:44,34,76,1,1/2/3/4,1033,false,true";
  const args = ["--headless", filter, "--convert-to", "xlsx", "customers.csv"];
  execFileSync("soffice", args, { cwd: FIXTURES });
}
