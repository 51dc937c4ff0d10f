import * as Plot from "@observablehq/plot";
import { sum } from "simple-statistics";
import { checkLimit } from "../checks/limits.ts";
import { checkOptions, TEXT } from "../checks/options.ts";
import { columnsOf, type Source, Table } from "../data/table.ts";
import { formatNumber } from "../display/view.ts";
import type { Figure } from "./figure.ts";
import { numbersIn } from "./inputs.ts";
import { plot } from "./plot.ts";
import { textWidth } from "./style.ts";

/** A joint distribution as areas: a strip for each `x`, divided among the values of `y`. */
export function areaPlot(
  source: Source,
  options: { x: string; y: string; size: string; title?: string },
): Figure {
  const { x, y, size, title = `${x} and ${y}` } = checkOptions("areaPlot", options, {
    x: TEXT,
    y: TEXT,
    size: TEXT,
    title: TEXT,
  });
  const table = Table.from(source);
  columnsOf(table, [x, y]);
  checkLimit("areaPlot", table.rowCount, "rows", 100, "Pass one row for each combination.");
  const whole = sum([...numbersIn(table, size)]);
  const strips: { name: string; middle: number }[] = [];
  let left = 0;
  const areas = [...Map.groupBy(table.rows(), (row) => String(row[x]))].flatMap(([name, rows]) => {
    const stripSize = sum(rows.map((row) => Number(row[size])));
    const [x1, x2] = [left, left += stripSize / whole];
    strips.push({ name, middle: (x1 + x2) / 2 });
    let bottom = 0;
    return rows.map((row) => {
      const [y1, y2] = [bottom, bottom += Number(row[size]) / stripSize];
      return { x1, x2, y1, y2, value: String(row[y]), text: formatNumber(Number(row[size])) };
    });
  });
  const values = [...new Set(areas.map(({ value }) => value))];
  const roomy = areas.filter((a) => (a.x2 - a.x1) * 600 > textWidth(a.text) && a.y2 - a.y1 > 0.04);
  const corners = { x1: "x1", x2: "x2", y1: "y1", y2: "y2" };
  return plot({
    title,
    height: 360,
    marginTop: 44,
    color: { domain: values, range: ["#ddcc77", "#c9d7e3", "#cc99bb", "#99ccbb"], label: y },
    x: { label: `share of all cases, by ${x}`, domain: [0, 1] },
    y: { label: "share within the strip", domain: [0, 1] },
    marks: [
      Plot.rect(areas, {
        ...corners,
        fill: { value: "value", scale: "color" },
        stroke: "white",
        strokeWidth: 2,
      }),
      Plot.text(roomy, { x: (a) => (a.x1 + a.x2) / 2, y: (a) => (a.y1 + a.y2) / 2, text: "text" }),
      Plot.text(strips, { x: "middle", y: 1, dy: -9, text: "name", fontWeight: "bold" }),
    ],
  });
}
