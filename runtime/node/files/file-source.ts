import { sharedState } from "../../checkpoint/operator-state.ts";
import type { InputReport } from "../../formats/input-report.ts";
import type { Changes } from "../../job/changes.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { ByteProgress, Cursor, Source } from "../../job/source.ts";
import { reportInput } from "./dead-letters.ts";
import type { ListedFile } from "./listing.ts";
import { locate } from "./location.ts";
import type { PieceCursor } from "./piece-cursor.ts";
import { PieceReader } from "./piece-reader.ts";
import { cutUp, deal, sizeOf, totalSize, type Division, type Piece } from "./pieces.ts";
import { ReadProgress } from "./read-progress.ts";
import { TableFiles, type FileTable } from "./table-files.ts";

export interface FileSourceSpec<Row> extends FileTable<Row> {
  /** How often to look for new files. Without this, the source ends. */
  readonly watchMillis?: number;
  readonly limit?: number;
  /** Whether nothing depends on the order of the records, so that several copies may share a file. */
  readonly anyOrder?: boolean;
  /** The smallest piece that a file is then cut into. */
  readonly splitBytes?: number;
}

const SPLIT_BYTES = 4 * 1024 * 1024;

export function fileSource<Row>(next: Changes<Row>, context: OperatorContext, spec: FileSourceSpec<Row>): Source {
  return new FileSource(next, context, spec);
}

class FileSource<Row> implements Source {
  readonly bounded: boolean;
  readonly anyOrder: boolean;
  readonly #next: Changes<Row>;
  readonly #context: OperatorContext;
  readonly #spec: FileSourceSpec<Row>;
  readonly #report: InputReport;
  readonly #files: TableFiles<Row>;
  readonly #reader: PieceReader<Row>;
  readonly #progress: ReadProgress;
  /** Counted only towards a limit. */
  readonly #emitted: { rows: number };
  readonly #cursors = new Set<PieceCursor>();
  /** A pipe makes the total infinite. */
  readonly #bytes = { finished: 0, total: 0 };
  #queued: readonly Piece[] = [];
  #add: (cursor: Cursor) => void = () => undefined;
  #stopWatching: (() => void) | undefined;

  constructor(next: Changes<Row>, context: OperatorContext, spec: FileSourceSpec<Row>) {
    this.bounded = spec.watchMillis === undefined;
    this.anyOrder = this.bounded && spec.anyOrder === true;
    this.#next = next;
    this.#context = context;
    this.#spec = spec;
    this.#report = reportInput(context, spec);
    this.#files = new TableFiles(spec, context, this.#report);
    this.#reader = new PieceReader(this.#files, context.host, this.#report, context.share.count);
    this.#progress = new ReadProgress(context);
    this.#emitted = sharedState<{ rows: number }>(context, "emitted", ([first = { rows: 0 }]) => first);
    if (context.checkpointed) context.on({ prepare: () => this.#progress.prepare(this.#cursors) });
  }

  async size(): Promise<number> {
    return this.#files.list(true).reduce((sum, { size }) => sum + size, 0);
  }

  /** The first copy gives the total for all. */
  progress(): ByteProgress | undefined {
    const { finished, total } = this.#bytes;
    const read = [...this.#cursors].reduce((sum, cursor) => sum + cursor.bytesRead, finished);
    return total === Infinity ? undefined : { read, total };
  }

  async open(add: (cursor: Cursor) => void, fail: (failure: unknown) => void): Promise<void> {
    const { share, host } = this.#context;
    this.#add = add;
    const { dealt, queued } = await share.agree("files", () => {
      const listed = this.#files.list(!this.bounded);
      this.#progress.verify(locate(this.#spec.path, host), listed);
      return this.#divide(this.#unread(listed));
    });
    this.#queued = queued;
    for (const piece of dealt[share.index] ?? []) this.#start(piece);
    this.#takeIfFree();
    this.#watch(fail);
  }

  async close(): Promise<void> {
    this.#stopWatching?.();
    this.#queued = [];
    for (const cursor of this.#cursors) await cursor.close();
  }

  #watch(fail: (failure: unknown) => void): void {
    const { clock } = this.#context.host;
    if (this.#spec.watchMillis === undefined) return;
    this.#stopWatching = clock.schedule(clock.now() + this.#spec.watchMillis, () => {
      try {
        for (const piece of this.#unread(this.#files.list(true))) this.#start(piece);
        this.#watch(fail);
      } catch (failure) {
        fail(failure);
      }
    });
  }

  #unread(listed: readonly ListedFile[]): Piece[] {
    const reading = new Set(Array.from(this.#cursors, ({ name }) => name));
    const pieces = listed
      .flatMap((file, order) => (this.#isUnread(file) && !reading.has(file.name) ? [{ file, order }] : []))
      .flatMap((place) => this.#progress.takeUnread(place.file).map((range) => ({ ...place, ...range })));
    this.#bytes.total += totalSize(pieces);
    return pieces;
  }

  #isUnread(file: ListedFile): boolean {
    const { name, size, regular } = file;
    const sizeRead = this.#progress.sizeRead(file);
    if (sizeRead !== undefined && sizeRead !== size) {
      this.#report.note(
        "changed file",
        () =>
          `${name} has changed since it was read, and is not read again: write a file under a hidden name, then rename it`,
      );
    }
    // An empty file may be one that has only just been created.
    return sizeRead === undefined && (size > 0 || !regular || this.bounded);
  }

  async #divide(pieces: readonly Piece[]): Promise<Division> {
    const { count } = this.#context.share;
    const { limit, anyOrder, splitBytes = SPLIT_BYTES } = this.#spec;
    // A limit means the first rows, and a pipe has one reader.
    if (count === 1 || limit !== undefined || pieces.some(({ file }) => !file.regular))
      return { dealt: [pieces], queued: [] };
    if (!anyOrder) return { dealt: deal(pieces, count), queued: [] };
    return cutUp(pieces, count, splitBytes, (piece) => this.#reader.cutFrom(piece));
  }

  #takeIfFree(): void {
    if (this.#cursors.size > 0 || this.#queued.length === 0) return;
    const piece = this.#queued[this.#context.share.ticket()];
    if (piece !== undefined) this.#start(piece);
  }

  #start(piece: Piece): void {
    const { name, regular } = piece.file;
    const { limit } = this.#spec;
    if (!regular && this.#context.checkpointed)
      this.#context.host.warn(
        `${name} cannot be read again, so a job that resumes misses the rows that came after its checkpoint`,
      );
    const cursor = this.#reader.cursor(piece, limit === undefined ? this.#next : this.#counted, () => {
      if (regular) this.#progress.finish(piece);
      this.#cursors.delete(cursor);
      this.#bytes.finished += sizeOf(piece);
      this.#takeIfFree();
    });
    this.#cursors.add(cursor);
    this.#add(limit === undefined ? cursor : limited(cursor, () => this.#emitted.rows < limit));
  }

  readonly #counted: Changes<Row> = (row, kind) => {
    this.#emitted.rows++;
    this.#next(row, kind);
  };
}

function limited(cursor: Cursor, wantsMore: () => boolean): Cursor {
  return {
    name: cursor.name,
    next: () => wantsMore() && cursor.next(),
    refill: async () => wantsMore() && cursor.refill(),
  };
}
