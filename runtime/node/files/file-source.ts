import { sharedState } from "../../checkpoint/operator-state.ts";
import type { Changes } from "../../job/changes.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { Cursor, Source } from "../../job/source.ts";
import { reportInput } from "./dead-letters.ts";
import { dealtTo } from "./deal.ts";
import type { ListedFile } from "./listing.ts";
import { locate } from "./location.ts";
import { ReadProgress } from "./read-progress.ts";
import { TableFiles, type FileCursor, type FileTable } from "./table-files.ts";

export interface FileSourceSpec<Row> extends FileTable<Row> {
  /** How often to look for new files. Without this, the source ends. */
  readonly watchMillis?: number;
  readonly limit?: number;
}

export function fileSource<Row>(next: Changes<Row>, context: OperatorContext, spec: FileSourceSpec<Row>): Source {
  const { watchMillis, limit = Infinity } = spec;
  const { clock } = context.host;
  const { share } = context;
  const report = reportInput(context, spec);
  const files = new TableFiles(spec, context, report);
  const progress = new ReadProgress(context);
  const emitted = sharedState<{ rows: number }>(context, "emitted", ([first = { rows: 0 }]) => first);
  const cursors = new Map<string, FileCursor>();
  /** A pipe makes the total infinite. */
  const bytes = { finished: 0, total: 0 };
  let stopWatching: (() => void) | undefined;

  const counted: Changes<Row> = (row, kind) => {
    emitted.rows++;
    next(row, kind);
  };
  const limited = (cursor: FileCursor): Cursor => ({
    name: cursor.name,
    next: () => emitted.rows < limit && cursor.next(),
    refill: async () => emitted.rows < limit && cursor.refill(),
  });

  const isNew = (file: ListedFile): boolean => {
    const { name, size, regular } = file;
    const sizeRead = progress.sizeRead(file);
    if (sizeRead !== undefined && sizeRead !== size) {
      report.note(
        "changed file",
        () =>
          `${name} has changed since it was read, and is not read again: write a file under a hidden name, then rename it`,
      );
    }
    // An empty file may be one that has only just been created.
    return sizeRead === undefined && !cursors.has(name) && (size > 0 || !regular || watchMillis === undefined);
  };

  const addFiles = (listed: readonly ListedFile[], add: (cursor: Cursor) => void): void => {
    for (const file of listed.filter(isNew)) {
      const { name, size, regular } = file;
      if (!regular && context.checkpointed)
        context.host.warn(
          `${name} cannot be read again, so a job that resumes misses the rows that came after its checkpoint`,
        );
      const cursor = files.cursor(file, limit === Infinity ? next : counted, progress.bookmarkOf(file), () => {
        if (regular) progress.finish(file);
        cursors.delete(name);
        bytes.finished += size;
      });
      bytes.total += regular ? size : Infinity;
      cursors.set(name, cursor);
      add(limit === Infinity ? cursor : limited(cursor));
    }
  };

  if (context.checkpointed) context.on({ prepare: () => progress.prepare(cursors.values()) });

  return {
    bounded: watchMillis === undefined,
    size: async () => files.list(true).reduce((sum, { size }) => sum + size, 0),
    progress() {
      const read = [...cursors.values()].reduce((sum, cursor) => sum + cursor.bytesRead, bytes.finished);
      return bytes.total === Infinity ? undefined : { read, total: bytes.total };
    },
    async open(add, fail) {
      const list = (): ListedFile[] => files.list(watchMillis !== undefined);
      const look = (listed: readonly ListedFile[]): void => {
        addFiles(listed, add);
        if (watchMillis !== undefined) stopWatching = clock.schedule(clock.now() + watchMillis, lookAgain);
      };
      const lookAgain = (): void => {
        try {
          look(list());
        } catch (failure) {
          fail(failure);
        }
      };
      const listed = await share.agree("files", async () => list());
      progress.verify(locate(spec.path, context.host), listed);
      if (share.count === 1) return look(listed);
      // The first copy reads what is not to be divided: a limit means the first rows, and a pipe has one reader.
      const isWhole = limit !== Infinity || listed.some(({ regular }) => !regular);
      const own = isWhole ? listed.filter(() => share.index === 0) : dealtTo(share, listed.filter(isNew));
      progress.keepOnly(own);
      look(own);
    },
    async close() {
      stopWatching?.();
      for (const cursor of cursors.values()) await cursor.close();
    },
  };
}
