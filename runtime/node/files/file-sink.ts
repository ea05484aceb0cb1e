import { statSync } from "node:fs";
import type { FileEncoder } from "../../formats/format.ts";
import { INSERT, type RowKind } from "../../job/changes.ts";
import { JobError } from "../../job/job-error.ts";
import { END_OF_TIME, type OperatorContext } from "../../job/operator.ts";
import { quoted } from "../../job/printable.ts";
import { attempt } from "./failure.ts";
import { locate, type Location } from "./location.ts";
import { PartFile } from "./part-file.ts";
import { PartitionFolder } from "./partition-folder.ts";
import type { Partitioning } from "./partitions.ts";
import { Staging } from "./staging.ts";
import { SuccessFiles, type SuccessSpec } from "./success-files.ts";

export interface FileSinkSpec<Row> {
  readonly path: string;
  readonly extension: string;
  readonly encoder: FileEncoder<Row>;
  readonly gzip?: boolean;
  readonly partitioning?: Partitioning;
  readonly folderOf?: (row: Row, table: PartitionFolder) => PartitionFolder;
  /** Replaces the table's files, or those of each partition that gets a row. */
  readonly overwrite?: boolean;
  readonly fileBytes?: number;
  /** In an endless job, how long a file may stay open, and how long without a row. */
  readonly rolloverMillis?: number;
  readonly inactivityMillis?: number;
  readonly success?: SuccessSpec;
}

const FILE_BYTES = 128 * 1024 * 1024;
const ROLLOVER_MILLIS = 60_000;
/** How much one file, and how much all files together, may buffer. */
const BLOCK_BYTES = 512 * 1024;
const BUFFERED_BYTES = 16 * 1024 * 1024;
/** How much all the files' encoders may hold back. */
const HELD_BYTES = 128 * 1024 * 1024;

export function fileSink<Row>(context: OperatorContext, spec: FileSinkSpec<Row>): (row: Row, kind?: RowKind) => void {
  const sink = new FileSink(context, spec);
  const { folderOf } = spec;
  return (row, kind = INSERT) => sink.write(folderOf === undefined ? sink.table : folderOf(row, sink.table), row, kind);
}

/**
 * Files become visible at each commit. An endless job that takes no checkpoints has no commit until it stops, so it
 * shows each file as soon as it rolls. Otherwise the first copy commits the files of all, so that they show together.
 */
class FileSink<Row> {
  readonly table: PartitionFolder;
  readonly #context: OperatorContext;
  readonly #spec: FileSinkSpec<Row>;
  readonly #root: Location;
  readonly #staging: Staging;
  readonly #success: SuccessFiles | undefined;
  readonly #commitsByItself: boolean;
  readonly #fileBytes: number;
  /** By the path of their folders. */
  readonly #files = new Map<string, PartFile<Row>>();
  #buffered = 0;
  #held = 0;
  #checkAt = Infinity;

  constructor(context: OperatorContext, spec: FileSinkSpec<Row>) {
    const { partitioning = { keys: [] } } = spec;
    this.table = new PartitionFolder(partitioning);
    this.#context = context;
    this.#spec = spec;
    this.#root = locate(spec.path, context.host);
    this.#staging = new Staging(this.#root, context);
    this.#success = spec.success && new SuccessFiles(spec.success, this.#root, partitioning, context);
    this.#commitsByItself = !context.bounded && !context.checkpointed && !spec.overwrite;
    this.#fileBytes = spec.fileBytes ?? FILE_BYTES;
    context.on({
      open: () => context.share.agree("staging", async () => this.#open()),
      prepare: () => this.#prepare(),
      commit: () => this.#commit(),
      close: () => this.#staging.close(),
    });
    if (this.#commitsByItself) context.on({ advance: () => this.#rollWhatIsDue(), drain: async () => this.#flush() });
  }

  write({ path }: PartitionFolder, row: Row, kind: RowKind): void {
    const file = this.#files.get(path) ?? this.#startFile(path);
    const { output, writer } = file;
    this.#buffered -= output.length;
    this.#held -= writer.held ?? 0;
    writer.write(row, kind);
    this.#buffered += output.length;
    this.#held += writer.held ?? 0;
    if (file.size + output.length >= this.#fileBytes) {
      this.#roll(path, file);
      if (this.#commitsByItself) this.#publish();
    } else if (output.length >= BLOCK_BYTES) {
      this.#flushFile(file);
    } else if (this.#buffered >= BUFFERED_BYTES) {
      this.#flush();
    } else if (this.#held >= HELD_BYTES) {
      this.#flushHeld();
    }
  }

  #open(): void {
    const { path, name } = this.#root;
    if (attempt("write", name, () => statSync(path, { throwIfNoEntry: false }))?.isDirectory() === false) {
      throw new JobError(`cannot write ${quoted(name)}: it is a file, and a table is written as a folder of files`);
    }
    this.#staging.open();
    this.#success?.write(() => false);
  }

  #startFile(folder: string): PartFile<Row> {
    const { extension, encoder, gzip = false } = this.#spec;
    const staged = this.#staging.newFile(gzip ? `${extension}.gz` : extension);
    const file = new PartFile(staged, this.#root.name, encoder, gzip, this.#context.host.clock.now());
    this.#files.set(folder, file);
    this.#buffered += file.output.length;
    this.#success?.started(folder);
    if (this.#commitsByItself) this.#checkBy(this.#rollTime(file));
    return file;
  }

  #flushFile(file: PartFile<Row>): void {
    this.#buffered -= file.output.length;
    file.writtenAt = this.#context.host.clock.now();
    file.flush();
  }

  #flush(): void {
    for (const file of this.#files.values()) {
      if (file.output.length > 0) this.#flushFile(file);
      file.output.release();
    }
  }

  #flushHeld(): void {
    for (const file of this.#files.values()) {
      this.#buffered -= file.output.length;
      file.writer.flush?.();
      this.#buffered += file.output.length;
      this.#flushFile(file);
      file.output.release();
    }
    this.#held = 0;
  }

  #roll(folder: string, file: PartFile<Row>): void {
    this.#buffered -= file.output.length;
    this.#held -= file.writer.held ?? 0;
    this.#files.delete(folder);
    file.finish();
    this.#staging.finished(file.name, folder, this.#context.keepsPrepared || this.#spec.overwrite === true);
  }

  #rollTime({ openedAt, writtenAt }: PartFile<Row>): number {
    const { rolloverMillis = ROLLOVER_MILLIS, inactivityMillis = Infinity } = this.#spec;
    return Math.min(openedAt + rolloverMillis, writtenAt + inactivityMillis);
  }

  #checkBy(time: number): void {
    this.#checkAt = Math.min(this.#checkAt, time);
    if (this.#checkAt < Infinity) this.#context.wakeAt(this.#checkAt);
  }

  #rollWhatIsDue(): void {
    const now = this.#context.host.clock.now();
    if (now < this.#checkAt) return;
    this.#checkAt = Infinity;
    this.#flush();
    for (const [folder, file] of this.#files) {
      if (now >= this.#rollTime(file)) this.#roll(folder, file);
      else this.#checkBy(this.#rollTime(file));
    }
    this.#publish();
    if (this.#success?.isWaiting) this.#checkBy(now + 1000);
  }

  #publish(): void {
    this.#staging.decide();
    this.#commit();
  }

  async #prepare(): Promise<void> {
    const { overwrite, partitioning } = this.#spec;
    const { share, watermark } = this.#context;
    for (const [folder, file] of this.#files) this.#roll(folder, file);
    await this.#staging.pool();
    const isWaiting = overwrite && Math.min(...(await share.gather("watermark", watermark))) !== END_OF_TIME;
    if (isWaiting || share.index > 0) return;
    if (overwrite)
      for (const folder of partitioning ? this.#staging.folders : ["."])
        this.#staging.replace(folder, partitioning?.keys);
    this.#staging.decide();
  }

  #commit(): void {
    this.#staging.commit();
    this.table.forget();
    if (this.#staging.folders.size === 0) this.#success?.write((folder) => this.#files.has(folder));
  }
}
