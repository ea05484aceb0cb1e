import type { Checkpoint } from "../../checkpoint/checkpoint.ts";

/** A chain is replaced when it is this many times the size of the state that it holds. */
const TOLERATED_WASTE = 2;
/** New entries may be far smaller than the old, so their number is trusted only up to this factor. */
const MOST_GROWTH = 4;
/** Bounds the files that a restore must read, when the changes are tiny beside the state. */
const LONGEST_CHAIN = 500;

/**
 * The size of a whole checkpoint and the changes since, and whether to start anew. State that only grows leaves nothing
 * obsolete in a chain, and writing it again at each doubling would triple the cost of its checkpoints.
 */
export class ChainSize {
  #length = 0;
  #bytes = 0;
  /** The entries in the job's state now. */
  #entries = 0;
  /** The chain's largest file, and the entries at its time: the state was then at least that large. */
  #largest = { bytes: 0, entries: 0 };

  get isWasteful(): boolean {
    const { bytes, entries } = this.#largest;
    const growth = Math.min(Math.max(1, this.#entries / Math.max(1, entries)), MOST_GROWTH);
    return this.#bytes >= TOLERATED_WASTE * growth * bytes || this.#length > LONGEST_CHAIN;
  }

  add({ operators }: Checkpoint, bytes: number): this {
    this.#length++;
    this.#bytes += bytes;
    this.#entries = operators.flatMap(({ states }) => states).reduce((sum, { size }) => sum + size, 0);
    if (bytes > this.#largest.bytes) this.#largest = { bytes, entries: this.#entries };
    return this;
  }
}
