import type { Restoration } from "../checkpoint/restoration.ts";
import type { Snapshot } from "../checkpoint/snapshot.ts";
import type { RunTerms } from "./controls.ts";
import type { Feed } from "./feed.ts";
import type { Host } from "./host.ts";
import type { JobDefinition } from "./pipeline.ts";
import type { OperatorReport, SourceReport } from "./report.ts";
import type { Task } from "./task.ts";

export interface Setup {
  readonly definition: JobDefinition;
  readonly terms: RunTerms;
  readonly host: Host;
  readonly restoration: Restoration | undefined;
}

/** A job's steps at work, on this thread or on others. A `Job` takes it through its life. */
export interface Execution {
  /** Those on this thread. */
  readonly tasks: readonly Task[];
  readonly feeds: readonly Feed[];
  /** Whether it is known to have dealt with all that it has been given. */
  readonly idle: boolean;

  /** Settles once every step has been made. One that refuses to be, as for a missing variable, has done nothing yet. */
  assembled(): Promise<unknown>;
  /** Calls that hook of every operator. */
  call(hook: "open" | "prepare" | "commit" | "finish"): Promise<void>;
  openSources(): Promise<void>;
  /** Runs until it has finished, and then is true, or until a cut. Either way, no row is left outside state. */
  run(): Promise<boolean>;
  /** Makes the current `run` end soon, or else the next before it reads a row. */
  cut(): void;
  /** Undoes the cut, once its checkpoint is done. */
  resume(): void;
  /** Makes `run` end at once, in no state to go on. */
  abandon(): void;
  /** Says, before the first snapshot, whether that may hold only the changes since the one that was restored. */
  continues(): Promise<boolean>;
  snapshot(whole: boolean, finished: boolean): Promise<Snapshot>;
  /** Releases everything, even if some of it fails. */
  close(): Promise<void>;

  /** Each copy of each source. Figures from other threads may be a moment old. */
  sources(): readonly SourceReport[];
  /** Each copy of each step that has an id. This brings `sources` up to date too. */
  operators(): Promise<readonly OperatorReport[]>;
}
