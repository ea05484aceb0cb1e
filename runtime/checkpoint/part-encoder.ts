import { Encoder } from "./encoder.ts";

const PART_BYTES = 1 << 20;

/** Cuts a run of records into parts of about one size, so that no buffer grows with the state. */
export class PartEncoder {
  readonly #encoder = new Encoder();
  readonly #parts: Uint8Array[] = [];

  /** Where the next record is to be written. */
  record(): Encoder {
    if (this.#encoder.length >= PART_BYTES) this.#parts.push(this.#encoder.take());
    return this.#encoder;
  }

  finish(): Uint8Array[] {
    return this.#encoder.length > 0 ? [...this.#parts, this.#encoder.take()] : this.#parts;
  }
}
