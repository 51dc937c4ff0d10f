// The only file that talks to the Jupyter kernel.

/** One output in several forms, by media type. */
export type Bundle = Record<string, string>;

/** `Deno.jupyter` throws when it is read outside the kernel. */
export const IN_NOTEBOOK: boolean = (() => {
  try {
    return typeof Deno.jupyter.broadcast === "function";
  } catch {
    return false;
  }
})();

/**
 * Shows an output and waits until it has left. The kernel can report that a cell is done before it
 * sends the cell's own result, which then vanishes or lands in the next cell. An output that is
 * broadcast, and given a moment, always arrives first.
 */
export async function send(data: Bundle): Promise<void> {
  await Deno.jupyter.broadcast("display_data", { data, metadata: {}, transient: {} });
  await new Promise((resolve) => setTimeout(resolve, 25));
}

/** Shows a passing output, or replaces it. Its mark lets tools leave it out of saved notebooks. */
export function sendPassing(id: string, data: Bundle, isNew: boolean): void {
  void Deno.jupyter.broadcast(isNew ? "display_data" : "update_display_data", {
    data,
    metadata: { bayesboost: { passing: true } },
    transient: { display_id: id },
  });
}

/** The method by which the kernel asks a cell's result how it looks. */
export const DISPLAY: unique symbol = Symbol.for("Jupyter.display");

/**
 * Gives a look to results whose classes the library does not import. The kernel asks only the
 * result itself, so in a notebook every object inherits a hidden getter, which answers for those
 * that `lookOf` knows and is undefined for the rest.
 */
export function displayBareValues(
  lookOf: (value: unknown) => { [DISPLAY](): Promise<Bundle> } | undefined,
): void {
  if (!IN_NOTEBOOK) return;
  Object.defineProperty(Object.prototype, DISPLAY, {
    configurable: true,
    get(): unknown {
      const look = lookOf(this);
      return look && (() => look[DISPLAY]());
    },
    set(value: unknown): void {
      Object.defineProperty(this, DISPLAY, { value, configurable: true, writable: true });
    },
  });
}

/** Dispatched when the lab's stop button ends a cell, which runs none of its `finally` blocks. */
export const STOP_EVENT = "bayesboost:stop";
