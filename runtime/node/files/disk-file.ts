import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { InputFile, RandomAccess } from "../../formats/format.ts";
import { JobError } from "../../job/job-error.ts";
import { attempt, fileFailure } from "./failure.ts";
import type { ListedFile } from "./listing.ts";

/** Small enough to be still in the cache when it is decoded. */
const LARGEST_BLOCK = 128 * 1024;
const SMALLEST_BLOCK = 4096;
/** What the blocks of one table's files may add up to. */
const BLOCK_BUDGET = 4 * 1024 * 1024;
/** With more files than this being read at once, none keeps its descriptor between reads. */
const MAX_DESCRIPTORS = 32;

/** The files of one table that are being read. A table with a watermark reads all of its files side by side. */
export type OpenFiles = Set<DiskFile>;

/** A regular file. It is read on the calling thread, which costs less than handing each block to another. */
export class DiskFile implements InputFile, RandomAccess {
  readonly name: string;
  readonly size: number;
  readonly live = false;
  readonly random = this;

  readonly #path: string;
  readonly #openFiles: OpenFiles;
  #position = 0;
  #end = Infinity;
  #readAtRandom = 0;
  #descriptor: number | undefined;
  /** Tells the file that was listed, or else opened first, from another that has taken its name. */
  #inode: number | undefined;
  #block: Uint8Array | undefined;

  /** Without `openFiles`, it holds no descriptor between reads, and need not be closed. */
  constructor({ path, name, size, inode }: ListedFile, openFiles?: OpenFiles) {
    this.name = name;
    this.size = size;
    this.#path = path;
    this.#inode = inode;
    this.#openFiles = openFiles?.add(this) ?? new Set();
  }

  get crowded(): boolean {
    return this.#openFiles.size > MAX_DESCRIPTORS;
  }

  get blockSize(): number {
    return Math.max(
      SMALLEST_BLOCK,
      Math.min(Math.floor(BLOCK_BUDGET / this.#openFiles.size), LARGEST_BLOCK, this.size),
    );
  }

  bytesReadFrom(start: number): number {
    return Math.max(this.#position - start, this.#readAtRandom);
  }

  seek(position: number, end = Infinity): void {
    this.#position = position;
    this.#end = end;
  }

  async read(): Promise<Uint8Array | undefined> {
    const { blockSize } = this;
    const block = this.#block?.length === blockSize ? this.#block : new Uint8Array(blockSize);
    this.#block = this.crowded ? undefined : block;
    const count = this.readOn(block);
    return count > 0 ? block.subarray(0, count) : undefined;
  }

  readOn(bytes: Uint8Array): number {
    const count = this.readInto(bytes.subarray(0, Math.max(0, this.#end - this.#position)), this.#position);
    this.#position += count;
    return count;
  }

  async readAt(position: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - position)));
    const count = this.readInto(bytes, position);
    this.#readAtRandom += count;
    return bytes.subarray(0, count);
  }

  /** Returns how many bytes it read, which is all that fit unless the file ends first. */
  readInto(bytes: Uint8Array, position: number): number {
    try {
      const descriptor = (this.#descriptor ??= this.#open());
      let filled = 0;
      for (let count = -1; count !== 0 && filled < bytes.length; filled += count)
        count = readSync(descriptor, bytes, filled, Math.min(bytes.length - filled, 2 ** 30), position + filled);
      return filled;
    } catch (cause) {
      throw fileFailure("read", this.name, cause);
    } finally {
      if (this.crowded || !this.#openFiles.has(this)) this.#release();
    }
  }

  close(): void {
    this.#openFiles.delete(this);
    this.#release();
  }

  #open(): number {
    const descriptor = openSync(this.#path, "r");
    const { ino } = fstatSync(descriptor);
    if (ino === (this.#inode ??= ino)) return descriptor;
    closeSync(descriptor);
    throw new JobError(`${this.name} was replaced while it was being read`);
  }

  #release(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) attempt("read", this.name, () => closeSync(descriptor));
  }
}
