// Runs inside the kernel, so that the stop button can end any cell. server_config.py loads it.
//
// The kernel's own interrupt terminates whatever JavaScript runs next, which works only until a
// cell's first await. After that the kernel waits for ever for the cell that it has killed, and if
// the interrupt strikes the event loop's own code, nothing runs again. So here a cell runs in
// stretches, from one wait to the next. The server may interrupt only during a stretch; between
// stretches a cell is stopped by never waking it. Either way nothing holds the cell any more, and
// once it has been collected as garbage the kernel stops waiting for it.
import { existsSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector";
import { nextTick } from "node:process";
import v8 from "node:v8";
import { STOP_EVENT } from "../../lib/display/jupyter.ts";

/** Files by which the server and the kernel talk, since a busy kernel takes no messages. */
interface Flags {
  /** Made by the server when stop is pressed, and removed when the cell has ended. */
  stop: string;
  /** Exists during a stretch. */
  stretch: string;
  /** What the server renames `stretch` to. It is there until the interrupt has struck. */
  claimed: string;
}

/** What wakes each of a cell's waits. Nothing else holds a waiting cell. */
type Cell = Map<symbol, () => void>;

type Callback = (value: unknown) => unknown;

const POLL_MILLISECONDS = 100;
/** An interrupt is lost if it strikes while Deno is building an error. */
const LOST_AFTER_MILLISECONDS = 2000;

const NativePromise = Promise;
const nativeThen = Promise.prototype.then;
// Made now, since a notebook on probability may well declare an Event of its own.
const stopEvent = new Event(STOP_EVENT);

let flags: Flags;
let latest: Cell = new Map();
/** The cell whose stretch it is. */
let running: Cell | undefined;
/** Waits that are over, in order, until their cells can have a stretch. */
const ready: { cell: Cell; key: symbol }[] = [];
let isRetrying = false;
let hasProgressed = false;

function stop(cell: Cell): void {
  cell.clear();
  dispatchEvent(stopEvent);
}

/** Stays last among the microtasks until no promise has anything more to do. */
function endStretch(): void {
  if (hasProgressed) {
    hasProgressed = false;
    return queueMicrotask(endStretch);
  }
  try {
    unlinkSync(flags.stretch);
  } catch {
    // The server was first, so its interrupt is on the way, and has to strike here.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOST_AFTER_MILLISECONDS);
    return;
  }
  running = undefined;
}

/** An interrupt drops the microtasks, `endStretch` among them, but not the next tick. */
function afterStretch(): void {
  if (running) {
    rmSync(flags.claimed, { force: true });
    [running, latest].forEach(stop);
  }
  running = undefined;
  if (ready.length > 0) retry();
}

/** Any input or output will do: its promise is settled with none of Deno's code on the stack. */
function retry(): void {
  isRetrying = true;
  const again = (): void => {
    isRetrying = false;
    startStretch();
  };
  nativeThen.call(Deno.stat("/"), again, again);
}

function startStretch(): void {
  if (running || isRetrying || ready.length === 0) return;
  // Deno's own code, further down the stack, would not survive an interrupt.
  if (/^ +at (?!async ).*\bext:/m.test(new Error().stack!)) return retry();
  running = ready[0].cell;
  nextTick(afterStretch);
  while (ready[0]?.cell === running) wake(running, ready.shift()!.key);
  writeFileSync(flags.stretch, "");
  queueMicrotask(endStretch);
}

function wake(cell: Cell, key: symbol): void {
  cell.get(key)?.();
  cell.delete(key);
}

/** Gives a function that ends the wait, and does not hold the cell. */
function addWait(cell: Cell, onWake: () => void): () => void {
  const key = Symbol();
  cell.set(key, onWake);
  return () => {
    if (running === cell) return wake(cell, key);
    ready.push({ cell, key });
    startStretch();
  };
}

/** Takes the place of every promise's `then`, so that what a cell waits for wakes it safely. */
function then(this: Promise<unknown>, onValue?: Callback, onError?: Callback): Promise<unknown> {
  if (!running) return nativeThen.call(this, onValue, onError);
  const cell = running;
  const gate = new NativePromise((resolve, reject) => {
    const end = addWait(cell, () => nativeThen.call(this, resolve, reject));
    nativeThen.call(this, end, end);
  });
  return nativeThen.call(gate, onValue, onError);
}

/** The server makes each cell await this first. */
function beginCell(): { then(onWake: () => void): void } {
  latest = new Map();
  return { then: (onWake) => addWait(latest, onWake)() };
}

export function install(paths: Flags): void {
  flags = paths;
  v8.promiseHooks.onBefore(() => hasProgressed = true);
  // An await does not call `then` on a promise whose constructor is the native one.
  globalThis.Promise = Promise.prototype.constructor = new Proxy(NativePromise, {});
  Object.assign(Promise.prototype, { then });
  Object.defineProperty(globalThis, "beginStoppableCell", { value: beginCell });

  const inspector = new Session();
  inspector.connect();
  setInterval(() => {
    if (!existsSync(flags.stop)) return;
    stop(latest);
    inspector.post("HeapProfiler.collectGarbage");
  }, POLL_MILLISECONDS);
}
