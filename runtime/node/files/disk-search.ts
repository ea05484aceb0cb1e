import type { FileSearch } from "../../formats/format.ts";
import { JobError } from "../../job/job-error.ts";
import { DiskFile } from "./disk-file.ts";
import type { ListedFile } from "./listing.ts";

/** What is looked for is usually near, so a search reads little at first. */
const FIRST_BLOCK = 1024;
const LARGEST_BLOCK = 256 * 1024;
/** More than any record may have, and less than V8's longest string. */
const LONGEST_TEXT = 256 * 1024 * 1024;

export class DiskSearch implements FileSearch {
  readonly size: number;
  readonly #file: DiskFile;
  readonly #block = Buffer.allocUnsafeSlow(LARGEST_BLOCK);
  /** How many lines end before an offset. Parts are read in order, so each byte is counted once. */
  #counted = { offset: 0, lines: 0 };

  constructor(file: ListedFile) {
    this.size = file.size;
    this.#file = new DiskFile(file);
  }

  next(byte: number, from: number): number {
    for (let start = from, length = FIRST_BLOCK; start < this.size; start += length, length = grown(length)) {
      const found = this.#read(start, start + length).indexOf(byte);
      if (found >= 0) return start + found;
    }
    return -1;
  }

  previous(byte: number, from: number, before: number): number {
    for (let end = before, length = FIRST_BLOCK; end > from; end -= length, length = grown(length)) {
      const start = Math.max(from, end - length);
      const found = this.#read(start, end).lastIndexOf(byte);
      if (found >= 0) return start + found;
    }
    return -1;
  }

  text(start: number, end: number): string {
    if (end - start > LONGEST_TEXT) {
      throw new JobError(`${this.#file.name} has more than 256 MB without a line feed, so it cannot be divided`, {
        hint: "read it with --parallelism 1",
      });
    }
    return this.#read(start, end).toString("latin1");
  }

  lineAt(offset: number): number {
    let { offset: start, lines } = offset < this.#counted.offset ? { offset: 0, lines: 0 } : this.#counted;
    for (; start < offset; start += LARGEST_BLOCK) {
      const text = this.text(start, Math.min(offset, start + LARGEST_BLOCK));
      for (let found = text.indexOf("\n"); found >= 0; found = text.indexOf("\n", found + 1)) lines++;
    }
    this.#counted = { offset, lines };
    return lines + 1;
  }

  #read(start: number, end: number): Buffer {
    const length = Math.min(end, this.size) - start;
    const bytes = length > LARGEST_BLOCK ? Buffer.allocUnsafeSlow(length) : this.#block.subarray(0, length);
    return bytes.subarray(0, this.#file.readInto(bytes, start));
  }
}

function grown(length: number): number {
  return Math.min(4 * length, LARGEST_BLOCK);
}
