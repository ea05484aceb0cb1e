import { native } from "./native.ts";

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);
const SMALLEST_BUFFER = 256;
/** Below this many characters, a loop is faster than a call into the engine. */
const SHORT_TEXT = 24;
const ZEROS = 0x30303030;

/** Bytes that are written again and again, held as words. Storing a few of those is faster than copying an array. */
export interface Phrase {
  readonly length: number;
  readonly words: readonly number[];
}

/** The four decimal digits of a number below 10,000, a byte for each, with the first in the highest. */
function digitBytes(value: number): number {
  const hundreds = (value * 5243) >> 19;
  const pairs = (hundreds << 16) | (value - hundreds * 100);
  const tens = ((pairs * 103) >> 10) & 0x000f000f;
  return (tens << 8) | (pairs - tens * 10);
}

/** Output that grows as it is written. */
export class ByteWriter {
  length = 0;
  #bytes: Uint8Array = NO_BYTES;
  #view: DataView = new DataView(NO_BYTES.buffer);

  /** Empties the writer. The bytes are good until it is written again. */
  take(): Uint8Array {
    const taken = this.#bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }

  /** Empties the writer too. */
  takePhrase(): Phrase {
    this.#reserve(3);
    const { length } = this;
    const words: number[] = [];
    for (let position = 0; position < length; position += 4) words.push(this.#view.getInt32(position, true));
    this.length = 0;
    return { length, words };
  }

  /** Gives up the buffer of an empty writer that may not be needed for some time. */
  release(): void {
    if (this.length === 0) this.#use(NO_BYTES);
  }

  byte(value: number): void {
    this.#reserve(1)[this.length++] = value;
  }

  bytes(values: Uint8Array): void {
    this.#reserve(values.length).set(values, this.length);
    this.length += values.length;
  }

  phrase({ words, length }: Phrase): void {
    this.#reserve(length + 3);
    const view = this.#view;
    const start = this.length;
    for (let index = 0; index < words.length; index++) view.setInt32(start + 4 * index, words[index] ?? 0, true);
    this.length = start + length;
  }

  /** In UTF-8. */
  text(text: string): void {
    const bytes = this.#reserve(3 * text.length);
    const start = this.length;
    if (text.length < SHORT_TEXT) {
      let all = 0;
      for (let index = 0; index < text.length; index++) all |= bytes[start + index] = text.charCodeAt(index);
      this.length = start + text.length;
      if (all < 0x80) return;
    }
    this.length = start + native.writeUtf8(bytes, text, start);
  }

  /** Writes nothing, and gives false, unless the text is ASCII with no control character, quote or backslash. */
  plainText(text: string): boolean {
    const start = this.length;
    this.text(text);
    const end = this.length;
    this.#reserve(4);
    const view = this.#view;
    view.setInt32(end, ZEROS);
    // Subtracting borrows into the top bit of a byte that is too low, or that XOR has made zero.
    let tops = 0;
    for (let position = start; position < end; position += 4) {
      const word = view.getInt32(position, true);
      tops |= word | (word - 0x20202020) | ((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101);
    }
    if ((tops & 0x80808080) === 0) return true;
    this.length = start;
    return false;
  }

  integer(value: number | bigint): void {
    if (typeof value !== "number" || value < 0 || value > 0x7fffffff) return this.text(String(value));
    if (value < 1e4) return this.#leadingDigits(value);
    const high = (value / 1e4) | 0;
    if (high < 1e4) this.#leadingDigits(high);
    else this.integer(high);
    this.digits(value - high * 1e4, 4);
  }

  /** The last `width` of the four decimal digits of an integer below 10,000. */
  digits(value: number, width: number): void {
    this.#lastBytes(digitBytes(value | 0), width);
  }

  #leadingDigits(value: number): void {
    const digits = digitBytes(value | 0);
    this.#lastBytes(digits, 4 - (Math.clz32(digits | 1) >> 3));
  }

  #lastBytes(digits: number, width: number): void {
    this.#reserve(4);
    this.#view.setInt32(this.length, (digits | ZEROS) << (32 - 8 * width));
    this.length += width;
  }

  #reserve(count: number): Uint8Array {
    if (this.length + count > this.#bytes.length) this.#grow(this.length + count);
    return this.#bytes;
  }

  #grow(needed: number): void {
    const larger = new Uint8Array(Math.max(SMALLEST_BUFFER, needed, 2 * this.#bytes.length));
    larger.set(this.#bytes.subarray(0, this.length));
    this.#use(larger);
  }

  #use(bytes: Uint8Array): void {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer);
  }
}
