import type { LineFraming } from "./cuts.ts";
import type { FileNotes } from "../format.ts";
import { BadRecord, type InputReport } from "../input-report.ts";
import { TextWindow } from "./window.ts";

/** The options that all text formats have. */
export interface TextOptions {
  /** What the keys of the format's options start with, such as `csv.`, for messages that name one. */
  readonly prefix: string;
  /** Whether to refuse what would need a guess. */
  readonly strict?: boolean;
  readonly charset?: string;
}

/** Finds the end of a record without holding it. Returns the position after it, or -1 to be called with more. */
export type Framer = (bytes: Uint8Array, start: number, end: number) => number;

/** Cuts the bytes in a window into records, and turns each into rows. There is one for each file or partition. */
export abstract class RecordParser {
  readonly window: TextWindow;
  readonly report: InputReport;
  readonly options: TextOptions;
  /** The line on which the current record starts. */
  line = 1;
  /** Set once the reader has jumped into the middle of the file: counts what `line` is short by. */
  linesJumped: (() => number) | undefined;
  /** What ends a line. A CR before an LF is dropped. */
  newline = "\n";
  /** How many brackets are open around the records. */
  nesting = 0;
  /** Whether the window holds all the rest of the input. */
  complete = false;
  /** Missing for messages, each of which stands alone. */
  notes: FileNotes | undefined;

  readonly #place: (line: number) => string;
  /** What was wrong with the values of the current record that became NULL. */
  #damage: BadRecord | undefined;

  constructor(options: TextOptions, report: InputReport, place: (line: number) => string) {
    this.options = options;
    this.report = report;
    this.#place = place;
    this.window = new TextWindow({
      guess: !options.strict && options.charset === undefined,
      guessed: () => this.guessed("charset", "the text is not UTF-8, and is read as Windows-1252", "windows-1252"),
      notes: () => this.notes,
      remedy: `'${options.prefix}charset' names the character set`,
    });
  }

  /** Looks at the start of a file, which is in the window, to see how it is laid out. It may pass over some of it. */
  abstract begin(): void;

  /** Decodes the next record. False if the window does not hold the whole of one. */
  abstract next(): boolean;

  /** For passing over the record at the start of the window, which is too large. */
  abstract framer(): Framer;

  /** How many lines at the start of a file are passed over unread, before `begin`. */
  get linesToSkip(): number {
    return 0;
  }

  /** After `begin`: how its records end, if that can be told in the middle of a file. */
  get framing(): LineFraming | undefined {
    return undefined;
  }

  /** Called whenever the window's bytes have moved. */
  moved(): void {}

  get place(): string {
    return this.#place(this.line + (this.linesJumped?.() ?? 0));
  }

  /** Tells the user of a guess, and that giving `option` this value would state it. */
  guessed(option: string, guess: string, value: string): void {
    const statement = `'${this.options.prefix}${option}' = '${value}'`;
    this.report.note(`${option} ${value}`, () => `${this.place}: ${guess} (state it with ${statement})`);
  }

  /** A value cannot be read. It is NULL if the table allows that, and otherwise its record is bad. */
  badValue(problem: BadRecord): null {
    if (!this.report.nullsBadValues) throw problem;
    this.#damage ??= problem;
    return null;
  }

  /** Reports what went wrong in decoding the record at these bytes. `failure` is what was thrown, if anything was. */
  protected settle(start: number, end: number, failure?: unknown): void {
    if (failure === undefined && this.#damage === undefined) return;
    const problem = failure ?? this.#damage;
    this.#damage = undefined;
    if (!(problem instanceof BadRecord)) throw problem;
    const record = this.window.bytes.subarray(start, end);
    this.report.reject(this.place, problem, record, failure === undefined ? "damaged" : "skipped");
  }

  /** The end of the line at the start of the window, or -1 if that is not all there. */
  protected lineEnd(): number {
    const { start, end } = this.window;
    const found = this.window.find(this.newline);
    return found >= 0 || !this.complete || start >= end ? found : end;
  }

  protected passLine(lineEnd: number): void {
    const { window } = this;
    window.start = lineEnd < window.end ? lineEnd + 1 : lineEnd;
    this.line++;
  }

  /** Moves on to `position`, counting the lines that end before it. */
  advanceTo(position: number): void {
    const { window, newline } = this;
    const passed = window.text.slice(window.start, position);
    for (let found = passed.indexOf(newline); found >= 0; found = passed.indexOf(newline, found + 1)) this.line++;
    window.start = position;
  }
}

export function lineFramer(newline: string): Framer {
  return (bytes, start, end) => {
    const found = bytes.subarray(start, end).indexOf(newline.charCodeAt(0));
    return found < 0 ? -1 : start + found + 1;
  };
}
