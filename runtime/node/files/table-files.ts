import { createReadStream } from "node:fs";
import { basename, dirname } from "node:path";
import type { Fields } from "../../formats/fields.ts";
import type { FileDecoder, FileReader } from "../../formats/format.ts";
import type { InputReport } from "../../formats/input-report.ts";
import { regexpTest, type Pattern } from "../../functions/text/regexp.ts";
import type { Changes } from "../../job/changes.ts";
import { JobError } from "../../job/job-error.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { quoted } from "../../job/printable.ts";
import type { Cursor } from "../../job/source.ts";
import { deadLetterFile, type BadRecordSpec } from "./dead-letters.ts";
import { DiskFile, type OpenFiles } from "./disk-file.ts";
import { isPattern, listFiles, type ListedFile } from "./listing.ts";
import { locate, type Location } from "./location.ts";
import { partitionValues, readPartition, type Partitioning } from "./partitions.ts";
import type { Bookmark } from "./read-progress.ts";
import { decompressed, streamFile, type ClosableFile } from "./streams.ts";

export interface FileTable<Row> extends BadRecordSpec {
  readonly path: string;
  /** Matches the whole of the absolute path of each file to read. */
  readonly pattern?: Pattern | null;
  readonly partitioning?: Partitioning;
  /** Whether a partition may hold rows that the query wants. */
  readonly wants?: (partition: Fields) => boolean;
  readonly decoder: FileDecoder<Row> | ((file: FileFacts) => FileDecoder<Row>);
}

/** What a file's rows can take from the file itself. */
export interface FileFacts {
  readonly path: string;
  readonly name: string;
  readonly size: number;
  readonly modified: number;
  readonly partition: Fields;
}

/** A file being read. */
export interface FileCursor extends Cursor {
  readonly file: ListedFile;
  /** Missing at the start, and from a pipe, which cannot be read again. */
  readonly bookmark: Bookmark | undefined;
  /** Of the file as it is stored, compressed or not. */
  readonly bytesRead: number;
  close(): Promise<void>;
}

const STANDARD_INPUT: ListedFile = { path: "/dev/stdin", name: "stdin", size: 0, modified: 0, regular: false };

/** Adds the columns that come from a file, not from its records. */
export function extendRows<Stored, Row>(decoder: FileDecoder<Stored>, extend: (row: Stored) => Row): FileDecoder<Row> {
  return {
    openFile: (file, next, report, from) =>
      decoder.openFile(file, (row, kind) => next(extend(row), kind), report, from),
  };
}

/** Finds the files of a table, and opens them. */
export class TableFiles<Row> {
  readonly #table: FileTable<Row>;
  readonly #context: OperatorContext;
  readonly #report: InputReport;
  readonly #openFiles: OpenFiles = new Set();

  constructor(table: FileTable<Row>, context: OperatorContext, report: InputReport) {
    this.#table = table;
    this.#context = context;
    this.#report = report;
  }

  /** `mayBeNone` is for a table whose files may come later. */
  list(mayBeNone: boolean): ListedFile[] {
    const { path, pattern, partitioning } = this.#table;
    const root = locate(path, this.#context.host);
    if (root.name === "-" || root.name === STANDARD_INPUT.path) return [STANDARD_INPUT];
    const files = listFiles(root, { partitionKeys: partitioning?.keys, enters: (folder) => this.#wants(folder) });
    if (files.length === 0 && !mayBeNone && this.#table.wants === undefined && isPattern(root))
      throw new JobError(`no file matches ${quoted(root.name)}`);
    const deadLetters = deadLetterFile(this.#table, this.#context)?.path;
    return files.filter(
      (file) => file.path !== deadLetters && (!pattern || regexpTest(file.path, pattern)) && this.#isInPartition(file),
    );
  }

  #wants(folder: Location): boolean {
    const { partitioning, wants } = this.#table;
    const values = wants && partitioning && partitionValues(folder.path, partitioning);
    return !values || readPartition(folder, values, partitioning, wants);
  }

  #isInPartition(file: ListedFile): boolean {
    const { partitioning } = this.#table;
    if (partitioning === undefined || partitionValues(dirname(file.path), partitioning) !== undefined) return true;
    const folders = partitioning.keys.map((key) => `${key}=…`).join("/");
    this.#report.note(
      "stray file",
      () => `${file.name} is not read, because it is not in a partition's folder, ${quoted(folders)}`,
    );
    return false;
  }

  /** Nothing is opened until the first refill, and all is released after the last. */
  cursor(file: ListedFile, next: Changes<Row>, from: Bookmark | undefined, finished: () => void): FileCursor {
    let input: ClosableFile | undefined;
    let reader: FileReader | undefined;
    const notes = new Map(from?.notes);
    const open = async (): Promise<FileReader> => {
      const content = await decompressed((input = this.#open(file)));
      const { name, live, random } = content;
      const noted = { name, live, random, notes, read: () => content.read() };
      return this.#decoderOf(file).openFile(noted, next, this.#report, from?.position);
    };
    const close = async (): Promise<void> => {
      const closing = input?.close();
      input = reader = undefined;
      await closing;
    };
    return {
      name: file.name,
      file,
      get bookmark() {
        const position = reader?.position ?? from?.position;
        return file.regular && position !== undefined ? { position, notes } : undefined;
      },
      get bytesRead() {
        return input instanceof DiskFile ? input.bytesRead : 0;
      },
      next: () => reader !== undefined && reader.next(),
      refill: async () => {
        reader ??= await open();
        if (await reader.refill()) return true;
        if (input !== undefined) finished();
        await close();
        return false;
      },
      close,
    };
  }

  #open(file: ListedFile): ClosableFile {
    if (file.regular) return new DiskFile(file, this.#openFiles);
    return streamFile(
      file.name,
      true,
      file.path === STANDARD_INPUT.path ? this.#context.host.input() : createReadStream(file.path),
    );
  }

  #decoderOf(file: ListedFile): FileDecoder<Row> {
    const { decoder, partitioning = { keys: [] } } = this.#table;
    if (typeof decoder !== "function") return decoder;
    const { path, size, modified } = file;
    const values = partitionValues(dirname(path), partitioning) ?? [];
    return readPartition(file, values, partitioning, (partition) =>
      decoder({ path, name: basename(path), size, modified, partition }),
    );
  }
}
