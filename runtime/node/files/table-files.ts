import { basename, dirname } from "node:path";
import type { Fields } from "../../formats/fields.ts";
import type { FileDecoder } from "../../formats/format.ts";
import type { InputReport } from "../../formats/input-report.ts";
import { regexpTest, type Pattern } from "../../functions/text/regexp.ts";
import { JobError } from "../../job/job-error.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { quoted } from "../../job/printable.ts";
import { deadLetterFile, type BadRecordSpec } from "./dead-letters.ts";
import { isPattern, listFiles, type ListedFile } from "./listing.ts";
import { locate, type Location } from "./location.ts";
import { partitionValues, readPartition, type Partitioning } from "./partitions.ts";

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

export const STANDARD_INPUT: ListedFile = { path: "/dev/stdin", name: "stdin", size: 0, modified: 0, regular: false };

/** Adds the columns that come from a file, not from its records. */
export function extendRows<Stored, Row>(decoder: FileDecoder<Stored>, extend: (row: Stored) => Row): FileDecoder<Row> {
  return {
    openFile: (file, next, report, from) =>
      decoder.openFile(file, (row, kind) => next(extend(row), kind), report, from),
  };
}

/** Finds the files of a table, and the decoder of each. */
export class TableFiles<Row> {
  readonly #table: FileTable<Row>;
  readonly #context: OperatorContext;
  readonly #report: InputReport;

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

  decoderOf(file: ListedFile): FileDecoder<Row> {
    const { decoder, partitioning = { keys: [] } } = this.#table;
    if (typeof decoder !== "function") return decoder;
    const { path, size, modified } = file;
    const values = partitionValues(dirname(path), partitioning) ?? [];
    return readPartition(file, values, partitioning, (partition) =>
      decoder({ path, name: basename(path), size, modified, partition }),
    );
  }
}
