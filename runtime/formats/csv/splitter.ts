import { BadRecord } from "../input-report.ts";
import { native } from "../native.ts";
import { ENCODED, NULL, PLAIN, SMALL_DIGITS, type Slots } from "../slots.ts";
import type { Framer } from "../text/record-parser.ts";
import type { TextWindow } from "../text/window.ts";
import { DEFAULT_QUOTE, type CsvDialect } from "./dialect.ts";

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const ZERO = 0x30;
const NINE = 0x39;

/** The window ends before the record does. */
export const UNFINISHED = -1;

const ESCAPED_CHARACTERS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

/** Text as a window's string holds it. */
function asBytes(text: string): string {
  const bytes = new TextEncoder().encode(text);
  return native.latin1(bytes, 0, bytes.length);
}

/** Cuts records into fields. A record ends at an LF, a CR or both, outside quotes. */
export class CsvSplitter {
  /** How many fields the last record had. */
  count = 0;
  /** The end of the last record, before its line break. */
  end = 0;
  /** Whether the last record may have had line breaks in it. */
  multiline = false;
  /** What was wrong with the last record's quotes. */
  problem: BadRecord | undefined;

  readonly #window: TextWindow;
  readonly #delimiter: string;
  /** The delimiter if it is one byte, or -1. */
  readonly #delimiterByte: number;
  readonly #quoteText: string;
  readonly #quote: number;
  readonly #escape: number;
  readonly #nullLiteral: string | undefined;
  /** The byte that is passed over at the start of a field, or -1. */
  readonly #padding: number;
  /** 1 for each byte that may end a field without quotes. */
  readonly #stops = new Uint8Array(256);
  // Where `#quoted` and `#unquoted` found the field's text, and whether it holds escapes or doubled quotes.
  #textStart = 0;
  #textEnd = 0;
  #encoded = false;

  constructor(
    window: TextWindow,
    { quote = DEFAULT_QUOTE, escape, nullLiteral, ignoreLeadingSpaces }: CsvDialect,
    delimiter: string,
  ) {
    this.#window = window;
    this.#delimiter = asBytes(delimiter);
    this.#delimiterByte = this.#delimiter.length === 1 ? this.#delimiter.charCodeAt(0) : -1;
    this.#quoteText = quote ?? "";
    this.#quote = quote?.charCodeAt(0) ?? -1;
    this.#escape = escape?.charCodeAt(0) ?? -1;
    this.#nullLiteral = nullLiteral === undefined ? undefined : asBytes(nullLiteral);
    this.#padding = ignoreLeadingSpaces && delimiter !== " " ? SPACE : -1;
    for (const stop of [0, LINE_FEED, RETURN, this.#delimiter.charCodeAt(0), this.#escape]) this.#stops[stop] = 1;
  }

  /**
   * Notes each field of the record at `start` in the slot with its position, as far as there are slots; the last slot is
   * left with the last field. Returns the position after the line break. `complete` says that no more input will come.
   */
  split(start: number, slots: Slots, complete: boolean): number {
    const { bytes, end: limit } = this.#window;
    const stops = this.#stops;
    const delimiter = this.#delimiterByte;
    const quote = this.#quote;
    const padding = this.#padding;
    const spare = slots.slotCount - 1;
    this.multiline = false;
    this.problem = undefined;
    for (let position = start, count = 0; ;) {
      const slot = count < spare ? count : spare;
      count++;
      let byte = bytes[position] ?? 0;
      while (byte === padding) byte = bytes[++position] ?? 0;
      const from = position;
      let value = 0;
      for (; byte >= ZERO && byte <= NINE; byte = bytes[++position] ?? 0) value = (value * 10 + (byte - ZERO)) | 0;
      const digitsEnd = position;
      if (byte !== quote || position > from) while (stops[byte] === 0) byte = bytes[++position] ?? 0;
      if (byte === delimiter || byte === LINE_FEED || byte === RETURN) {
        const isSmallInteger = digitsEnd === position && position > from && position - from <= SMALL_DIGITS;
        slots.note(slot, isSmallInteger ? value : PLAIN, from, position);
      } else {
        position = bytes[from] === this.#quote ? this.#quoted(from) : this.#unquoted(from);
        slots.note(slot, this.#encoded ? ENCODED : PLAIN, this.#encoded ? from : this.#textStart, this.#textEnd);
        byte = bytes[position] ?? 0;
      }
      if (this.#nullLiteral !== undefined) this.#markIfNull(slots, slot, this.#nullLiteral);
      if (byte !== LINE_FEED && byte !== RETURN && position < limit) {
        position += this.#delimiter.length;
        continue;
      }
      this.count = count;
      this.end = position;
      if (byte === LINE_FEED) return position + 1;
      if (position + 1 < limit) return bytes[position + 1] === LINE_FEED ? position + 2 : position + 1;
      return complete ? limit : UNFINISHED;
    }
  }

  /** Takes over a record that a bulk scanner has put in the slots, as if it had been split here. */
  adopt(slots: Slots, end: number): void {
    this.count = slots.slotCount - 1;
    this.end = end;
    this.multiline = false;
    this.problem = undefined;
    if (this.#nullLiteral === undefined) return;
    for (let slot = 0; slot < this.count; slot++) this.#markIfNull(slots, slot, this.#nullLiteral);
  }

  #markIfNull(slots: Slots, slot: number, literal: string): void {
    const start = slots.startOf(slot);
    const end = slots.endOf(slot);
    const isNull =
      slots.kindOf(slot) === ENCODED
        ? this.unescape(this.#window.text.slice(start, end)) === literal
        : end - start === literal.length && this.#window.text.startsWith(literal, start);
    if (isNull) slots.note(slot, NULL, start, end);
  }

  #endsField(position: number): boolean {
    const window = this.#window;
    const byte = window.bytes[position];
    return (
      position >= window.end ||
      byte === LINE_FEED ||
      byte === RETURN ||
      window.text.startsWith(this.#delimiter, position)
    );
  }

  #unquoted(from: number): number {
    const { bytes, end } = this.#window;
    let position = from;
    this.#encoded = false;
    for (; this.#stops[bytes[position] ?? 0] === 0 || !this.#endsField(position); position++) {
      if (bytes[position] !== this.#escape || position + 1 === end) continue;
      this.#encoded = this.multiline = true;
      position++;
    }
    this.#textStart = from;
    return (this.#textEnd = position);
  }

  #quoted(open: number): number {
    const { bytes, end } = this.#window;
    this.#encoded = false;
    this.multiline = true;
    let close = this.#findQuote(open + 1);
    for (; close < end && bytes[close + 1] === this.#quote; close = this.#findQuote(close + 2)) this.#encoded = true;
    this.#textStart = open + 1;
    this.#textEnd = close;
    if (close === end) {
      this.problem = new BadRecord(
        "a quote is never closed",
        "'csv.disable-quote-character' = 'true' reads quotes as text",
      );
      return end;
    }
    let position = close + 1;
    if (bytes[position] === this.#delimiterByte || bytes[position] === LINE_FEED) return position;
    while (!this.#endsField(position) && (bytes[position] ?? 0) <= SPACE) position++;
    if (this.#endsField(position)) return position;
    this.problem ??= new BadRecord(
      "a field goes on after its closing quote",
      "a quote within quotes must be doubled, unless 'csv.escape-character' is set",
    );
    // The quotes of the rest of the line cannot be trusted.
    while (position < end && bytes[position] !== LINE_FEED && bytes[position] !== RETURN) position++;
    return position;
  }

  /** The next quote that is not escaped, or the end of the window. */
  #findQuote(from: number): number {
    const { bytes, text, end } = this.#window;
    if (this.#escape < 0) return Math.min(text.indexOf(this.#quoteText, from) >>> 0, end);
    for (let position = from; position < end; position++) {
      if (bytes[position] === this.#quote) return position;
      if (bytes[position] !== this.#escape) continue;
      this.#encoded = true;
      position++;
    }
    return end;
  }

  /** The value of an ENCODED field, whose slot includes its opening quote if it has one. */
  unescape(written: string): string {
    const quote = this.#quoteText;
    const isQuoted = quote !== "" && written.startsWith(quote);
    if (this.#escape < 0) return written.slice(1).replaceAll(quote + quote, () => quote);
    let text = "";
    for (let index = isQuoted ? 1 : 0; index < written.length; index++) {
      const code = written.charCodeAt(index);
      const isEscape = code === this.#escape && index + 1 < written.length;
      if (isEscape || (isQuoted && code === this.#quote)) index++;
      const character = written.charAt(index);
      text += (isEscape ? ESCAPED_CHARACTERS[character] : undefined) ?? character;
    }
    return text;
  }

  framer(): Framer {
    const delimiter = this.#delimiter.charCodeAt(this.#delimiter.length - 1);
    let state: "start" | "text" | "quoted" | "closed" | "return" = "start";
    let escaped = false;
    return (bytes, start, end) => {
      for (let position = start; position < end; position++) {
        const byte = bytes[position];
        if (state === "return") return byte === LINE_FEED ? position + 1 : position;
        if (escaped) escaped = false;
        else if (byte === this.#escape) [escaped, state] = [true, state === "quoted" ? state : "text"];
        else if (state === "quoted") state = byte === this.#quote ? "closed" : state;
        else if (byte === LINE_FEED) return position + 1;
        else if (byte === RETURN) state = "return";
        else if (byte === this.#quote && state !== "text") state = "quoted";
        else state = byte === delimiter ? "start" : "text";
      }
      return -1;
    };
  }
}
