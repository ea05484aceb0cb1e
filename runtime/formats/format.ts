// What connectors ask of formats. A format that suits both files and messages gives one object that is both kinds.
import type { Changes } from "../job/changes.ts";
import type { ByteWriter } from "./byte-writer.ts";
import type { InputReport } from "./input-report.ts";

export interface FileDecoder<Row> {
  /** `from` is the `position` that an earlier reader of the file had reached. */
  openFile(file: InputFile, next: Changes<Row>, report: InputReport, from?: FilePosition): FileReader;
}

/** Where a reader is, in its format's own terms. It is stored in checkpoints. */
export type FilePosition = readonly number[];

/** What a reader has learned from the records so far, such as the order of dates. It is stored with the position. */
export interface FileNotes extends Map<string, string> {
  /** What the parts of the file before this one showed. It may have to read them, so ask only before learning anew. */
  earlier?: (topic: string) => string | undefined;
}

export interface InputFile {
  /** As a message names it. */
  readonly name: string;
  /** Whether its bytes come as someone writes them, as a pipe's do. Its reader must not wait for more than it needs. */
  readonly live: boolean;
  /** The next bytes, decompressed, or `undefined` at the end. They are good until the next call. */
  read(): Promise<Uint8Array | undefined>;
  /** Missing from a pipe and from a compressed file. */
  readonly random?: RandomAccess | undefined;
  readonly notes?: FileNotes;
  /** Present if only some of the file is to be read, which only a reader that has a `cutFrom` is asked to do. */
  readonly part?: FilePart | undefined;
}

/** A range of a file's bytes. A format gives each record to one byte, so parts that cover a file read each record once. */
export interface FilePart {
  readonly start: number;
  readonly end: number;
  readonly earlier: EarlierParts;
}

export interface EarlierParts {
  /** Where an earlier part was found to end, or 0. A reader raises it, to spare the next some searching. */
  recordStart: number;
  readonly search: FileSearch;
}

/** Looks through a file's bytes. A search that finds nothing gives -1. */
export interface FileSearch {
  readonly size: number;
  next(byte: number, from: number): number;
  previous(byte: number, from: number, before: number): number;
  /** A character for each byte. */
  text(start: number, end: number): string;
  /** The number of the line that holds this byte. */
  lineAt(offset: number): number;
}

export interface RandomAccess {
  readonly size: number;
  /** Whether so many files are being read at once that a reader should hold as little as it can. */
  readonly crowded: boolean;
  /** How much to read at a time, given how many files are being read. */
  readonly blockSize: number;
  /** Bytes that the caller may keep. There are fewer than `length` only at the end of the file. */
  readAt(position: number, length: number): Promise<Uint8Array>;
  /** Makes `read` go on from `position`, and stop at `end`. */
  seek(position: number, end?: number): void;
  /** As `read`, but at once and into these bytes. Returns how many it read. */
  readOn(bytes: Uint8Array): number;
}

/** The decoding half of a `Cursor`, with the same rules. */
export interface FileReader {
  /** Before the next record, even while a refill is under way. `undefined` is the start of the file. */
  readonly position: FilePosition | undefined;
  /** After a refill, if the file can be read in parts: a byte such that all up to the next record is before any later one. */
  readonly cutFrom?: number | undefined;
  next(): boolean;
  refill(): Promise<boolean>;
}

export interface MessageDecoder<Row> {
  /** Fetches what decoding these messages needs, such as their schemas. A connector awaits it before each batch. */
  prepare?(messages: Iterable<Uint8Array | null>): Promise<void>;
  /** `place` names the message being decoded, for a report. The result pushes all the rows of a message. */
  openMessages(next: Changes<Row>, report: InputReport, place: () => string): (message: Uint8Array) => void;
}

export interface FileEncoder<Row> {
  /** Starts a file. Its connector moves bytes out of `output` between rows. */
  createFile(output: ByteWriter): FileWriter<Row>;
}

export interface FileWriter<Row> {
  readonly write: Changes<Row>;
  /** About how many bytes it holds back from its output, as a columnar format does until a group of rows is full. */
  readonly held?: number;
  /** Writes those out early. */
  flush?(): void;
  /** Writes whatever it has held back, and the end of the file. */
  finish?(): void;
}

export interface MessageEncoder<Row> {
  /** A connector awaits this before the first row. `subject` is a schema registry's name for them, such as `orders-value`. */
  open?(subject: string | undefined): Promise<void>;
  /** The result appends one message to `output` for each change. Its connector takes the bytes after each. */
  createMessages(output: ByteWriter): Changes<Row>;
}
