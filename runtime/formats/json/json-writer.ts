import { spellDate } from "../../functions/temporal/spell.ts";
import { JobError } from "../../job/job-error.ts";
import type { Exact } from "../../types/sql-value.ts";
import { spellDecimal } from "../../values/decimal.ts";
import { spellDouble, spellFloat } from "../../values/floating.ts";
import { ByteWriter, type Phrase } from "../byte-writer.ts";
import { spellBase64, spellShortestDecimal, spellShortestTime, writeTimestamp } from "../values/spell-value.ts";
import { NEEDS_ESCAPE, quoteJsonForOutput } from "./quote.ts";
import { CLOSE_BRACE, CLOSE_BRACKET, COLON, COMMA, OPEN_BRACE, OPEN_BRACKET, QUOTE } from "./syntax.ts";

export interface JsonWriteOptions {
  /** What the keys of the format's options start with, for messages. */
  readonly prefix: string;
  readonly timestampStandard?: "SQL" | "ISO-8601";
  readonly plainDecimals?: boolean;
  readonly omitNulls?: boolean;
  /** What stands for a map's NULL key. `null` drops the entry, and without this the job fails. */
  readonly nullKey?: string | null;
}

const SPACE = 0x20;
const LETTER_T = 0x54;
const LETTER_Z = 0x5a;

/** Writes JSON as Flink does. In an object, each value follows a call of `key`. */
export class JsonWriter {
  readonly #output: ByteWriter;
  readonly #options: JsonWriteOptions;
  /** Each key in quotes, with its colon. */
  readonly #spellings = new Map<string, Phrase>();
  /** The key of the next value, which is written only if that value is. */
  #key: string | undefined;
  #needsComma = false;

  constructor(output: ByteWriter, options: JsonWriteOptions) {
    this.#output = output;
    this.#options = options;
  }

  /** Writes a whole object, whose members `write` gives. */
  record<Row>(row: Row, write: (row: Row, json: JsonWriter) => void): void {
    this.#needsComma = false;
    this.row(row, write);
  }

  key(name: string): this {
    this.#key = name;
    return this;
  }

  string(value: string | null): void {
    if (!this.#start(value)) return;
    const output = this.#output;
    output.byte(QUOTE);
    if (output.plainText(value)) output.byte(QUOTE);
    else output.text(NEEDS_ESCAPE.test(value) ? quoteJsonForOutput(value).slice(1) : `${value}"`);
  }

  boolean(value: boolean | null): void {
    if (this.#start(value)) this.#output.text(value ? "true" : "false");
  }

  integer(value: Exact | null): void {
    if (this.#start(value)) this.#output.integer(value);
  }

  float(value: number | null): void {
    if (this.#start(value)) this.#floating(value, spellFloat(value));
  }

  double(value: number | null): void {
    if (this.#start(value)) this.#floating(value, spellDouble(value));
  }

  decimal(value: Exact | null, scale: number): void {
    if (!this.#start(value)) return;
    this.#output.text(this.#options.plainDecimals ? spellDecimal(value, scale) : spellShortestDecimal(value, scale));
  }

  date(value: number | null): void {
    if (this.#start(value)) this.#quoted(spellDate(value));
  }

  time(value: number | null): void {
    if (this.#start(value)) this.#quoted(spellShortestTime(value));
  }

  timestamp(value: Exact | null, precision: number): void {
    if (this.#start(value)) this.#moment(value, precision, false);
  }

  instant(value: Exact | null, precision: number): void {
    if (this.#start(value)) this.#moment(value, precision, true);
  }

  bytes(value: Uint8Array | null): void {
    if (this.#start(value)) this.#quoted(spellBase64(value));
  }

  array<Element>(value: readonly Element[] | null, write: (element: Element) => void): void {
    if (!this.#start(value)) return;
    this.#open(OPEN_BRACKET);
    for (const element of value) write(element);
    this.#close(CLOSE_BRACKET);
  }

  row<Row>(value: Row | null, write: (row: Row, json: JsonWriter) => void): void {
    if (!this.#start(value)) return;
    this.#open(OPEN_BRACE);
    write(value, this);
    this.#close(CLOSE_BRACE);
  }

  map<Value>(value: ReadonlyMap<string | null, Value> | null, write: (value: Value) => void): void {
    if (!this.#start(value)) return;
    this.#open(OPEN_BRACE);
    for (const [key, item] of value) {
      const name = key ?? this.#nullKey();
      if (name === null) continue;
      this.string(name);
      this.#open(COLON);
      write(item);
    }
    this.#close(CLOSE_BRACE);
  }

  #nullKey(): string | null {
    const { nullKey, prefix } = this.#options;
    if (nullKey !== undefined) return nullKey;
    throw new JobError("a map with a NULL key cannot be written as JSON", {
      hint: `set '${prefix}map-null-key.mode' to 'DROP' or 'LITERAL'`,
    });
  }

  /** Writes what comes before a value, and the value too if it is NULL. */
  #start<Value>(value: Value | null): value is Value {
    const output = this.#output;
    const key = this.#key;
    this.#key = undefined;
    if (value === null && key !== undefined && this.#options.omitNulls) return false;
    if (this.#needsComma) output.byte(COMMA);
    this.#needsComma = true;
    if (key !== undefined) output.phrase(this.#spellings.get(key) ?? this.#spell(key));
    if (value === null) output.text("null");
    return value !== null;
  }

  #spell(key: string): Phrase {
    const scratch = new ByteWriter();
    scratch.text(`${quoteJsonForOutput(key)}:`);
    const spelling = scratch.takePhrase();
    this.#spellings.set(key, spelling);
    return spelling;
  }

  #open(byte: number): void {
    this.#output.byte(byte);
    this.#needsComma = false;
  }

  #close(byte: number): void {
    this.#output.byte(byte);
    this.#needsComma = true;
  }

  #quoted(text: string): void {
    this.#output.byte(QUOTE);
    this.#output.text(text);
    this.#output.byte(QUOTE);
  }

  /** JSON has no number for NaN or an infinity. */
  #floating(value: number, spelling: string): void {
    if (Number.isFinite(value)) this.#output.text(spelling);
    else this.#quoted(spelling);
  }

  #moment(value: Exact, precision: number, instant: boolean): void {
    const output = this.#output;
    output.byte(QUOTE);
    writeTimestamp(output, value, precision, this.#options.timestampStandard === "ISO-8601" ? LETTER_T : SPACE);
    if (instant) output.byte(LETTER_Z);
    output.byte(QUOTE);
  }
}
