import type { OperatorContext } from "./operator.ts";

/** A table being read. It keeps its cursors' positions in state, which its `prepare` hook brings up to date. */
export interface Source {
  /** Whether it ends by itself. */
  readonly bounded: boolean;
  /** Set by an unbounded source that adds no cursor after `open`, and so ends if they all do. */
  readonly endsWithCursors?: boolean;
  /** Set if it ends, and nothing depends on the order or the event time of its records. */
  readonly anyOrder?: boolean;
  /** About how many bytes it will read, to choose the number of threads. It is asked of a source that is never opened. */
  size?(): Promise<number>;
  /** How far it has got, if it knows how much there is. */
  progress?(): ByteProgress | undefined;
  /** Adds a cursor for each file or partition. An unbounded source may add more at any time until it is closed. */
  open(add: (cursor: Cursor) => void, fail: (failure: unknown) => void): Promise<void>;
  /** Called once, whatever happened. It releases every cursor, and settles any `refill` that is still waiting. */
  close(): Promise<void> | void;
}

export interface ByteProgress {
  readonly read: number;
  readonly total: number;
}

/** A position in one file or partition, which has its own watermark. */
export interface Cursor {
  /** The file or partition, as a message names it. It is the same when the job resumes. */
  readonly name: string;
  /** Pushes the rows of one buffered record downstream. False when no whole record is buffered. */
  next(): boolean;
  /** Buffers more, waiting as long as that takes. False when there will be no more. Never overlaps `next`. */
  refill(): Promise<boolean>;
}

/** Makes a source that pushes its rows to `next`. */
export type SourceFactory<Output> = (next: Output, context: OperatorContext) => Source;

/** Makes a sink, and returns what takes its rows. It writes them out in its hooks. */
export type SinkFactory<Input> = (context: OperatorContext) => Input;
