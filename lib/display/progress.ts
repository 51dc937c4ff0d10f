import { fail } from "../checks/errors.ts";
import { IN_NOTEBOOK, sendPassing, STOP_EVENT } from "./jupyter.ts";
import { escapeHtml } from "./view.ts";

const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 100;

/** Work within other work, such as boosting within a cross-validation, draws no bar of its own. */
let outermost: Progress | undefined;
let interrupts = 0;

if (IN_NOTEBOOK) {
  addEventListener(STOP_EVENT, () => outermost?.end());
  // Outside the lab, as in VS Code, stop sends a signal, which kills a kernel that does not listen.
  Deno.addSignalListener("SIGINT", () => interrupts++);
}

/** A progress bar in a notebook. It appears only once the work has lasted a while. */
export class Progress {
  readonly #label: string;
  #id: string | undefined;
  #nextDraw = performance.now() + QUIET_MILLISECONDS;

  constructor(label: string) {
    this.#label = label;
    outermost ??= this;
  }

  report(share: number): void {
    if (!IN_NOTEBOOK || outermost !== this || performance.now() < this.#nextDraw) return;
    this.#nextDraw = performance.now() + REDRAW_MILLISECONDS;
    const isNew = this.#id === undefined;
    const text = `${this.#label}: ${Math.round(100 * share)}%`;
    sendPassing(this.#id ??= crypto.randomUUID(), {
      "text/html": `<progress value="${share}" max="1"></progress> ${escapeHtml(text)}`,
      "text/plain": text,
    }, isNew);
  }

  end(): void {
    if (outermost === this) outermost = undefined;
    if (this.#id) sendPassing(this.#id, { "text/plain": "" }, false);
  }
}

/** Runs synchronous work, which reports the share of it that is done. */
export function withProgress<Result>(
  label: string,
  work: (report: (share: number) => void) => Result,
): Result {
  const progress = new Progress(label);
  try {
    return work((share) => progress.report(share));
  } finally {
    progress.end();
  }
}

/** Progress for asynchronous work, which the stop button can end even outside the lab. */
export class InterruptibleProgress extends Progress {
  readonly #earlierInterrupts = interrupts;
  #nextPause = performance.now() + REDRAW_MILLISECONDS;

  /** Reports progress and, now and then, lets a waiting interrupt in. */
  async step(share: number): Promise<void> {
    this.report(share);
    if (performance.now() < this.#nextPause) return;
    await new Promise((resolve) => setTimeout(resolve));
    this.#nextPause = performance.now() + REDRAW_MILLISECONDS;
    if (interrupts === this.#earlierInterrupts) return;
    fail("Interrupted. Your variables are kept, but this cell may have set only some of its own.");
  }
}
