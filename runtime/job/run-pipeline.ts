import type { Checkpointing } from "../checkpoint/checkpoint.ts";
import { recover } from "../checkpoint/recovery.ts";
import type { Host } from "./host.ts";
import { Job, type JobOptions } from "./job.ts";
import type { JobDefinition, Pipeline } from "./pipeline.ts";

export interface RunOptions {
  /** Stops the running jobs, and starts no more. */
  readonly signal?: AbortSignal | undefined;
  readonly checkpointing?: Checkpointing | undefined;
  /** Whether to count the rows that each operator takes, which costs a call for each. */
  readonly countRows?: boolean | undefined;
  /** Says where the job at that position should run. Without an answer, it runs on this thread. */
  readonly place?: ((job: JobDefinition, index: number, host: Host) => Promise<JobOptions["execute"]>) | undefined;
  /** Sees each job before it starts. */
  readonly observe?: ((job: Job) => void) | undefined;
}

/**
 * Runs a pipeline's jobs in order. One that ends finishes before the next starts; one that cannot end is started and
 * left running. The first failure stops them all.
 */
export async function runPipeline(
  pipeline: Pipeline,
  host: Host,
  { signal, checkpointing, countRows = false, place, observe }: RunOptions = {},
): Promise<void> {
  const recoveries = checkpointing ? await recover(pipeline.jobs, checkpointing, host) : [];
  for (const recovery of recoveries) await recovery.begin();
  const jobs: Job[] = [];
  const runs: Promise<void>[] = [];
  const failures: unknown[] = [];
  const stopAll = (): void => jobs.forEach((job) => job.stop());
  const fail = (failure: unknown): void => {
    failures.push(failure);
    stopAll();
  };

  signal?.addEventListener("abort", stopAll);
  for (const [index, definition] of pipeline.jobs.entries()) {
    const execute = place && (await place(definition, index, host));
    if (signal?.aborted || failures.length > 0) break;
    const start = async (): Promise<void> => {
      const job = new Job(definition, host, { recovery: recoveries[index], countRows, execute });
      jobs.push(job);
      observe?.(job);
      await job.run();
    };
    const run = start().catch(fail);
    if (definition.endless) runs.push(run);
    else await run;
  }
  await Promise.all(runs);
  signal?.removeEventListener("abort", stopAll);
  if (failures.length > 0) throw failures[0];
}
