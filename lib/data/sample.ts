import type { Value } from "./column.ts";

/** How many rows hold something, and the first that does: its value, and its line or row number. */
export interface Sighting {
  value: Value;
  rows: number;
  place: number;
}

export function addSighting(into: Sighting, { value, rows, place }: Sighting): void {
  into.rows += rows;
  if (place < into.place) Object.assign(into, { value, place });
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function hashOf(key: Value): number {
  let hash = 0;
  if (typeof key === "string") {
    for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x9e3779b1);
  } else {
    bits.setFloat64(0, +key + 0);
    hash = Math.imul(bits.getInt32(0) + 1, 0x9e3779b1) ^ bits.getInt32(4);
  }
  hash = Math.imul(hash ^ hash >>> 16, 0x85ebca6b);
  return Math.imul(hash ^ hash >>> 13, 0xc2b2ae35);
}

/**
 * Counts different values in bounded memory. Past `most` of them it keeps a half, a quarter and so
 * on, chosen by their hashes, so what it holds does not depend on the order or the size of pieces.
 */
export class Sample {
  readonly seen: Map<Value, Sighting> = new Map();
  rows = 0;
  #halvings = 0;

  constructor(readonly most: number) {}

  get isComplete(): boolean {
    return this.#halvings === 0;
  }

  /** How many different values there are, or an estimate. */
  get distinct(): number {
    if (this.isComplete) return this.seen.size;
    let sampledRows = 0;
    for (const { rows } of this.seen.values()) sampledRows += rows;
    return Math.round(this.seen.size * this.rows / sampledRows) || 0;
  }

  add(value: Value, rows: number, place: number): void {
    this.rows += rows;
    if (this.#halvings > 0 && Math.clz32(hashOf(value)) < this.#halvings) return;
    const known = this.seen.get(value);
    if (known) return addSighting(known, { value, rows, place });
    this.seen.set(value, { value, rows, place });
    while (this.seen.size > this.most) {
      this.#halvings++;
      for (const key of this.seen.keys()) {
        if (Math.clz32(hashOf(key)) < this.#halvings) this.seen.delete(key);
      }
    }
  }
}
