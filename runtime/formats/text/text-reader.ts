import { JobError } from "../../job/job-error.ts";
import type { FilePart, FilePosition, FileReader, InputFile } from "../format.ts";
import { detectUtf16 } from "./charsets.ts";
import { boundsOf } from "./cuts.ts";
import type { Framer, RecordParser } from "./record-parser.ts";
import { peek, transcode } from "./transcode.ts";

/** How much is decoded at a time. Its string is small enough for V8's young space, and it all stays in the cache. */
const WINDOW_BYTES = 64 * 1024;
/** How much of a file's start decides how the file is read. */
export const SAMPLE_BYTES = WINDOW_BYTES;
/** How much of a record that is too large is kept as a dead letter. */
const EXCERPT_BYTES = 1024;

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);

const BINARY_FILES: readonly (readonly [magic: string, what: string])[] = [
  ["PK\x03\x04", "a zip archive or a spreadsheet"],
  ["\xd0\xcf\x11\xe0", "an Excel workbook"],
  ["PAR1\x15", "a Parquet file"],
  ["Obj\x01", "an Avro file"],
  ["\xff\xfe\0\0", "in UTF-32"],
];

export function linePlace(file: InputFile): (line: number) => string {
  return (line) => `${file.name}:${line}`;
}

/** Feeds a file through a parser's window. `verbatim` takes the bytes as they are, whether or not they are text. */
export class TextReader implements FileReader {
  readonly #parser: RecordParser;
  readonly #verbatim: boolean;
  readonly #part: FilePart | undefined;
  #file: InputFile;
  /** Read from the file, but not yet in the window. */
  #pending: Uint8Array = NO_BYTES;
  #begun = false;
  /** Set while a record that is too large is being passed over. */
  #skipping: Framer | undefined;

  /** Where to start, and then where the record being passed over started. */
  #settled: FilePosition | undefined;

  constructor(file: InputFile, parser: RecordParser, from: FilePosition | undefined, verbatim = false) {
    this.#settled = from;
    this.#file = file;
    this.#part = file.part;
    this.#parser = parser;
    parser.notes = file.notes;
    this.#verbatim = verbatim;
  }

  /** The byte, counted in UTF-8 after any decompression, then its line, or 0 if that is not known, and its nesting. */
  get position(): FilePosition | undefined {
    const { window, line, linesJumped, nesting } = this.#parser;
    if (!this.#begun || this.#skipping !== undefined) return this.#settled;
    return [window.offset + window.start, linesJumped ? 0 : line, nesting];
  }

  get cutFrom(): number | undefined {
    const { framing, newline } = this.#parser;
    return framing && newline === "\n" && this.#file.random ? this.position?.[0] : undefined;
  }

  next(): boolean {
    return (this.#begun && this.#skipping === undefined && this.#parser.next()) || this.#nextBeyondWindow();
  }

  #nextBeyondWindow(): boolean {
    const parser = this.#parser;
    const { window, report } = parser;
    while (this.#begun) {
      // A record of exactly the limit may be waiting for the LF after its CR.
      if (this.#skipping === undefined && window.unread > report.maxRecordBytes + 1) {
        const excerpt = window.bytes.subarray(window.start, Math.min(window.end, window.start + EXCERPT_BYTES));
        report.reject(parser.place, report.tooLarge(), excerpt);
        this.#settled = this.position;
        this.#skipping = parser.framer();
      } else if (!this.#widen() && (this.#skipping === undefined || window.unread === 0)) {
        break;
      }
      if (this.#skip() && parser.next()) return true;
    }
    return false;
  }

  /** Adds to the window what can be had without waiting. False if nothing can. */
  #widen(): boolean {
    const { window, report, complete } = this.#parser;
    const random = complete ? undefined : this.#file.random;
    if (this.#pending.length === 0 && random === undefined) return false;
    const { unread } = window;
    // An unfinished record is scanned again from its start, so doubling keeps a long one from costing its square.
    const growth = Math.min(unread, report.maxRecordBytes + 2 - unread);
    if (this.#pending.length > 0) this.#take(Math.max(WINDOW_BYTES, growth));
    else if (random)
      window.extend(random.readOn(window.reserve(Math.max(Math.min(WINDOW_BYTES, random.blockSize), growth))));
    this.#refresh();
    return window.unread > unread;
  }

  /** Whether the window starts at a record. */
  #skip(): boolean {
    if (this.#skipping === undefined) return true;
    const { bytes, start, end } = this.#parser.window;
    const after = this.#skipping(bytes, start, end);
    this.#parser.advanceTo(after < 0 ? end : after);
    if (after >= 0) this.#skipping = undefined;
    return after >= 0;
  }

  async refill(): Promise<boolean> {
    const { window, report, complete } = this.#parser;
    if (complete) return false;
    if (!this.#begun) {
      await this.#begin();
    } else {
      const growth = this.#file.live ? 0 : Math.min(window.unread, report.maxRecordBytes + 1 - window.unread);
      await this.#fill(window.unread + growth + 1, false);
    }
    return true;
  }

  async #fill(wanted: number, stopAtLine: boolean): Promise<void> {
    const { window } = this.#parser;
    while (window.unread < wanted) {
      const block = this.#pending.length > 0 ? this.#pending : await this.#file.read();
      this.#parser.complete = block === undefined;
      if (block === undefined) break;
      this.#pending = block;
      this.#take(Math.max(WINDOW_BYTES, wanted - window.unread));
      if (stopAtLine && block.includes(0x0a) && this.#holdsLine()) break;
    }
    this.#refresh();
  }

  /** Whether the window has a whole line that is not blank. */
  #holdsLine(): boolean {
    const { bytes, start, end } = this.#parser.window;
    const unread = bytes.subarray(start, end);
    const first = unread.findIndex((byte) => byte > 0x20);
    return first >= 0 && unread.includes(0x0a, first);
  }

  #take(count: number): void {
    this.#parser.window.append(this.#pending.subarray(0, count));
    this.#pending = count < this.#pending.length ? this.#pending.subarray(count) : NO_BYTES;
  }

  #refresh(): void {
    this.#parser.window.refresh();
    this.#parser.moved();
  }

  async #begin(): Promise<void> {
    const parser = this.#parser;
    if (!this.#verbatim) await this.#chooseCharset();
    await this.#fill(this.#verbatim ? 1 : SAMPLE_BYTES, this.#file.live);
    const { window } = parser;
    if (!this.#verbatim) {
      const sample = window.text.slice(0, SAMPLE_BYTES);
      if (sample.startsWith("\xef\xbb\xbf")) window.start = 3;
      if (!sample.includes("\n") && sample.slice(0, -1).includes("\r")) parser.newline = "\r";
    }
    await this.#skipLines();
    parser.begin();
    await this.#goToStart();
    this.#begun = true;
  }

  /** Goes from the file's first record to the one that this reader starts at. */
  async #goToStart(): Promise<void> {
    const parser = this.#parser;
    const first = parser.window.offset + parser.window.start;
    const [start, end] = this.#part ? this.#boundsOf(this.#part, first) : [first, Infinity];
    const [offset = start, line = start === first ? parser.line : 0, nesting = 0] = this.#settled ?? [];
    // With thousands of files open, their samples would take far more memory than reading needs.
    const putsSampleBack = this.#file.random?.crowded && !parser.complete;
    if (this.#settled || this.#part || putsSampleBack) await this.#moveTo(offset, end);
    parser.nesting = nesting;
    // Any number but the first record's will do for a line that has not been counted.
    const assumed = (parser.line = line === 0 ? parser.line + 1 : line);
    const search = this.#part?.earlier.search;
    let jumped: number | undefined;
    if (line === 0 && search) parser.linesJumped = () => (jumped ??= search.lineAt(offset) - assumed);
  }

  #boundsOf(part: FilePart, first: number): [start: number, end: number] {
    const { framing } = this.#parser;
    if (framing !== undefined && this.#file.random !== undefined) return boundsOf(part, first, framing);
    throw new JobError(`${this.#file.name} was partly read in pieces, which the table's options no longer allow`, {
      hint: "finish the file with the options as they were",
    });
  }

  async #skipLines(): Promise<void> {
    const parser = this.#parser;
    const { window } = parser;
    if (parser.linesToSkip === 0) return;
    while (parser.line <= parser.linesToSkip && (window.unread > 0 || !parser.complete)) {
      const lineEnd = window.text.indexOf(parser.newline, window.start);
      parser.advanceTo(lineEnd < 0 ? window.end : lineEnd + 1);
      if (lineEnd < 0 && !parser.complete) await this.#fill(1, false);
    }
    this.#take(0);
    if (parser.complete || (this.#file.live && window.unread > 0)) this.#refresh();
    else await this.#fill(SAMPLE_BYTES, this.#file.live);
  }

  async #chooseCharset(): Promise<void> {
    const parser = this.#parser;
    const { head, file } = await peek(this.#file, 8);
    const start = String.fromCharCode(...head.subarray(0, 8));
    const what = BINARY_FILES.find(([magic]) => start.startsWith(magic))?.[1];
    if (what !== undefined)
      throw new JobError(`${file.name} is ${what}, which this table's format cannot read`, {
        hint: "save it as text in UTF-8",
      });
    const { charset: stated, strict } = parser.options;
    const guessed = stated === undefined && !strict ? detectUtf16(head) : undefined;
    if (guessed !== undefined) parser.guessed("charset", "the text is read as UTF-16", guessed.toUpperCase());
    const charset = stated ?? guessed ?? "utf-8";
    // Positions count the bytes of UTF-8, so one is good only for the character set that it was counted in.
    if ((parser.notes?.get("read as") ?? charset) !== charset) {
      throw new JobError(`${file.name} was partly read in another character set, so it cannot be resumed`, {
        hint: `finish the file with '${parser.options.prefix}charset' as it was`,
      });
    }
    parser.notes?.set("read as", charset);
    this.#file = charset === "utf-8" ? file : transcode(file, charset);
  }

  async #moveTo(offset: number, end: number): Promise<void> {
    const parser = this.#parser;
    const { window } = parser;
    const { random } = this.#file;
    if (random !== undefined) {
      random.seek(offset, end);
      parser.complete = false;
      this.#pending = NO_BYTES;
      window.replace(NO_BYTES);
      window.offset = offset;
      return parser.moved();
    }
    while (window.offset + window.end < offset && !parser.complete) {
      window.start = window.end;
      await this.#fill(1, false);
    }
    window.start = Math.min(offset - window.offset, window.end);
  }
}
