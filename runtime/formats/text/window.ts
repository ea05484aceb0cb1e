import type { FileNotes } from "../format.ts";
import { BadRecord } from "../input-report.ts";
import { native } from "../native.ts";
import { decodeWindows1252, surveyUtf8 } from "./charsets.ts";

/** Zeros after the last byte, as many as a double has. They stop every scanning loop, and let four bytes be read at any position. */
const SLACK = 8;
/** In a smaller window, such as a message, checking each field for ASCII costs less than a call into the engine. */
const LEAST_CHECKED_WHOLE = 512;

/** What a window does with bytes that are not UTF-8. */
export interface CharsetRules {
  /** Whether they may be Windows-1252. */
  readonly guess: boolean;
  guessed(): void;
  readonly remedy: string | undefined;
  notes?(): FileNotes | undefined;
}

/**
 * The part of an input that is being decoded, both as bytes and as a string with a character for each byte. Numbers and
 * keys are read from the bytes. The string gives `indexOf` and `slice`, which no loop over bytes can match.
 */
export class TextWindow {
  bytes = new Uint8Array(SLACK);
  view = new DataView(this.bytes.buffer);
  /** The first byte that is not yet decoded. */
  start = 0;
  end = 0;
  /** The position in the input of `bytes[0]`. */
  offset = 0;
  /** `text`, once `decode` has found it all to be ASCII. A slice of it then needs no decoding. */
  asciiText: string | undefined;

  readonly #rules: CharsetRules;
  #text: string | undefined;
  #ascii: boolean | undefined;
  #charset: "utf-8" | "windows-1252" | undefined;

  constructor(rules: CharsetRules) {
    this.#rules = rules;
  }

  /** Made when it is first needed, which is never if a bulk scanner finds the fields and none is text. */
  get text(): string {
    return (this.#text ??= native.latin1(this.bytes, 0, this.end));
  }

  get unread(): number {
    return this.end - this.start;
  }

  /** Drops what has been decoded, and adds bytes. `refresh` must follow. */
  append(more: Uint8Array): void {
    this.#makeRoom(more.length);
    this.bytes.set(more, this.end);
    this.extend(more.length);
  }

  /** Drops what has been decoded, and gives room for more bytes. `extend` must follow, with how many were put there. */
  reserve(length: number): Uint8Array {
    this.#makeRoom(length);
    return this.bytes.subarray(this.end, this.end + length);
  }

  #makeRoom(length: number): void {
    const { bytes, start, end, unread } = this;
    const needed = unread + length + SLACK;
    if (needed > bytes.length || bytes.length > 8 * needed + 1024) {
      this.bytes = new Uint8Array(needed + (needed >> 3));
      this.view = new DataView(this.bytes.buffer);
      this.bytes.set(bytes.subarray(start, end));
    } else if (start > 0 && unread > 0) {
      bytes.copyWithin(0, start, end);
    }
    this.offset += start;
    this.start = 0;
    this.end = unread;
  }

  extend(count: number): void {
    this.end += count;
    this.view.setFloat64(this.end, 0);
  }

  refresh(): void {
    this.#text = this.asciiText = this.#ascii = undefined;
  }

  /** The position of the first of an ASCII character that is not yet decoded, or -1. */
  find(character: string): number {
    if (this.#text !== undefined) return this.#text.indexOf(character, this.start);
    return this.bytes.subarray(0, this.end).indexOf(character.charCodeAt(0), this.start);
  }

  /** Holds nothing but these bytes, which have no bearing on how any others are read. */
  replace(bytes: Uint8Array): void {
    this.start = this.end;
    this.#charset = undefined;
    this.append(bytes);
    this.refresh();
  }

  /** The text of some bytes, or what is wrong with them. */
  decode(start: number, end: number): string | BadRecord {
    this.#ascii ??= this.end >= LEAST_CHECKED_WHOLE && native.isAscii(this.bytes.subarray(0, this.end));
    if (this.#ascii) this.asciiText = this.text;
    if (this.#ascii || this.#isAscii(start, end)) return this.text.slice(start, end);
    const charset = (this.#charset ??= this.#chooseCharset());
    const text = charset === "utf-8" ? native.utf8(this.bytes, start, end) : decodeWindows1252(this.bytes, start, end);
    return (charset === "utf-8" && !text.includes("\ufffd")) || this.#isSound(text, start, end)
      ? text
      : new BadRecord(
          `is not ${charset === "utf-8" ? "UTF-8" : "Windows-1252, as the text before it is"}`,
          this.#rules.remedy,
        );
  }

  #isAscii(start: number, end: number): boolean {
    const { view } = this;
    let position = start;
    for (; position + 4 <= end; position += 4) if ((view.getInt32(position, true) & 0x80808080) !== 0) return false;
    for (; position < end; position++) if (view.getInt8(position) < 0) return false;
    return true;
  }

  /** Text in Windows-1252 is hardly ever well-formed UTF-8 as well, so such text is a sign of two files joined. */
  #isSound(text: string, start: number, end: number): boolean {
    const { stray } = surveyUtf8(this.text.slice(start, end));
    return this.#charset === "utf-8" ? stray === 0 : stray > 0 && !text.includes("\ufffd");
  }

  #chooseCharset(): "utf-8" | "windows-1252" {
    const notes = this.#rules.notes?.();
    const noted = this.#rules.guess ? (notes?.get("charset") ?? notes?.earlier?.("charset")) : undefined;
    const charset = noted === "utf-8" || noted === "windows-1252" ? noted : this.#guessCharset();
    notes?.set("charset", charset);
    return charset;
  }

  #guessCharset(): "utf-8" | "windows-1252" {
    if (!this.#rules.guess) return "utf-8";
    // The window may end within a character.
    const { valid, stray } = surveyUtf8(this.text.replace(/[\xc2-\xf4][\x80-\xbf]{0,2}$/, ""));
    if (stray <= valid && (valid > 0 || surveyUtf8(this.text).stray === 0)) return "utf-8";
    this.#rules.guessed();
    return "windows-1252";
  }
}
