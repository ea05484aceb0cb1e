import { availableParallelism } from "node:os";
import { Worker, type ResourceLimits } from "node:worker_threads";
import { JobError } from "../../job/job-error.ts";
import type { JobDefinition } from "../../job/pipeline.ts";
import type { RunOptions } from "../../job/run-pipeline.ts";
import { Coordinator, type StartThread } from "../../threads/coordinator.ts";
import { holdsState, workerCount } from "../../threads/thread-count.ts";
import { serveJob, type Assignment } from "../../threads/worker.ts";
import { machineMemory } from "../operating/memory-watch.ts";

/** A module that gets hold of the pipeline, given `data`, and calls `serveWorker`. */
export interface WorkerEntry {
  readonly file: URL | string;
  readonly data?: unknown;
}

export interface WorkerData {
  readonly assignment: Assignment;
  readonly data: unknown;
}

const MEGABYTE = 2 ** 20;
/** The part of the machine's memory that heaps may have. */
const HEAP_SHARE = 0.75;
/** What Node gives a thread unasked, which is what any one of many may have if the machine can afford it. */
const USUAL_HEAP_MB = 4096;
/** Rows that wait in a batch or a mini-batch then mostly die young, and are not copied twice. */
const YOUNG_MB = { stateless: 48, stateful: 96 };

/** Puts each job on as many worker threads as it should have. */
export function onWorkers(entry: WorkerEntry, parallelism: number | undefined): NonNullable<RunOptions["place"]> {
  return async (definition, job, host) => {
    const count = await workerCount(definition, host, { parallelism, cores: availableParallelism() });
    if (count === 0) return undefined;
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

function heapLimits(definition: JobDefinition, count: number): ResourceLimits {
  const budget = (HEAP_SHARE * machineMemory()) / MEGABYTE;
  const young = Math.min(YOUNG_MB[holdsState(definition) ? "stateful" : "stateless"], budget / count / 8);
  return {
    maxOldGenerationSizeMb: Math.floor(Math.max(budget / count, Math.min(budget, USUAL_HEAP_MB))),
    // V8 would round it up to three times a power of two.
    maxYoungGenerationSizeMb: 3 * 2 ** Math.max(0, Math.floor(Math.log2(young / 3))),
  };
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
