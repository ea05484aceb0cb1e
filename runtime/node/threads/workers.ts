import { availableParallelism } from "node:os";
import { Worker, type ResourceLimits } from "node:worker_threads";
import type { Host } from "../../job/host.ts";
import { JobError } from "../../job/job-error.ts";
import type { JobDefinition } from "../../job/pipeline.ts";
import type { RunOptions } from "../../job/run-pipeline.ts";
import { Coordinator, type StartThread } from "../../threads/coordinator.ts";
import { keepsStateToTheEnd } from "../../threads/measure.ts";
import { holdsState, workerCount } from "../../threads/thread-count.ts";
import { serveJob, type Assignment } from "../../threads/worker.ts";
import { heapLimits, tuneCollector, type Workload } from "./heaps.ts";

/** A module that gets hold of the pipeline, given `data`, and calls `serveWorker`. */
export interface WorkerEntry {
  readonly file: URL | string;
  readonly data?: unknown;
}

export interface WorkerData {
  readonly assignment: Assignment;
  readonly data: unknown;
}

/** Puts each job on as many worker threads as it should have. */
export function onWorkers(entry: WorkerEntry, parallelism: number | undefined): NonNullable<RunOptions["place"]> {
  return async (definition, job, host) => {
    const cores = availableParallelism();
    const count = await workerCount(definition, host, { parallelism, cores });
    if (count === 0) return undefined;
    tuneCollector({ threads: count, cores, state: stateOf(definition, host) });
    const inWorker = workerStarter(entry, heapLimits(definition, count));
    // A job without state needs no larger heap, so this thread takes a share, and is at work while the others start.
    const start: StartThread = (assignment, died) => {
      if (holdsState(definition) || assignment.peers[0] !== undefined) return inWorker(assignment, died);
      serveJob(definition, assignment);
      return async () => {};
    };
    return (setup) => new Coordinator(setup, job, count, start);
  };
}

function stateOf(definition: JobDefinition, host: Host): Workload["state"] {
  if (!holdsState(definition)) return "none";
  return keepsStateToTheEnd(definition, host) ? "kept" : "released";
}

function workerStarter({ file, data }: WorkerEntry, resourceLimits: ResourceLimits): StartThread {
  return (assignment, died) => {
    const transferList = [assignment.coordinator, ...assignment.peers].filter((port) => port !== undefined);
    const workerData: WorkerData = { assignment, data };
    const worker = new Worker(file, { workerData, transferList, resourceLimits, stdout: true, stderr: true });
    // Node's own pipes would stop reading once an output has closed, and the worker waits to be read before it ends.
    for (const name of ["stdout", "stderr"] as const)
      worker[name].on("data", (data: Buffer) => process[name].write(data));
    worker.on("error", (failure: NodeJS.ErrnoException) => died(explained(failure)));
    worker.on("exit", (code) => died(new JobError(`one of the job's threads was ended, with the code ${code}`)));
    return async () => {
      await worker.removeAllListeners("exit").terminate();
    };
  };
}

function explained(failure: NodeJS.ErrnoException): unknown {
  if (failure.code !== "ERR_WORKER_OUT_OF_MEMORY") return failure;
  return new JobError("one of the job's threads ran out of memory", {
    hint: "let state expire with SET 'table.exec.state.ttl', or raise the limit with NODE_OPTIONS=--max-old-space-size",
  });
}
