import type { Exact } from "../types/sql-value.ts";
import { hashExact, mixHash } from "../values/hash.ts";
import { HashTable } from "./hash-table.ts";

/** V8 keeps a typed array of up to 64 bytes on its own heap, where it is cheap to make. */
const FIRST_CELLS = 16;
/** Below this, making an array costs more than its memory does, so a set grows fourfold. */
const FEW_CELLS = 256;
const MOST_LOAD = 5 / 8;

/**
 * A set of integers with some bits for each, in no order. A lookup reads one place in memory where a `HashTable` reads
 * three, and the collector has nothing to trace.
 */
export class IntegerMarks<Value extends Exact> {
  /** Open addressing with linear probing. A slot is two cells: a 32-bit value, and its bits, or 0 if it is free. */
  private cells = new Int32Array(FIRST_CELLS);
  private taken = 0;
  private wide: HashTable<Value, number> | undefined = undefined;

  get size(): number {
    return this.taken + (this.wide?.size ?? 0);
  }

  /** Sets one or more of a value's bits, and returns those of them that it did not have. */
  mark(value: Value, bits: number): number {
    if (typeof value !== "number" || (value | 0) !== value) return this.markWide(value, bits);
    const { cells } = this;
    const slot = slotOf(cells, value);
    const seen = cells[slot + 1] ?? 0;
    cells[slot] = value;
    cells[slot + 1] = seen | bits;
    if (seen === 0 && 2 * ++this.taken > MOST_LOAD * cells.length) this.grow();
    return bits & ~seen;
  }

  forEach(visit: (value: Value, bits: number) => void): void {
    const { cells } = this;
    for (let slot = 0; slot < cells.length; slot += 2) {
      const bits = cells[slot + 1] ?? 0;
      if (bits !== 0) visit(cells[slot] as Value, bits);
    }
    if (this.wide !== undefined) for (const [value, bits] of this.wide) visit(value, bits);
  }

  private markWide(value: Value, bits: number): number {
    const wide = (this.wide ??= new HashTable<Value, number>({
      hash: hashExact,
      equal: Object.is,
      retain: (key) => key,
    }));
    const seen = wide.get(value) ?? 0;
    if ((bits & ~seen) !== 0) wide.set(value, seen | bits);
    return bits & ~seen;
  }

  private grow(): void {
    const old = this.cells;
    const cells = (this.cells = new Int32Array(old.length * (old.length < FEW_CELLS ? 4 : 2)));
    for (let from = 0; from < old.length; from += 2) {
      const value = old[from] ?? 0;
      const bits = old[from + 1] ?? 0;
      if (bits === 0) continue;
      const slot = slotOf(cells, value);
      cells[slot] = value;
      cells[slot + 1] = bits;
    }
  }
}

/**
 * The slot that holds the value, or else the free one where it belongs. Each capacity has its own hash: with one for
 * all, copying a set in its own order would crowd the smaller copy into long runs.
 */
function slotOf(cells: Int32Array, value: number): number {
  const mask = cells.length - 1;
  let slot = (mixHash(mask, value) << 1) & mask;
  while (cells[slot] !== value && cells[slot + 1] !== 0) slot = (slot + 2) & mask;
  return slot;
}
