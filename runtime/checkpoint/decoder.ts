import { TAG } from "./encoder.ts";

/** The most arguments that a call is sure to take. */
const TEXT_PIECE = 4096;

/** Reads what an `Encoder` wrote. Its checksum has been verified, so anything unexpected is our bug. */
export class Decoder {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get done(): boolean {
    return this.#position === this.#bytes.length;
  }

  /** Reads a count, and then that many items. */
  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.number(); left > 0; left--) items.push(read());
    return items;
  }

  number(): number {
    return this.value() as number;
  }

  /** Reads a `null` if that comes next, and says whether it did. */
  skipNull(): boolean {
    const isNull = this.#bytes[this.#position] === TAG.null;
    if (isNull) this.#position++;
    return isNull;
  }

  value(): unknown {
    const tag = this.#view.getUint8(this.#position++);
    if (tag < TAG.undefined) return tag;
    switch (tag) {
      case TAG.undefined:
        return undefined;
      case TAG.null:
        return null;
      case TAG.false:
      case TAG.true:
        return tag === TAG.true;
      case TAG.int32:
        return this.#view.getInt32(this.#skip(4), true);
      case TAG.float64:
        return this.#view.getFloat64(this.#skip(8), true);
      case TAG.bigint:
        return BigInt(this.value() as string);
      case TAG.latin1:
        return textOf(this.#slice());
      case TAG.utf16:
        return textOf(Uint16Array.from(this.list(() => this.#view.getUint16(this.#skip(2), true))));
      case TAG.bytes:
        return new Uint8Array(this.#slice());
      case TAG.array:
        return this.list(() => this.value());
      case TAG.set:
        return new Set(this.list(() => this.value()));
      case TAG.map:
        return new Map(this.list(() => [this.value(), this.value()]));
      case TAG.object:
        return Object.fromEntries(this.list(() => [this.value(), this.value()]));
      default:
        throw new RangeError(`no value starts with the byte ${tag}`);
    }
  }

  #slice(): Uint8Array {
    const start = this.#skip(this.number());
    return this.#bytes.subarray(start, this.#position);
  }

  /** Returns where the skipped bytes start. */
  #skip(length: number): number {
    return (this.#position += length) - length;
  }
}

function textOf(units: Uint8Array | Uint16Array): string {
  let text = "";
  for (let start = 0; start < units.length; start += TEXT_PIECE) {
    text += Reflect.apply(String.fromCharCode, undefined, units.subarray(start, start + TEXT_PIECE));
  }
  return text;
}
