import { INSERT } from "../../job/changes.ts";
import type { Exact } from "../../types/sql-value.ts";
import { exact } from "../../values/exact.ts";
import type { FileDecoder, MessageDecoder } from "../format.ts";
import { BadRecord, type InputReport } from "../input-report.ts";
import { native } from "../native.ts";
import type { LineFraming } from "../text/cuts.ts";
import { messageReader } from "../text/messages.ts";
import { lineFramer, RecordParser, type Framer, type TextOptions } from "../text/record-parser.ts";
import { linePlace, TextReader } from "../text/text-reader.ts";

export interface RawOptions extends TextOptions {
  /** Whether the column is anything but text. */
  readonly binary?: boolean;
  readonly littleEndian?: boolean;
  /** Whether a line's meaning may depend on those before it. */
  readonly sequential?: boolean;
}

const RETURN = 0x0d;

/** Reads each line of a file, or each whole message, as one value. */
export function rawDecoder<Row>(
  decode: (raw: RawValue) => Row,
  options: RawOptions,
): FileDecoder<Row> & MessageDecoder<Row> {
  return {
    openFile(file, next, report, from) {
      const parser = new RawParser(options, (raw) => next(decode(raw), INSERT), report, linePlace(file));
      return new TextReader(file, parser, from, options.binary);
    },
    openMessages(next, report, place) {
      const parser = new RawParser(options, (raw) => next(decode(raw), INSERT), report, place);
      return messageReader(parser, () => parser.decodeRecord(0, parser.window.end));
    },
  };
}

/** The current record, as a value of each type that it can be. */
export interface RawValue {
  string(): string;
  bytes(): Uint8Array;
  boolean(): boolean;
  tinyint(): number;
  smallint(): number;
  int(): number;
  bigint(): Exact;
  float(): number;
  double(): number;
}

class RawParser extends RecordParser implements RawValue {
  declare readonly options: RawOptions;
  readonly #handle: (raw: RawValue) => void;
  readonly #littleEndian: boolean;
  #start = 0;
  #end = 0;

  constructor(
    options: RawOptions,
    handle: (raw: RawValue) => void,
    report: InputReport,
    place: (line: number) => string,
  ) {
    super(options, report, place);
    this.#handle = handle;
    this.#littleEndian = options.littleEndian ?? false;
  }

  begin(): void {}

  override get framing(): LineFraming | undefined {
    return this.options.sequential ? undefined : {};
  }

  framer(): Framer {
    return lineFramer(this.newline);
  }

  next(): boolean {
    const end = this.lineEnd();
    if (end < 0) return false;
    const { start, bytes } = this.window;
    this.decodeRecord(start, end > start && bytes[end - 1] === RETURN ? end - 1 : end);
    this.passLine(end);
    return true;
  }

  decodeRecord(start: number, end: number): void {
    this.#start = start;
    this.#end = end;
    try {
      if (end - start > this.report.maxRecordBytes) throw this.report.tooLarge();
      this.#handle(this);
    } catch (failure) {
      this.settle(start, end, failure);
    }
  }

  /** As in Flink, a line of a log is not lost for the sake of a few bytes. */
  string(): string {
    const text = this.window.decode(this.#start, this.#end);
    if (typeof text === "string") return text;
    this.report.note(
      "bad bytes",
      () => `${this.place}: the line ${text.reason}, and bytes that cannot be read become U+FFFD; ${text.remedy}`,
    );
    return native.utf8(this.window.bytes, this.#start, this.#end);
  }

  bytes(): Uint8Array {
    return this.window.bytes.slice(this.#start, this.#end);
  }

  boolean(): boolean {
    return this.#sized(1, "BOOLEAN").getInt8(this.#start) !== 0;
  }

  tinyint(): number {
    return this.#sized(1, "TINYINT").getInt8(this.#start);
  }

  smallint(): number {
    return this.#sized(2, "SMALLINT").getInt16(this.#start, this.#littleEndian);
  }

  int(): number {
    return this.#sized(4, "INT").getInt32(this.#start, this.#littleEndian);
  }

  bigint(): Exact {
    return exact(this.#sized(8, "BIGINT").getBigInt64(this.#start, this.#littleEndian));
  }

  float(): number {
    return this.#sized(4, "FLOAT").getFloat32(this.#start, this.#littleEndian);
  }

  double(): number {
    return this.#sized(8, "DOUBLE").getFloat64(this.#start, this.#littleEndian);
  }

  #sized(size: number, type: string): DataView {
    const actual = this.#end - this.#start;
    if (actual === size) return this.window.view;
    throw new BadRecord(
      `the record has ${actual} bytes, but a raw ${type} has ${size}`,
      "for a number written as text, use the format 'csv'",
    );
  }
}
