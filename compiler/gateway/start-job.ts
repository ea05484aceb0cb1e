import { once } from "node:events";
import { JobError } from "../../runtime/job/job-error.ts";
import { isEndless, isExplain, type JobStatement } from "../unparse/statement.ts";
import type { ClusterJob } from "./cluster-job.ts";
import { blamed } from "./flink-failure.ts";
import type { QueryOutput } from "./query-output.ts";
import type { Configuration, GatewaySession } from "./session.ts";

export interface JobStart {
  readonly statement: JobStatement;
  readonly session: GatewaySession;
  readonly configuration: Configuration;
  /** A query's. */
  readonly output: QueryOutput | undefined;
  /** Cancels the job. */
  readonly signal: AbortSignal;
  readonly warn: (message: string) => void;
}

/**
 * Submits a job, and settles once the cluster has it or never will. To cancel it sooner would be a race with its arrival.
 * `ended` settles when its statement is done. If that fails or is cut short, the job has been cancelled by then.
 */
export async function startJob(job: ClusterJob, start: JobStart): Promise<{ readonly ended: Promise<void> }> {
  const { statement, session, configuration, output, signal, warn } = start;
  const reading = new AbortController();
  const failures: unknown[] = [];
  const giveUp = (failure: unknown): void => {
    failures.push(failure);
    reading.abort();
  };

  const read = async (): Promise<void> => {
    const pages = session.pages(statement.text, { ...configuration, ...job.configuration }, reading.signal);
    for await (const page of pages) await output?.write(page);
    reading.abort();
  };

  const end = async (answered: Promise<void>): Promise<void> => {
    const either = AbortSignal.any([reading.signal, signal]);
    if (!either.aborted) await once(either, "abort");
    // What the statement goes on to say, of a cancellation that we ask for, is no news.
    const [hasFailed, isDone] = [failures.length > 0, failures.length === 0 && reading.signal.aborted];
    const problem = isDone ? undefined : await job.cancel();
    reading.abort();
    await answered;
    if (problem && !hasFailed) throw new JobError(problem);
    if (problem) warn(problem);
    if (hasFailed) throw blamed(failures[0], statement.span, job.started ? job.id : undefined);
    if (isDone || isEndless(statement)) await output?.end();
  };

  const answered = read().catch(giveUp);
  await job.arrival(reading.signal).catch(giveUp);
  job.started ||= failures.length === 0 && !isExplain(statement);
  return { ended: end(answered) };
}
