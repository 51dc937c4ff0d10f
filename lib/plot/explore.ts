import { BayesBoostError, fail, quote, shorten } from "../checks/errors.ts";
import { checkLimit } from "../checks/limits.ts";
import { checkOptions, checkValue, isList, isRecord, oneOf, rule } from "../checks/options.ts";
import { show } from "../data/show.ts";
import { isDataFrame } from "../data/source.ts";
import { Displayable, viewOf } from "../display/displayable.ts";
import { InterruptibleProgress } from "../display/progress.ts";
import { formatNumber, type View } from "../display/view.ts";
import { type Control, playerHtml } from "./explore_player.ts";

/** Each knob's values, by the knob's name. */
export type Knobs = Readonly<Record<string, ArrayLike<unknown>>>;

/** One value for each knob. */
export type Setting<Given extends Knobs> = { [Name in keyof Given]: Given[Name][number] };

const MOST_FRAMES = 500;

/** What `explore` gives: sliders and menus over frames that are all drawn already. */
export class Exploration extends Displayable {
  readonly #html: string;
  readonly #still: View;

  /** @internal */
  constructor(html: string, still: View) {
    super();
    this.#html = html;
    this.#still = still;
  }

  override toHtml(): string {
    return this.#html;
  }

  protected view(): View {
    return this.#still;
  }
}

const KNOBS = rule(
  "an object that lists each knob's values, like { m: [0, 1, 3] }",
  (value) => isRecord(value) && Object.keys(value).length > 0,
);
const VALUES = rule(
  "an array of one value or more, like [0, 1, 3]",
  (value) => isList(value) && value.length > 0,
);
const DRAW = rule(
  "a function of the knobs, like ({ m }) => …",
  (value) => typeof value === "function",
);
const READY = rule(
  "ready to use",
  (value) => value !== undefined && !(value instanceof Promise),
);
const DRAWN = rule(
  "a figure, a table, a text or a list of them (is a return or an await missing?)",
  (value) => READY.accepts(value) && typeof value !== "function",
);

function nameOf(value: unknown): string {
  if (typeof value === "function") return value.name;
  const isPlain = typeof value === "object" && !(value instanceof Displayable);
  return shorten(isPlain ? JSON.stringify(value) : String(value), 80);
}

function controlFor(name: string, values: unknown[], start: unknown): Control {
  for (const value of values) checkValue("explore", `each value of ${quote(name)}`, value, READY);
  const isSlider = values.every((value) => typeof value === "number");
  const rounded = isSlider ? values.map(formatNumber) : [];
  const labels = new Set(rounded).size === values.length ? rounded : values.map(nameOf);
  return { name, labels, isSlider, start: Math.max(0, values.indexOf(start)) };
}

/** Each knob's position in every frame. The last knob changes fastest. */
function everyPosition(controls: Control[]): number[][] {
  return controls.reduce<number[][]>(
    (partial, { labels }) => partial.flatMap((first) => labels.map((_, at) => [...first, at])),
    [[]],
  );
}

function captionOf(controls: Control[], position: number[]): string {
  return controls.map(({ name, labels }, knob) => `${name} = ${labels[position[knob]]}`).join(", ");
}

/** An array of row objects is one table. Any other array is a list of things to show. */
function frameOf(drawn: unknown): Displayable {
  const isRow = (item: unknown): boolean =>
    isRecord(item) && !(item instanceof Displayable) && !isDataFrame(item);
  const items = Array.isArray(drawn) && !drawn.every(isRow) ? drawn : [drawn];
  for (const item of items) checkValue("draw", "the result", item, DRAWN);
  return show(...items);
}

/**
 * Something to drag: a slider for each knob of numbers, and a menu for any other. `draw` is called
 * ahead for every setting of the knobs, so dragging needs no kernel. A notebook that is not trusted
 * shows one frame, at `start` or else at each knob's first value.
 *
 * ```ts
 * import { naiveBayes } from "bayesboost";
 * import { tennis } from "bayesboost/datasets";
 *
 * await explore({ m: [0, 1, 3] }, ({ m }) => naiveBayes({ m }).fit(tennis()).parameters("Wind"));
 * ```
 */
export async function explore<Given extends Knobs>(
  knobs: Given,
  draw: (setting: Setting<Given>) => unknown,
  options: { start?: Partial<Setting<Given>> } = {},
): Promise<Exploration> {
  checkValue("explore", "the knobs", knobs, KNOBS);
  checkValue("explore", "draw", draw, DRAW);
  const names = Object.keys(knobs);
  for (const name of names) checkValue("explore", `the knob ${quote(name)}`, knobs[name], VALUES);
  const frameCount = names.reduce((count, name) => count * knobs[name].length, 1);
  const remedy = "There is one for every combination of the knobs' values, so list fewer.";
  checkLimit("explore", frameCount, "frames", MOST_FRAMES, remedy);

  const values = names.map((name) => Array.from(knobs[name]));
  const start: Record<string, unknown> =
    checkOptions("explore", options, { start: rule("an object, like { m: 3 }", isRecord) }).start ??
      {};
  const choices = Object.fromEntries(names.map((name, knob) => [name, oneOf(...values[knob])]));
  checkOptions("explore's start", start, choices);
  const controls = names.map((name, knob) => controlFor(name, values[knob], start[name]));

  // Cells are not type-checked, so a misspelt knob would be undefined and its slider do nothing.
  const unread = new Set<string | symbol>(names);
  const usage = `The knobs come in one object, so write draw as ({ ${names.join(", ")} }) => …`;
  const watched = (setting: object): Setting<Given> =>
    new Proxy(setting as Setting<Given>, {
      get: (target, name) => (unread.delete(name), Reflect.get(target, name)),
    });

  const positions = everyPosition(controls);
  const frames: Displayable[] = [];
  const progress = new InterruptibleProgress("Drawing frames");
  try {
    for (const position of positions) {
      const setting = names.map((name, knob) => [name, values[knob][position[knob]]]);
      try {
        frames.push(frameOf(await draw(watched(Object.fromEntries(setting)))));
      } catch (cause) {
        const reason = cause instanceof Error ? cause.message : String(cause);
        // Written as (m) => …, draw reads no knob, or hands on the whole object in place of one.
        const isMisread = unread.size === names.length || reason.includes("but is an object");
        const hint = isMisread ? ` ${usage}` : "";
        const message = `explore stopped at ${captionOf(controls, position)}. ${reason}${hint}`;
        throw new BayesBoostError(message, { cause });
      }
      await progress.step(frames.length / frameCount);
    }
  } finally {
    progress.end();
  }
  for (const name of unread) fail(`explore: draw never reads the knob ${quote(name)}. ${usage}`);

  const still = positions.findIndex((at) => controls.every(({ start }, k) => at[k] === start));
  const caption = captionOf(controls, positions[still]);
  const html = frames.map((frame) => frame.toHtml());
  return new Exploration(playerHtml(controls, html, still, caption), [
    caption,
    ...viewOf(frames[still]),
  ]);
}
