import type { FileNotes, FilePosition, FileReader } from "../../formats/format.ts";
import type { Cursor } from "../../job/source.ts";
import { DiskFile } from "./disk-file.ts";
import { sizeOf, type Bookmark, type Piece } from "./pieces.ts";
import type { ClosableFile } from "./streams.ts";

interface Steps {
  open(): ClosableFile;
  decode(input: ClosableFile, notes: FileNotes): Promise<FileReader>;
  finished(): void;
}

/**
 * A piece being read. Nothing is opened until the first refill, and all is released after the last. It is a class because
 * a `next` of its own for each piece would make V8 compile the whole reading loop again.
 */
export class PieceCursor implements Cursor {
  readonly name: string;
  readonly piece: Piece;
  readonly #steps: Steps;
  readonly #notes: FileNotes;
  #input: ClosableFile | undefined;
  #reader: FileReader | undefined;

  constructor(piece: Piece, steps: Steps) {
    this.name = piece.file.name;
    this.piece = piece;
    this.#steps = steps;
    this.#notes = new Map(piece.bookmark?.notes);
  }

  get position(): FilePosition | undefined {
    return this.#reader?.position ?? this.piece.bookmark?.position;
  }

  /** Missing at the start, and from a pipe, which cannot be read again. */
  get bookmark(): Bookmark | undefined {
    const { position } = this;
    return this.piece.file.regular && position !== undefined ? { position, notes: new Map(this.#notes) } : undefined;
  }

  /** Of the file as it is stored, compressed or not. */
  get bytesRead(): number {
    const { piece } = this;
    return this.#input instanceof DiskFile ? Math.min(this.#input.bytesReadFrom(piece.start), sizeOf(piece)) : 0;
  }

  next(): boolean {
    return this.#reader !== undefined && this.#reader.next();
  }

  async refill(): Promise<boolean> {
    this.#reader ??= await this.#steps.decode((this.#input = this.#steps.open()), this.#notes);
    if (await this.#reader.refill()) return true;
    if (this.#input !== undefined) this.#steps.finished();
    await this.close();
    return false;
  }

  async close(): Promise<void> {
    const closing = this.#input?.close();
    this.#input = this.#reader = undefined;
    await closing;
  }
}
