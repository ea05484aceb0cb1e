// What a running job tells those who watch it. It is plain data, so that it can come from another thread.
import type { JobDefinition } from "./pipeline.ts";
import type { ByteProgress } from "./source.ts";

export interface SourceReport {
  readonly id: string;
  readonly table: string;
  /** How many it has read in this run. */
  readonly records: number;
  readonly ended: boolean;
  readonly idle: boolean;
  readonly watermark: number;
  readonly progress: ByteProgress | undefined;
  /** The files or partitions that it is waiting for, each since a processing time. */
  readonly silent: readonly { readonly name: string; readonly watermark: number; readonly since: number }[];
}

export interface OperatorReport {
  readonly id: string;
  readonly isSink: boolean;
  readonly rowsIn: number;
  readonly late: number;
  readonly bad: number;
  readonly stateSize: number;
}

/** What a message calls one of a job's steps. */
export function operatorName({ state }: JobDefinition, id = ""): string {
  return state?.[id]?.name ?? id;
}
