// What a program sees of a pipeline. `docs/embedding.md` explains it.
import type { Checkpointing } from "../checkpoint/checkpoint.ts";
import type { Clock, LateRow } from "../job/host.ts";
import type { Pipeline } from "../job/pipeline.ts";

export type ChangeKind = "+I" | "-U" | "+U" | "-D";

export interface Change<Row> {
  readonly kind: ChangeKind;
  readonly row: Row;
}

/** An array, a generator, a Node stream or a web stream. */
export type RowSource<Row> = Iterable<Row> | AsyncIterable<Row> | { getReader(): StreamReader<Row> };

interface StreamReader<Row> {
  read(): Promise<{ readonly done: boolean; readonly value?: Row | undefined }>;
  cancel(): Promise<void>;
}

/** The default export of a generated module. `Inputs` and `Outputs` give the row type for each name. */
export interface TypedPipeline<Inputs, Outputs> extends Pipeline {
  /** Starts a new run, which shares nothing with any other. */
  start(options?: StartOptions<Inputs>): Run<Inputs, Outputs>;
}

export interface StartOptions<Inputs> {
  /** The rows of the tables that have no connector. One that is left out is fed through `Run.inputs`. */
  readonly inputs?: { readonly [Name in keyof Inputs]?: RowSource<Inputs[Name]> } | undefined;
  /** Cancels the run, which then fails with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Where to keep checkpoints and resume from: `checkpointFolder(path)`, from `sqlc-stream/runtime/node`. */
  readonly checkpoints?: CheckpointStorage | undefined;
  /** Where relative paths start, and the values of `${NAME}`. They default to the process's. */
  readonly folder?: string | undefined;
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  readonly clock?: Clock | undefined;
  /** By default, warnings go to `console.warn`. */
  readonly onWarning?: ((message: string) => void) | undefined;
  readonly onLateRow?: ((late: LateRow) => void) | undefined;
}

export interface CheckpointStorage {
  /** `checkpointNow` settles after a fresh checkpoint of every job. */
  open(
    warn: (message: string) => void,
    checkpointNow: () => Promise<void>,
  ): Promise<Checkpointing & { close(): Promise<void> }>;
  savepoint(path: string, warn: (message: string) => void): Promise<void>;
}

export type JobStatus = "running" | "finished" | "cancelled" | "failed";

export interface JobClient {
  readonly name: string;
  status(): Promise<JobStatus>;
  /** Settles when the job has finished or been cancelled, and rejects if it failed. */
  await(): Promise<void>;
  cancel(): Promise<void>;
  /** Writes a savepoint into a new folder, and goes on running. */
  savepoint(path: string): Promise<void>;
  /** Cancels the job with a savepoint of all that it has done, and gives the place to resume from. */
  stopWithSavepoint(path: string): Promise<string>;
}

/** The output that a script's first query has, and that the methods of `Run` default to. */
type Results<Outputs> = "results" & keyof Outputs;

/** A running pipeline. Each output can be read once, in one of three ways. */
export interface Run<Inputs, Outputs> extends JobClient {
  readonly inputs: { readonly [Name in keyof Inputs]: PushInput<Inputs[Name]> };
  /** An insert-only output's rows as they come; an updating one's final table when it ends. */
  rows<Name extends keyof Outputs = Results<Outputs>>(output?: Name): AsyncIterable<Outputs[Name]>;
  changes<Name extends keyof Outputs = Results<Outputs>>(output?: Name): AsyncIterable<Change<Outputs[Name]>>;
  table<Name extends keyof Outputs = Results<Outputs>>(output?: Name): LiveTable<Outputs[Name]>;
}

export interface PushInput<Row> {
  /** Settles when there is room for more. It rejects a row that is not valid, and the run goes on without that row. */
  push(row: Row): Promise<void>;
  end(): void;
}

/** An output's rows as they stand. It never shows half of an update. */
export interface LiveTable<Row> {
  rows(): Row[];
  /** Calls `listener` after each batch of changes, until the returned function is called. */
  subscribe(listener: () => void): () => void;
}
