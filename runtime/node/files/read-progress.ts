import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { resolve } from "node:path";
import { Decoder } from "../../checkpoint/decoder.ts";
import { Encoder } from "../../checkpoint/encoder.ts";
import { sharedState } from "../../checkpoint/operator-state.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { quoted } from "../../job/printable.ts";
import { attempt } from "./failure.ts";
import type { ListedFile } from "./listing.ts";
import type { Location } from "./location.ts";
import { isWhole, type Bookmark, type ByteRange, type Piece } from "./pieces.ts";

/** A file's size and last bytes tell it from another that has taken its name, and still match if it has only grown. */
interface Fingerprint {
  readonly size: number;
  readonly ending: Uint8Array;
}

interface HalfRead extends Fingerprint {
  readonly name: string;
  /** In order. Each has been read up to its bookmark, or to its end if it has none. */
  ranges: readonly ByteRange[];
}

/** Early checkpoints have one bookmark for a file. */
type StoredHalfRead = Fingerprint & (Pick<HalfRead, "ranges"> | Bookmark);

interface Stored {
  root: string | null;
  halfRead: Map<string, StoredHalfRead>;
}

type Finished = readonly [name: string, size: number];

const ENDING_BYTES = 256;
const FINISHED_SCHEMA = "{__}";

/**
 * Which of a table's files have been read, and how far. Each copy of the source stores what it has read, and the first
 * takes all that up when the job resumes. Names are stored as the table's path gives them, so a job may be moved.
 */
export class ReadProgress {
  readonly #context: OperatorContext;
  readonly #state: Stored;
  /** By `#keyOf`, as is `#halfRead`. */
  readonly #finished = new Map<string, Finished>();
  /** Without the pieces that cursors have. */
  readonly #halfRead = new Map<string, HalfRead>();

  constructor(context: OperatorContext) {
    this.#context = context;
    if (context.checkpointed) this.#keepFinished();
    this.#state = sharedState<Stored>(context, "files", (stored) => {
      for (const { halfRead } of context.share.index === 0 ? stored : []) this.#restore(halfRead);
      return { root: stored[0]?.root ?? null, halfRead: new Map() };
    });
  }

  #restore(halfRead: Stored["halfRead"]): void {
    for (const [name, stored] of halfRead) {
      const { size, ending } = stored;
      const known = this.#halfRead.get(this.#keyOf(name)) ?? { name, size, ending, ranges: [] };
      this.#halfRead.set(this.#keyOf(name), known);
      this.#add(known, "ranges" in stored ? stored.ranges : [{ start: 0, end: Infinity, bookmark: stored }]);
    }
  }

  /** The list only grows, and may be long, so a checkpoint holds just what is new. */
  #keepFinished(): void {
    const finished = this.#finished;
    const parts = this.#context.restored("finished files", FINISHED_SCHEMA);
    for (const part of this.#context.share.index === 0 ? parts : []) {
      for (const decoder = new Decoder(part); !decoder.done;) {
        const [name, , size] = [String(decoder.value()), decoder.value(), Number(decoder.value())];
        finished.set(this.#keyOf(name), [name, size]);
      }
    }
    let saved = finished.size;
    const save = (whole: boolean): Uint8Array[] => {
      const encoder = new Encoder();
      for (const [name, size] of [...finished.values()].slice(whole ? 0 : saved))
        for (const value of [name, 0, size]) encoder.value(value);
      saved = finished.size;
      return [encoder.take()];
    };
    this.#context.register("finished files", {
      get size() {
        return finished.size;
      },
      stored: { schema: FINISHED_SCHEMA, save },
    });
  }

  /** Checks that the files which a resuming job finds are those that it was reading. */
  verify(root: Location, files: readonly ListedFile[]): void {
    const before = this.#state.root;
    this.#state.root = root.name;
    const isKnown = ({ name }: ListedFile): boolean =>
      this.#finished.has(this.#keyOf(name)) || this.#halfRead.has(this.#keyOf(name));
    const hasMoved = before !== null && this.#keyOf(before) !== this.#keyOf(root.name);
    if (hasMoved && this.#finished.size + this.#halfRead.size > 0 && !files.some(isKnown)) {
      this.#context.loseState(`its path was ${quoted(before)}, so all of ${quoted(root.name)} would be read as new`);
      this.#halfRead.clear();
    }
    const paths = new Map(files.map(({ name, path }) => [this.#keyOf(name), path]));
    for (const [key, { name, size, ending }] of this.#halfRead) {
      const path = paths.get(key) ?? key;
      const exists = existsSync(path);
      if (exists && endingOf({ name, path }, size).equals(ending)) continue;
      this.#context.loseState(`${name} was partly read, and has since been ${exists ? "changed" : "removed"}`);
      this.#halfRead.delete(key);
    }
  }

  /** The size that a file had when it was read to its end. */
  sizeRead({ name }: ListedFile): number | undefined {
    return this.#finished.get(this.#keyOf(name))?.[1];
  }

  /** What is left to read of a file. Its bookmarks are handed over, to come back through `prepare`. */
  takeUnread({ name }: ListedFile): ByteRange[] {
    const known = this.#halfRead.get(this.#keyOf(name));
    const unread: ByteRange[] = [];
    let start = 0;
    for (const range of known?.ranges ?? []) {
      if (range.start > start) unread.push({ start, end: range.start });
      if (range.bookmark !== undefined) unread.push(range);
      start = range.end;
    }
    if (known !== undefined) known.ranges = known.ranges.filter(({ bookmark }) => bookmark === undefined);
    return start === Infinity ? unread : [...unread, { start, end: Infinity }];
  }

  finish(piece: Piece): void {
    const { file, start, end } = piece;
    if (isWhole(piece)) this.#finishFile(file);
    else if (this.#context.checkpointed) this.#add(this.#entryOf(file), [{ start, end }]);
  }

  /** Before a checkpoint, with the pieces that this copy has yet to finish. */
  prepare(reading: Iterable<{ readonly piece: Piece; readonly bookmark: Bookmark | undefined }>): void {
    const begun = new Map<HalfRead, ByteRange[]>();
    for (const { piece, bookmark } of reading) {
      if (bookmark === undefined) continue;
      const entry = this.#entryOf(piece.file);
      begun.set(entry, [...(begun.get(entry) ?? []), { start: piece.start, end: piece.end, bookmark }]);
    }
    this.#state.halfRead = new Map();
    for (const entry of this.#halfRead.values()) {
      const ranges = [...entry.ranges, ...(begun.get(entry) ?? [])];
      if (ranges.length > 0) this.#state.halfRead.set(entry.name, { size: entry.size, ending: entry.ending, ranges });
    }
  }

  #entryOf(file: ListedFile): HalfRead {
    const { name, size } = file;
    const known = this.#halfRead.get(this.#keyOf(name));
    if (known?.size === size) return known;
    const entry = { name, size, ending: endingOf(file, size), ranges: known?.ranges ?? [] };
    this.#halfRead.set(this.#keyOf(name), entry);
    return entry;
  }

  #add(entry: HalfRead, ranges: readonly ByteRange[]): void {
    entry.ranges = joined([...entry.ranges, ...ranges]);
    if (entry.ranges.some((range) => isWhole(range) && range.bookmark === undefined)) this.#finishFile(entry);
  }

  #finishFile({ name, size }: Pick<ListedFile, "name" | "size">): void {
    this.#finished.set(this.#keyOf(name), [name, size]);
    this.#halfRead.delete(this.#keyOf(name));
  }

  /** The same for every spelling of a name. */
  #keyOf(name: string): string {
    return resolve(this.#context.host.folder, name);
  }
}

/** In order, with finished neighbours made one. */
function joined(ranges: readonly ByteRange[]): ByteRange[] {
  const result: ByteRange[] = [];
  for (const range of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    const continues = last?.end === range.start && last.bookmark === undefined && range.bookmark === undefined;
    if (continues) result.splice(-1, 1, { start: last.start, end: range.end });
    else result.push(range);
  }
  return result;
}

/** A file that is removed while it is open can still be read to its end, but has no ending here. */
function endingOf({ path, name }: Location, size: number): Buffer {
  const bytes = Buffer.alloc(Math.min(size, ENDING_BYTES));
  if (!existsSync(path)) return bytes.subarray(0, 0);
  return attempt("read", name, () => {
    const descriptor = openSync(path, "r");
    try {
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, size - bytes.length));
    } finally {
      closeSync(descriptor);
    }
  });
}
