import type { Packer, Unpacker } from "../job/shipping.ts";
import type { Exact } from "../types/sql-value.ts";

/** Rows on their way between two stages. Sending one to another thread copies two blocks of memory, as a rule. */
export interface Batch {
  /** Each number, and each text's length. NULL is `NaN`, and `Infinity` stands for the next of `objects`. */
  readonly numbers: Float64Array;
  /** The texts, end to end. */
  readonly text: string;
  readonly objects: readonly unknown[];
}

export const EMPTY_BATCH: Batch = { numbers: new Float64Array(0), text: "", objects: [] };

/** Large enough that a message costs little for each row, and small enough to be read while it is in the cache. */
const FULL_NUMBERS = 8192;
const FULL_TEXT = 96 << 10;
const FULL_OBJECTS = 2048;
/** A longer text travels alone, so that joining never makes a string past V8's limit. */
const LONGEST_JOINED = 1 << 16;
const MOST_JOINED = 1 << 26;

export class BatchWriter implements Packer {
  private numbers = new Float64Array(64);
  private length = 0;
  private texts = "";
  private objects: unknown[] = [];

  get isEmpty(): boolean {
    return this.length === 0;
  }

  get isFull(): boolean {
    return this.length >= FULL_NUMBERS || this.texts.length >= FULL_TEXT || this.objects.length >= FULL_OBJECTS;
  }

  /** Empties the writer, and returns what it held. */
  take(): Batch {
    const batch = { numbers: this.numbers.slice(0, this.length), text: this.texts, objects: this.objects };
    this.length = 0;
    this.texts = "";
    this.objects = [];
    return batch;
  }

  /** A number that is read back as it is, with no meaning for `NaN` or `Infinity`. */
  raw(value: number): void {
    if (this.length === this.numbers.length) this.grow();
    this.numbers[this.length++] = value;
  }

  number(value: Exact | null): void {
    if (typeof value === "number" && value < Infinity) this.raw(value);
    else this.nested(value);
  }

  boolean(value: boolean | null): void {
    this.raw(value === null ? NaN : Number(value));
  }

  text(value: string | null): void {
    if (value === null || value.length > LONGEST_JOINED || this.texts.length > MOST_JOINED) return this.nested(value);
    this.raw(value.length);
    this.texts += value;
  }

  /** A value that takes no place among the numbers. */
  object(value: unknown): void {
    this.objects.push(value);
  }

  nested(value: unknown): void {
    this.raw(value === null ? NaN : Infinity);
    if (value !== null) this.objects.push(value);
  }

  private grow(): void {
    const larger = new Float64Array(2 * this.length);
    larger.set(this.numbers);
    this.numbers = larger;
  }
}

export class BatchReader implements Unpacker {
  private numbers = EMPTY_BATCH.numbers;
  private texts = "";
  private objects = EMPTY_BATCH.objects;
  private length = 0;
  private numberAt = 0;
  private textAt = 0;
  private objectAt = 0;

  get done(): boolean {
    return this.numberAt === this.length;
  }

  start({ numbers, text, objects }: Batch): void {
    this.numbers = numbers;
    this.texts = text;
    this.objects = objects;
    this.length = numbers.length;
    this.numberAt = this.textAt = this.objectAt = 0;
  }

  raw(): number {
    return this.numbers[this.numberAt++] ?? NaN;
  }

  integer<Value extends Exact | null>(): Value {
    const value = this.raw();
    // What a Float64Array gives is boxed, and would make V8 box this field in every row of its shape.
    const small = value | 0;
    return (small === value ? small : value < Infinity ? value : this.unusual(value)) as Value;
  }

  float<Value extends number | null>(): Value {
    const value = this.raw();
    return (value < Infinity ? value : this.unusual(value)) as Value;
  }

  boolean<Value extends boolean | null>(): Value {
    const value = this.raw();
    return (value < Infinity ? value === 1 : null) as Value;
  }

  text<Value extends string | null>(): Value {
    const length = this.raw();
    if (!(length < Infinity)) return this.unusual(length) as Value;
    return this.texts.slice(this.textAt, (this.textAt += length | 0)) as Value;
  }

  nested<Value>(): Value {
    return this.unusual(this.raw()) as Value;
  }

  object(): unknown {
    return this.objects[this.objectAt++];
  }

  private unusual(mark: number): unknown {
    return mark === Infinity ? this.object() : null;
  }
}
