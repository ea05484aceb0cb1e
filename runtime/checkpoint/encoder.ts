/** The first byte of an encoded value. A byte below `undefined` is a small integer, and is the value itself. */
export const TAG = {
  undefined: 0xf0,
  null: 0xf1,
  false: 0xf2,
  true: 0xf3,
  int32: 0xf4,
  float64: 0xf5,
  bigint: 0xf6,
  latin1: 0xf7,
  utf16: 0xf8,
  bytes: 0xf9,
  array: 0xfa,
  map: 0xfb,
  set: 0xfc,
  object: 0xfd,
} as const;

const NUMBER_BYTES = 9;

/** Writes plain data in the form that `docs/operating.md` describes. Every value comes back exactly, `-0` and lone surrogates too. */
export class Encoder {
  length = 0;
  #bytes = new Uint8Array(256);
  #view = new DataView(this.#bytes.buffer);

  /** Empties the encoder, and returns what it held. */
  take(): Uint8Array {
    const taken = this.#bytes.slice(0, this.length);
    this.length = 0;
    return taken;
  }

  /** It is kept small, so that V8 inlines it. */
  value(value: unknown): void {
    if (typeof value === "number") this.number(value);
    else this.#other(value);
  }

  number(value: number): void {
    if (this.length + NUMBER_BYTES > this.#bytes.length) this.#grow(NUMBER_BYTES);
    const start = this.length;
    if ((value | 0) !== value || Object.is(value, -0)) {
      this.#bytes[start] = TAG.float64;
      this.#view.setFloat64(start + 1, value, true);
      this.length = start + 9;
    } else if (value < 0 || value >= TAG.undefined) {
      this.#bytes[start] = TAG.int32;
      this.#view.setInt32(start + 1, value, true);
      this.length = start + 5;
    } else {
      this.#bytes[start] = value;
      this.length = start + 1;
    }
  }

  #other(value: unknown): void {
    if (typeof value === "string") return this.#text(value);
    if (value === null || value === undefined) return this.#tag(value === null ? TAG.null : TAG.undefined, 0);
    if (typeof value === "boolean") return this.#tag(value ? TAG.true : TAG.false, 0);
    if (typeof value !== "bigint") return this.#object(value);
    this.#tag(TAG.bigint, 0);
    this.#text(value.toString());
  }

  #text(text: string): void {
    const start = this.length;
    this.#sized(TAG.latin1, text.length, text.length);
    const bytes = this.#bytes;
    let all = 0;
    let end = this.length;
    for (let index = 0; index < text.length; index++) all |= bytes[end++] = text.charCodeAt(index);
    this.length = all < 0x100 ? end : start;
    if (all < 0x100) return;
    this.#sized(TAG.utf16, text.length, 2 * text.length);
    for (let index = 0; index < text.length; index++, this.length += 2)
      this.#view.setUint16(this.length, text.charCodeAt(index), true);
  }

  #object(value: {}): void {
    if (value instanceof Uint8Array) {
      this.#sized(TAG.bytes, value.length, value.length);
      this.#bytes.set(value, this.length);
      this.length += value.length;
    } else if (Array.isArray(value) || value instanceof Set) {
      this.#sized(Array.isArray(value) ? TAG.array : TAG.set, Array.isArray(value) ? value.length : value.size, 0);
      for (const item of value) this.value(item);
    } else if (value instanceof Map) {
      this.#pairs(TAG.map, [...value]);
    } else if (Object.getPrototypeOf(value) === Object.prototype) {
      this.#pairs(TAG.object, Object.entries(value));
    } else {
      throw new TypeError(`state holds a ${value.constructor?.name}, which needs a codec`);
    }
  }

  #pairs(tag: number, pairs: readonly (readonly [unknown, unknown])[]): void {
    this.#sized(tag, pairs.length, 0);
    for (const [key, value] of pairs) {
      this.value(key);
      this.value(value);
    }
  }

  #sized(tag: number, size: number, room: number): void {
    this.#tag(tag, room + NUMBER_BYTES);
    this.number(size);
  }

  /** Writes a tag, and makes room for so many bytes after it. */
  #tag(tag: number, room: number): void {
    if (this.length + room >= this.#bytes.length) this.#grow(room + 1);
    this.#bytes[this.length++] = tag;
  }

  #grow(room: number): void {
    const larger = new Uint8Array(2 * (this.length + room));
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}
