import type { EdgeTypes } from "../../runtime/embedding/edge-types.ts";
import type { CheckpointSettings } from "../../runtime/job/pipeline.ts";
import type { MiniBatch } from "../plan/physical/relational.ts";

/** What the SET statements so far add up to. */
export interface Settings {
  readonly mode: "streaming" | "batch";
  /** `undefined` is the zone of the machine that runs the job. */
  readonly timeZone: string | undefined;
  readonly miniBatch: MiniBatch | undefined;
  readonly parallelism: number | undefined;
  readonly jobName: string | undefined;
  /** How long a partition may be silent before it stops holding event time back. */
  readonly idleTimeoutMillis: number | undefined;
  readonly cdcEventsDuplicate: boolean;
  /** `undefined` reorders joins in batch, but not in streaming, where a new order is new state. */
  readonly joinReorder: boolean | undefined;
  /** False runs only the rules without which a query has no plan. Tests compare results both ways. */
  readonly optionalRules: boolean;
  /** The batch operators that the planner must avoid if it can, such as `HashJoin`. */
  readonly disabledOperators: readonly string[];
  /** Whether an aggregate gets a local phase before its Exchange, where it can have one. */
  readonly aggregatePhases: "auto" | "one_phase" | "two_phase";
  /** Among how many groups the distinct values of one key are shared out. `undefined` leaves them together. */
  readonly distinctBuckets: number | undefined;
  /** The most bytes that a join's input may be estimated at, and still be copied to every thread. */
  readonly broadcastBytes: number;
  readonly notNullEnforcer: "error" | "drop";
  readonly lengthEnforcer: "ignore" | "trim_pad" | "error";
  readonly upsertMaterialize: "auto" | "none" | "force";
  readonly checkpoints: CheckpointSettings;
  /** How long keyed state lasts after its last use. `undefined` is for ever. */
  readonly stateTtlMillis: number | undefined;
  /** Where ANALYZE TABLE saves its counts, and where a table that is declared looks for them. */
  readonly statisticsFile: string;
  readonly edgeTypes: EdgeTypes;
  /** For each operator that calls async functions: how many rows may wait at once, and for how long each may. */
  readonly asyncCalls: { readonly concurrency: number; readonly timeoutMillis: number };
}

export const DEFAULT_SETTINGS: Settings = {
  mode: "streaming",
  timeZone: undefined,
  miniBatch: undefined,
  parallelism: undefined,
  jobName: undefined,
  idleTimeoutMillis: undefined,
  cdcEventsDuplicate: false,
  joinReorder: undefined,
  optionalRules: true,
  disabledOperators: [],
  aggregatePhases: "auto",
  distinctBuckets: undefined,
  broadcastBytes: Infinity,
  notNullEnforcer: "error",
  lengthEnforcer: "ignore",
  upsertMaterialize: "auto",
  checkpoints: {},
  stateTtlMillis: undefined,
  edgeTypes: {},
  asyncCalls: { concurrency: 10, timeoutMillis: 180_000 },
  statisticsFile: "sqlc-statistics.json",
};
