import type { OperatorContext } from "./operator.ts";

/** A consumer group through which several processes, each running a copy of one stateless job, share its input. */
export interface SharedGroup {
  readonly name: string;
  /** The time between two commits. */
  readonly intervalMillis: number;
  /** Says that a source or a sink takes part. A job with one that does not is refused. */
  admit(context: OperatorContext): void;
  /** Settles once the job has drained and called its `commit` hooks, beginning later than this call, or has ended. */
  commit(): Promise<void>;
}
