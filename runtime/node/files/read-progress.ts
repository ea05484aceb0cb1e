import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { resolve } from "node:path";
import { Decoder } from "../../checkpoint/decoder.ts";
import { Encoder } from "../../checkpoint/encoder.ts";
import { sharedState } from "../../checkpoint/operator-state.ts";
import type { FileNotes, FilePosition } from "../../formats/format.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { quoted } from "../../job/printable.ts";
import { attempt } from "./failure.ts";
import type { ListedFile } from "./listing.ts";
import type { Location } from "./location.ts";

/** What a reader needs to go on with a file. */
export interface Bookmark {
  readonly position: FilePosition;
  readonly notes: FileNotes;
}

/** A file's size and last bytes tell it from another that has taken its name, and still match if it has only grown. */
interface HalfRead extends Bookmark {
  readonly size: number;
  readonly ending: Uint8Array;
}

type Finished = readonly [name: string, size: number];

const ENDING_BYTES = 256;
const FINISHED_SCHEMA = "{__}";

/** Which of a table's files have been read, and how far. Names are stored as its path gives them, so a job may be moved. */
export class ReadProgress {
  readonly #context: OperatorContext;
  readonly #state: { root: string | null; halfRead: Map<string, HalfRead> };
  /** By `#keyOf`, as is `#halfRead`. */
  readonly #finished = new Map<string, Finished>();
  readonly #halfRead: Map<string, readonly [name: string, mark: HalfRead]>;

  constructor(context: OperatorContext) {
    this.#context = context;
    this.#state = sharedState(context, "files", (stored) => ({
      root: stored[0]?.root ?? null,
      halfRead: new Map(stored.flatMap(({ halfRead }) => [...halfRead])),
    }));
    this.#halfRead = new Map(Array.from(this.#state.halfRead, (entry) => [this.#keyOf(entry[0]), entry]));
    if (context.checkpointed) this.#keepFinished();
  }

  /** The list only grows, and may be long, so a checkpoint holds just what is new. */
  #keepFinished(): void {
    const finished = this.#finished;
    for (const part of this.#context.restored("finished files", FINISHED_SCHEMA)) {
      for (const decoder = new Decoder(part); !decoder.done;) {
        const [name, , size] = [String(decoder.value()), decoder.value(), Number(decoder.value())];
        finished.set(this.#keyOf(name), [name, size]);
      }
    }
    // Every copy knows what was finished in earlier runs, and the first keeps it.
    const first = this.#context.share.index === 0 ? 0 : finished.size;
    let saved = finished.size;
    const save = (whole: boolean): Uint8Array[] => {
      const encoder = new Encoder();
      for (const [name, size] of [...finished.values()].slice(whole ? first : saved))
        for (const value of [name, 0, size]) encoder.value(value);
      saved = finished.size;
      return [encoder.take()];
    };
    this.#context.register("finished files", {
      get size() {
        return finished.size - first;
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
    for (const [key, [name, { size, ending }]] of this.#halfRead) {
      const path = paths.get(key) ?? key;
      const exists = existsSync(path);
      if (exists && endingOf({ name, path }, size).equals(ending)) continue;
      this.#context.loseState(`${name} was partly read, and has since been ${exists ? "changed" : "removed"}`);
      this.#halfRead.delete(key);
    }
  }

  /** Leaves the other files that are half read to the other copies. */
  keepOnly(files: readonly ListedFile[]): void {
    const own = new Set(files.map(({ name }) => this.#keyOf(name)));
    for (const key of this.#halfRead.keys()) if (!own.has(key)) this.#halfRead.delete(key);
  }

  /** The size that a file had when it was read to its end. */
  sizeRead({ name }: ListedFile): number | undefined {
    return this.#finished.get(this.#keyOf(name))?.[1];
  }

  bookmarkOf({ name }: ListedFile): Bookmark | undefined {
    return this.#halfRead.get(this.#keyOf(name))?.[1];
  }

  finish({ name, size }: ListedFile): void {
    this.#finished.set(this.#keyOf(name), [name, size]);
    this.#halfRead.delete(this.#keyOf(name));
  }

  /** Before a checkpoint, with the files that are being read. */
  prepare(reading: Iterable<{ readonly file: ListedFile; readonly bookmark: Bookmark | undefined }>): void {
    for (const { file, bookmark } of reading) {
      if (bookmark === undefined) continue;
      const key = this.#keyOf(file.name);
      const known = this.#halfRead.get(key)?.[1];
      const ending = known?.size === file.size ? known.ending : endingOf(file, file.size);
      this.#halfRead.set(key, [file.name, { ...bookmark, size: file.size, ending }]);
    }
    this.#state.halfRead = new Map(this.#halfRead.values());
  }

  /** The same for every spelling of a name. */
  #keyOf(name: string): string {
    return resolve(this.#context.host.folder, name);
  }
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
