import { fromMillis, tenTo, type CoarsePrecision } from "../functions/temporal/precision.ts";
import { quoted } from "../job/printable.ts";
import type { Exact } from "../types/sql-value.ts";
import { BadRecord } from "./input-report.ts";
import { ENCODED, NULL, NUMBER, PLAIN, Slots } from "./slots.ts";
import type { TextWindow } from "./text/window.ts";
import type { Conventions } from "./values/conventions.ts";
import {
  fitInteger,
  outOfRange,
  readBase64,
  readDecimal,
  readDouble,
  readInteger,
  readTime,
  type IntegerKind,
  type Parsed,
} from "./values/parse-value.ts";
import {
  fitsPrecision,
  plainDate,
  plainFraction,
  plainMillis,
  plainNumber,
  plainSeconds,
  SECONDS_LENGTH,
} from "./values/plain-values.ts";

const SPACE = 0x20;
const LETTER_T = 0x54;
const LETTER_Z = 0x5a;

const INTEGER_LIMITS = { TINYINT: 2 ** 7, SMALLINT: 2 ** 15, INT: 2 ** 31, BIGINT: 2 ** 63 };

/** Where values come from. */
export interface FieldSource {
  readonly window: TextWindow;
  /** Returns if the value may be NULL instead. */
  badValue(problem: BadRecord): null;
}

/**
 * The fields of a record, or the elements of a collection, each in a numbered slot. A format's scanner finds where they
 * are. Generated code then asks for those that it needs, by type, and the others are never built. Each accessor reads the
 * usual spelling from the bytes, and leaves any other to an exact parser.
 */
export abstract class Fields extends Slots {
  protected readonly window: TextWindow;
  protected readonly source: FieldSource;

  constructor(source: FieldSource, slotCount: number) {
    super(slotCount);
    this.source = source;
    this.window = source.window;
  }

  /** The column, or the part of one, as a message names it. */
  abstract nameOf(slot: number): string;
  /** The text of an ENCODED slot. */
  protected abstract decode(slot: number): string | BadRecord;
  protected abstract conventionsOf(slot: number): Conventions;
  /** Whether a slot that holds only spaces is NULL, for any type but text. */
  protected abstract readonly blankIsNull: boolean;

  /** For a NOT NULL column whose value is NULL. */
  required(slot: number): never {
    throw new BadRecord(`column ${quoted(this.nameOf(slot))} is NOT NULL, but has no value that can be read`);
  }

  string(slot: number): string | null {
    const text = this.window.asciiText;
    if (text === undefined || this.kindOf(slot) < NUMBER) return this.#text(slot);
    return text.slice(this.startOf(slot), this.endOf(slot));
  }

  boolean(slot: number): boolean | null {
    if (this.kindOf(slot) === PLAIN) {
      const start = this.startOf(slot);
      const length = this.endOf(slot) - start;
      const word = this.window.view.getUint32(start);
      if (length === 4 && word === 0x74727565) return true;
      if (length === 5 && word === 0x66616c73 && this.window.bytes[start + 4] === 0x65) return false;
    }
    return this.parse(slot, "a BOOLEAN", (text, conventions) => conventions.boolean(text));
  }

  tinyint(slot: number): number | null {
    const value = this.kindOf(slot);
    return value >= 0 && value < 2 ** 7 ? value : this.#small(slot, "TINYINT");
  }

  smallint(slot: number): number | null {
    const value = this.kindOf(slot);
    return value >= 0 && value < 2 ** 15 ? value : this.#small(slot, "SMALLINT");
  }

  int(slot: number): number | null {
    const value = this.kindOf(slot);
    return value >= 0 ? value : this.#small(slot, "INT");
  }

  bigint(slot: number): Exact | null {
    const value = this.kindOf(slot);
    return value >= 0 ? value : this.#integer(slot, "BIGINT");
  }

  /** Months or milliseconds. */
  interval(slot: number): number | null {
    return this.#small(slot, "BIGINT");
  }

  float(slot: number): number | null {
    const value = this.double(slot);
    return value === null ? null : Math.fround(value);
  }

  double(slot: number): number | null {
    const value = this.#plainNumber(slot, undefined);
    return Number.isNaN(value) ? this.parse(slot, "a number", readDouble) : value;
  }

  decimal(slot: number, precision: number, scale: number): Exact | null {
    const unscaled = this.#plainNumber(slot, scale);
    if (fitsPrecision(unscaled, precision)) return (unscaled | 0) === unscaled ? unscaled | 0 : unscaled;
    return this.#decimal(slot, precision, scale);
  }

  date(slot: number): number | null {
    const start = this.startOf(slot);
    const days = this.kindOf(slot) === PLAIN && this.endOf(slot) === start + 10 ? plainDate(this.window, start) : NaN;
    return Number.isNaN(days) ? this.parse(slot, "a DATE", (text, conventions) => conventions.date(text)) : days | 0;
  }

  time(slot: number, precision: number): number | null {
    return this.parse(slot, "a TIME", (text) => readTime(text, precision));
  }

  timestamp(slot: number, precision: CoarsePrecision): number | null;
  timestamp(slot: number, precision: number): Exact | null;
  timestamp(slot: number, precision: number): Exact | null {
    const isPlain = precision === 3 && this.kindOf(slot) === PLAIN;
    const millis = isPlain ? plainMillis(this.window, this.startOf(slot), this.endOf(slot)) : NaN;
    return Number.isNaN(millis) ? this.#timestamp(slot, precision, false) : millis;
  }

  /** A TIMESTAMP_LTZ. */
  instant(slot: number, precision: CoarsePrecision): number | null;
  instant(slot: number, precision: number): Exact | null;
  instant(slot: number, precision: number): Exact | null {
    return this.#timestamp(slot, precision, true);
  }

  bytes(slot: number): Uint8Array | null {
    const text = this.string(slot);
    return text === null ? null : (readBase64(text) ?? this.reject(slot, text, new BadRecord("is not Base64")));
  }

  protected reject(slot: number, text: string, { reason, remedy }: BadRecord): null {
    return this.source.badValue(
      new BadRecord(`column ${quoted(this.nameOf(slot))}: ${quoted(text)} ${reason}`, remedy),
    );
  }

  #text(slot: number): string | null {
    const kind = this.kindOf(slot);
    if (kind <= NULL) return null;
    const start = this.startOf(slot);
    const end = this.endOf(slot);
    const text = kind === ENCODED ? this.decode(slot) : this.window.decode(start, end);
    return typeof text === "string" ? text : this.reject(slot, this.window.text.slice(start, end), text);
  }

  protected parse<Value>(
    slot: number,
    expected: string,
    read: (text: string, conventions: Conventions) => Parsed<Value>,
  ): Value | null {
    const text = this.#text(slot);
    if (text === null) return null;
    const trimmed = text.trim();
    if (trimmed === "" && this.blankIsNull) return null;
    const value = read(trimmed, this.conventionsOf(slot));
    if (value === undefined) return this.reject(slot, text, new BadRecord(`is not ${expected}`));
    return value instanceof BadRecord ? this.reject(slot, text, value) : value;
  }

  #small(slot: number, kind: IntegerKind): number | null {
    const value = this.#integer(slot, kind);
    return value === null ? null : Number(value);
  }

  #integer(slot: number, kind: IntegerKind): Exact | null {
    if (this.kindOf(slot) <= NULL) return null;
    if (this.kindOf(slot) >= NUMBER) {
      const value = plainNumber(this.window.bytes, this.startOf(slot), this.endOf(slot), -1, 0);
      const limit = INTEGER_LIMITS[kind];
      // Without `| 0`, code that is not yet optimised would box the value, and make the row's field a boxed one.
      if (value >= -limit && value < limit) return (value | 0) === value ? value | 0 : value;
    }
    return this.#parseInteger(slot, kind);
  }

  #parseInteger(slot: number, kind: IntegerKind): Exact | null {
    return this.parse(slot, kind === "INT" ? "an INT" : `a ${kind}`, (text, conventions) => {
      if (this.kindOf(slot) !== NUMBER || !/[.eE]/.test(text)) return readInteger(text, conventions, kind);
      // As in Flink, a JSON number loses its fraction.
      return Number.isFinite(Number(text)) ? fitInteger(BigInt(Math.trunc(Number(text))), kind) : outOfRange(kind);
    });
  }

  #plainNumber(slot: number, scale: number | undefined): number {
    if (this.kindOf(slot) < NUMBER) return NaN;
    const { plainMark } = this.conventionsOf(slot);
    return plainNumber(this.window.bytes, this.startOf(slot), this.endOf(slot), plainMark, scale);
  }

  #decimal(slot: number, precision: number, scale: number): Exact | null {
    return this.parse(slot, "a number", (text, conventions) => readDecimal(text, conventions, precision, scale));
  }

  #plainTimestamp(slot: number, precision: number, instant: boolean): Exact | undefined {
    const { window } = this;
    const { bytes } = window;
    const start = this.startOf(slot);
    let end = this.endOf(slot);
    if (this.kindOf(slot) !== PLAIN || end - start < SECONDS_LENGTH) return undefined;
    const zoned = bytes[end - 1] === LETTER_Z;
    if (zoned) end--;
    if (bytes[start + 10] !== SPACE || zoned !== instant) {
      const separated = bytes[start + 10] === SPACE || bytes[start + 10] === LETTER_T;
      if (!separated || (instant && !zoned) || !this.conventionsOf(slot).anyIsoTimestamp) return undefined;
    }
    const seconds = plainSeconds(window, start);
    const fraction = plainFraction(bytes, start + SECONDS_LENGTH, end, precision);
    const units = seconds * tenTo(precision) + fraction;
    if (Math.abs(units) <= Number.MAX_SAFE_INTEGER - 1e9) return units;
    return Number.isNaN(units) ? undefined : fromMillis(seconds * 1000, precision, fraction * tenTo(9 - precision));
  }

  #timestamp(slot: number, precision: number, instant: boolean): Exact | null {
    return this.#plainTimestamp(slot, precision, instant) ?? this.#parseTimestamp(slot, precision, instant);
  }

  #parseTimestamp(slot: number, precision: number, instant: boolean): Exact | null {
    return this.parse(slot, "a TIMESTAMP", (text, conventions) => conventions.timestamp(text, precision, instant));
  }
}
