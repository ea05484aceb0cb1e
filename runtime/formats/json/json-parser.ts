import { quoted } from "../../job/printable.ts";
import { BulkScanner } from "../bulk/bulk-scanner.ts";
import { BadRecord, type InputReport } from "../input-report.ts";
import type { LineFraming } from "../text/cuts.ts";
import { lineFramer, RecordParser, type Framer } from "../text/record-parser.ts";
import { SAMPLE_BYTES } from "../text/text-reader.ts";
import { Conventions, type ValueOptions } from "../values/conventions.ts";
import { isDocument, valueFramer } from "./document.ts";
import { JsonObject, type JsonFields, type JsonKeys, type JsonSource } from "./json-fields.ts";
import { JsonPlanner } from "./line-kernel.ts";
import { CLOSE_BRACKET, COMMA, isSpace, JsonSyntax, OPEN_BRACE, OPEN_BRACKET } from "./syntax.ts";

export interface JsonOptions extends ValueOptions {
  /** A document is objects, or arrays of them, with line breaks anywhere. */
  readonly layout?: "lines" | "document";
  readonly failOnMissingField?: boolean;
}

/** What a format does with the objects in its input. */
export interface ObjectHandler {
  readonly keys: JsonKeys;
  /** Whether a record may be `null`, and so stand for nothing. */
  readonly tombstones?: boolean;
  handle(object: JsonObject): void;
}

/** Finds the objects in JSON lines, in a document, or in a message. */
export class JsonParser extends RecordParser implements JsonSource {
  declare readonly options: JsonOptions;
  readonly syntax: JsonSyntax;
  readonly failOnMissingField: boolean;
  readonly #handler: ObjectHandler;
  readonly #object: JsonObject;
  /** For each path that has been asked for, the object that finds its first key. */
  readonly #pathRoots = new Map<readonly string[], JsonObject>();
  #objectStart = 0;
  #bulk: BulkScanner | undefined;
  #document = false;
  /** The position of a backslash in the window with none between it and the current record, or the window's end. */
  #backslash = -1;

  constructor(options: JsonOptions, handler: ObjectHandler, report: InputReport, place: (line: number) => string) {
    super(options, report, place);
    this.syntax = new JsonSyntax(this.window);
    this.failOnMissingField = options.failOnMissingField ?? false;
    this.#handler = handler;
    this.#object = new JsonObject(this, handler.keys);
  }

  /** All the elements of a collection are one column. */
  newConventions(column: string): Conventions {
    return new Conventions(this.options, this, false).keepIn(this.notes, column.replace(/\[.*?\]/g, "[]"));
  }

  miscased(key: string, column: string): void {
    const warning = `the key ${quoted(key)} is ignored, because it differs in case from the column ${quoted(column)}`;
    this.report.note(`key of ${column}`, () => `${this.place}: ${warning}; spell the column as the key is spelled`);
  }

  inRecord(path: readonly string[]): JsonFields {
    let holder = this.#pathRoots.get(path) ?? new JsonObject(this, path.slice(0, 1));
    this.#pathRoots.set(path, holder);
    holder.scan(this.#objectStart);
    // A slot that holds no object is NULL, whatever is asked of it.
    for (const key of path.slice(1)) holder = holder.object(0, [key]) ?? holder;
    return holder;
  }

  begin(): void {
    const { layout, strict } = this.options;
    const guessed = layout === undefined && !strict && isDocument(this.window, SAMPLE_BYTES, this.newline);
    if (guessed) this.guessed("layout", "the JSON is not one object to a line, and is read as a document", "document");
    this.#document = guessed || layout === "document";
    if (this.#document || this.newline !== "\n") return;
    this.#bulk = new BulkScanner(this.window, this.#object, new JsonPlanner(this.#object));
  }

  override get framing(): LineFraming | undefined {
    return this.#document ? undefined : {};
  }

  override moved(): void {
    this.#backslash = -1;
    this.#bulk?.forget();
  }

  framer(): Framer {
    return this.#document ? valueFramer() : lineFramer(this.newline);
  }

  next(): boolean {
    const bulk = this.#bulk;
    if (bulk === undefined || !bulk.advance()) return this.#document ? this.#nextInDocument() : this.#nextLine();
    const { window, syntax } = this;
    const { start } = window;
    const end = bulk.next - 1;
    this.#objectStart = start;
    syntax.limit = end;
    syntax.escapes = false;
    let failure: unknown;
    try {
      if (end - start > this.report.maxRecordBytes) throw this.report.tooLarge();
      this.#handler.handle(this.#object);
    } catch (thrown) {
      failure = thrown;
    }
    this.settle(start, end, failure);
    this.passLine(end);
    return true;
  }

  #nextLine(): boolean {
    const end = this.lineEnd();
    if (end < 0) return false;
    this.decodeRecord(this.window.start, end);
    this.passLine(end);
    return true;
  }

  #nextInDocument(): boolean {
    const { window } = this;
    let { start } = window;
    for (; ; start++) {
      const byte = window.bytes[start];
      if (byte === (this.nesting > 0 ? CLOSE_BRACKET : OPEN_BRACKET)) this.nesting = 1 - this.nesting;
      else if (byte !== COMMA && !isSpace(byte)) break;
    }
    this.advanceTo(start);
    const end = valueFramer()(window.bytes, start, window.end);
    if (end < 0 && !this.complete) return false;
    if (start < window.end) {
      this.decodeRecord(start, end < 0 ? window.end : end);
      this.advanceTo(end < 0 ? window.end : end);
      if (end < 0) this.nesting = 0;
      return true;
    }
    if (this.nesting > 0) this.settle(start, start, new BadRecord("the file is cut short: its array is never closed"));
    this.nesting = 0;
    return false;
  }

  /** Decodes the line, value or message at these positions. */
  decodeRecord(start: number, end: number): void {
    const { syntax, window } = this;
    if (this.#backslash < start) this.#backslash = Math.min(window.text.indexOf("\\", start) >>> 0, window.end);
    syntax.limit = end;
    syntax.escapes = this.#backslash < end;
    let failure: unknown;
    try {
      if (end - start > this.report.maxRecordBytes) throw this.report.tooLarge();
      const after = window.bytes[start] === OPEN_BRACE ? this.#decodeObject(start) : start;
      if (after < end) this.#decodeValues(after, after > start);
    } catch (thrown) {
      failure = thrown;
    }
    this.settle(start, end, failure);
  }

  #decodeObject(start: number): number {
    this.#objectStart = start;
    const end = this.#object.scan(start);
    this.#handler.handle(this.#object);
    return end;
  }

  /** The rest of a record that is more than one object, or less. */
  #decodeValues(start: number, afterValue: boolean): void {
    const { syntax } = this;
    let position = syntax.skipSpace(start);
    for (let found = afterValue; position < syntax.limit; found = true) {
      const first = syntax.peek(position);
      if (first === OPEN_BRACE) position = this.#decodeObject(position);
      else if (first === OPEN_BRACKET) position = this.#decodeArray(position);
      else if (found && first === COMMA) position++;
      else if (found) return this.#ignoreRest(position);
      else if (this.#handler.tombstones && this.window.text.startsWith("null", position)) position += 4;
      else throw syntax.unexpected(position, "an object");
      position = syntax.skipSpace(position);
    }
  }

  #decodeArray(start: number): number {
    const { syntax } = this;
    const end = syntax.skipValue(start);
    for (let position = syntax.skipSpace(start + 1); position < end - 1;) {
      const after = syntax.skipValue(position);
      try {
        if (syntax.peek(position) !== OPEN_BRACE) throw syntax.unexpected(position, "an object");
        this.#decodeObject(position);
      } catch (failure) {
        this.settle(position, after, failure);
      }
      this.settle(position, after);
      position = syntax.skipSpace(syntax.skipSpace(after) + 1);
    }
    return end;
  }

  /** Flink reads a line no further than its first value, so what follows cannot make the record bad. */
  #ignoreRest(position: number): void {
    const rest = this.window.text.slice(position, Math.min(this.syntax.limit, position + 21));
    this.report.note("rest of line", () => `${this.place}: ${quoted(rest, 20)} follows the JSON, and is ignored`);
  }
}
