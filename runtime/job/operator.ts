import type { Host } from "./host.ts";
import type { Share } from "./share.ts";

/** The watermark of an input that has ended. Everything that waits for time, or for the last row, fires on it. */
export const END_OF_TIME = Infinity;

/** Makes one running operator: given what takes its output, it returns what takes its input. */
export type Operator<Input, Output> = (next: Output, context: OperatorContext) => Input;

/** An operator's view of its job. */
export interface OperatorContext {
  readonly host: Host;
  readonly share: Share;
  /** The lowest watermark of the operator's inputs, in milliseconds. It starts at `-Infinity`. */
  readonly watermark: number;
  /** Whether some buffer is full. An operator that has many rows to emit stops, and is asked again after a drain. */
  readonly congested: boolean;
  /** Whether every source of the job ends. Such a job should not let the wall clock change its results. */
  readonly bounded: boolean;
  /** Whether the job takes checkpoints while it runs, and so may be stopped and resumed between any two rows. */
  readonly checkpointed: boolean;
  /** Whether a later run will commit what this one prepared, should it fail. True of a batch job with checkpoints too. */
  readonly keepsPrepared: boolean;
  /** Set if a source is made only to be asked its size. It will be neither opened nor closed. */
  readonly measuring?: boolean;
  /** Names this operator of this job, through every restart from its checkpoints. It has only hex digits and dashes. */
  readonly instanceId: string;
  /** How long an entry of the keyed state of that name lasts after its last use. `undefined` is for ever. */
  ttlOf(name: string): number | undefined;
  /** For metrics: the rows that the operator has dropped as late, and the records that a source could not read. */
  readonly counters: { late: number; bad: number };
  /** What NOW() gives: processing time in a stream, and in batch the instant at which the job started. */
  now(): number;
  /** The watermark of one input of an operator that has two: 0 is the left. */
  inputWatermark(input: number): number;
  /** For a table's WATERMARK clause: raises the watermark of the file or partition that the current row came from. */
  raiseWatermark(time: number): void;
  /** Adds to what the job calls, apart from the rows. It may be used several times. */
  on(hooks: OperatorHooks): void;
  /** Says that this operator's buffer is full: the job will stop after the current row and call every `drain`. */
  requestDrain(): void;
  /** Asks for one `advance` once processing time reaches `time`. Only the earliest request is kept. */
  wakeAt(time: number): void;
  /** Says that no more input is wanted. Sources that nobody else reads are closed. */
  stopInput(): void;
  /** Makes state part of the operator, so that the job measures and stores it. `keyedState` and `operatorState` do this. */
  register(name: string, state: OperatorState): void;
  /**
   * What `StoredState.save` gave for the state of that name in every copy of the operator, oldest first. It is empty
   * unless the job is resuming.
   */
  restored(name: string, schema: string): readonly Uint8Array[];
  /** As `restored`, but only from the latest checkpoint, in the order of the copies. */
  lastRestored(name: string, schema: string): readonly Uint8Array[];
  /** Says why some of what was restored cannot be used. It throws, unless the user has accepted such losses. */
  loseState(reason: string): void;
}

export interface OperatorState {
  /** The number of entries held. */
  readonly size: number;
  /** Missing for state that is never stored, such as a cache. */
  readonly stored?: StoredState;
}

export interface StoredState {
  readonly schema: string;
  /** All the entries, or those that changed since the last call. */
  save(whole: boolean): Uint8Array[];
}

/** Each hook is called on every operator in turn, from the sources to the sinks. */
export interface OperatorHooks {
  /** Set by a sink that is unchanged by being sent the same rows again, so that an older checkpoint is safe to use. */
  readonly idempotent?: boolean;
  /** Before the first row. A sink that is resuming commits what its state says was prepared, and discards the rest. */
  open?(): Promise<void>;
  /**
   * An input's watermark has risen, or the time of a `wakeAt` has come: emit what is due. Return `"paused"` to be
   * called again after a drain. No row arrives in between, and the watermark is not passed on.
   */
  advance?(): "paused" | void;
  /** Holds the output's watermark below the input's, for an operator that has yet to emit earlier rows. */
  outputWatermark?(): number;
  /** Writes out, or looks up, all that is buffered: on request, when the sources are idle, and at the end. */
  drain?(): Promise<void>;
  /** Before a checkpoint: emits the rows that are held back outside state, as a mini-batch is. */
  flush?(): void;
  /**
   * Before each checkpoint and at the end, with everything drained: brings `operatorState` up to date. A sink makes its
   * output durable but not yet visible, and records there what `commit` will need.
   */
  prepare?(): Promise<void> | void;
  /** Once that checkpoint is stored: makes the prepared output visible. The input is complete at `END_OF_TIME`. */
  commit?(): Promise<void> | void;
  /** After the last commit of a run that did not fail: reports counts. */
  finish?(): Promise<void> | void;
  /**
   * Last of all, whatever happened, even if `open` did not finish. Output that was not prepared is discarded; so is
   * prepared output, unless `keepsPrepared`.
   */
  close?(): Promise<void> | void;
}
