import { type Bundle, DISPLAY, IN_NOTEBOOK, send } from "./jupyter.ts";
import { type View, viewAsHtml, viewAsText } from "./view.ts";

/** A value that displays well as a cell's last expression and prints well in a terminal. */
export abstract class Displayable {
  protected abstract view(): View;

  toHtml(): string {
    return viewAsHtml(this.view());
  }

  toString(): string {
    return viewAsText(this.view());
  }

  /** Shows the value now, for a cell that has more than one thing to show. */
  async display(): Promise<void> {
    if (IN_NOTEBOOK) await send(this.#bundle());
    else console.log(this.toString());
  }

  #bundle(): Bundle {
    return { "text/html": this.toHtml(), "text/plain": this.toString() };
  }

  async [DISPLAY](): Promise<Bundle> {
    if (!IN_NOTEBOOK) return this.#bundle();
    await this.display();
    return {};
  }

  [Symbol.for("Deno.customInspect")](): string {
    return this.toString();
  }
}

/** What a value looks like, for another value that shows it as a part of itself. */
export function viewOf(value: Displayable): View {
  return value["view"]();
}

/** Paragraphs and tables with no other purpose than to be shown. */
export class Note extends Displayable {
  readonly #view: View;

  constructor(...view: View) {
    super();
    this.#view = view;
  }

  protected view(): View {
    return this.#view;
  }
}

/** Several values, one below another. */
export class Stack extends Displayable {
  readonly #parts: readonly Displayable[];

  constructor(parts: readonly Displayable[]) {
    super();
    this.#parts = parts;
  }

  override toHtml(): string {
    return this.#parts.map((part) => part.toHtml()).join("\n");
  }

  protected view(): View {
    return this.#parts.flatMap(viewOf);
  }
}

/** Tells the user something that is no error but should not pass unseen. */
export function notify(message: string): void {
  if (IN_NOTEBOOK) void new Note(message).display();
  else console.warn(message);
}
