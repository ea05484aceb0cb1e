import { parseDate, parseTime, parseTimestamp } from "../../functions/temporal/parse.ts";
import { JobError } from "../../job/job-error.ts";
import { quoted } from "../../job/printable.ts";
import type { Exact } from "../../types/sql-value.ts";
import { parseDecimal } from "../../values/decimal.ts";
import { exact } from "../../values/exact.ts";
import type { Cell } from "./driver.ts";
import { parseArray } from "./postgres-array.ts";

/** The cells of a row, or of an array within one, read as the types that their columns are declared with. */
export class DatabaseRecord {
  cells: readonly Cell[] = [];
  readonly #placeOf: (slot: number) => string;

  /** `placeOf` names a cell's table and column. */
  constructor(placeOf: (slot: number) => string) {
    this.#placeOf = placeOf;
  }

  boolean(slot: number): boolean | null {
    const cell = this.cells[slot];
    if (cell instanceof Uint8Array) return cell.some((byte) => byte !== 0);
    return this.#parse(slot, "BOOLEAN", (text) => {
      if (/^(?:f|false|0)$/i.test(text)) return false;
      return /^(?:t|true|-?\d+)$/i.test(text) || undefined;
    });
  }

  tinyint(slot: number): number | null {
    return this.#integer(slot, "TINYINT", 2 ** 7);
  }

  smallint(slot: number): number | null {
    return this.#integer(slot, "SMALLINT", 2 ** 15);
  }

  int(slot: number): number | null {
    return this.#integer(slot, "INT", 2 ** 31);
  }

  bigint(slot: number): Exact | null {
    return this.#parse(slot, "BIGINT", (text) => {
      const digits = WHOLE.exec(text)?.[1];
      if (digits === undefined) return undefined;
      if (digits.length < 16) return Number(digits) || 0;
      const value = BigInt(digits);
      return BigInt.asIntN(64, value) === value ? exact(value) : undefined;
    });
  }

  float(slot: number): number | null {
    const value = this.double(slot);
    return value && Math.fround(value);
  }

  double(slot: number): number | null {
    const cell = this.cells[slot];
    if (typeof cell === "number") return cell;
    return this.#parse(slot, "DOUBLE", (text) =>
      /^(?:NaN|-?Infinity|-?\d[\d.e+-]*)$/.test(text) ? Number(text) : undefined,
    );
  }

  decimal(slot: number, precision: number, scale: number): Exact | null {
    return this.#parse(slot, "DECIMAL of that size", (text) => parseDecimal(text, precision, scale));
  }

  string(slot: number): string | null {
    const cell = this.cells[slot] ?? null;
    if (cell instanceof Uint8Array) return new TextDecoder().decode(cell);
    return cell === null ? null : String(cell);
  }

  /** PostgreSQL spells bytes in hex. */
  bytes(slot: number): Uint8Array | null {
    const cell = this.cells[slot];
    if (cell instanceof Uint8Array) return new Uint8Array(cell);
    return this.#parse(slot, "BYTES", (text) =>
      text.startsWith("\\x") ? new Uint8Array(Buffer.from(text.slice(2), "hex")) : new TextEncoder().encode(text),
    );
  }

  date(slot: number): number | null {
    return this.#parse(slot, "DATE", (text) => (text.endsWith("BC") ? undefined : parseDate(text)));
  }

  time(slot: number, precision: number): number | null {
    return this.#parse(slot, "TIME", (text) => parseTime(text, precision));
  }

  timestamp(slot: number, precision: number): Exact | null {
    return this.#parse(slot, "TIMESTAMP", (text) => parseTimestamp(text, precision));
  }

  /** The session's clock is in UTC, so it shows the instant itself. */
  instant(slot: number, precision: number): Exact | null {
    return this.timestamp(slot, precision);
  }

  array<Element>(slot: number, read: (elements: DatabaseRecord, index: number) => Element): Element[] | null {
    return this.#parse(slot, "ARRAY", (text) => {
      const cells = parseArray(text);
      const elements = new DatabaseRecord(() => `an element of ${this.#placeOf(slot)}`);
      elements.cells = cells ?? [];
      return cells?.map((_, index) => read(elements, index));
    });
  }

  required(slot: number): never {
    throw new JobError(`${this.#placeOf(slot)} is NULL, but is declared NOT NULL`);
  }

  #integer(slot: number, type: string, bound: number): number | null {
    return this.#parse(slot, type, (text) => {
      const value = Number(text);
      return WHOLE.test(text) && value >= -bound && value < bound ? value | 0 : undefined;
    });
  }

  #parse<Value>(slot: number, type: string, parse: (text: string) => Value | null | undefined): Value | null {
    const text = this.string(slot);
    if (text === null) return null;
    const value = parse(text);
    if (value !== null && value !== undefined) return value;
    throw new JobError(`${this.#placeOf(slot)} holds ${quoted(text)}, which is no ${type}`, {
      hint: "declare the column with a wider type, or as STRING",
    });
  }
}

const WHOLE = /^(-?\d+)(?:\.0*)?$/;

/** What a scan and a lookup are told of the rows that they make. */
export interface DecodingSpec<Row> {
  readonly columns: readonly string[];
  /** Each column's slot: its place in the table, which reading another does not change. By default, its place in `columns`. */
  readonly slots?: readonly number[];
  readonly decode: (record: DatabaseRecord) => Row;
}

export function rowDecoder<Row>(
  { columns, slots = [...columns.keys()], decode }: DecodingSpec<Row>,
  table: string,
): (cells: readonly Cell[]) => Row {
  const record = new DatabaseRecord((slot) => `the column ${quoted(columns[slots.indexOf(slot)] ?? "")} of ${table}`);
  const placed: Cell[] = [];
  record.cells = placed;
  return (cells) => {
    slots.forEach((slot, index) => (placed[slot] = cells[index] ?? null));
    return decode(record);
  };
}
