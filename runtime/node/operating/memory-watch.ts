import { totalmem } from "node:os";
import { constants, PerformanceObserver, type NodeGCPerformanceDetail, type PerformanceEntry } from "node:perf_hooks";
import { getHeapStatistics } from "node:v8";
import { resourceLimits } from "node:worker_threads";
import { JobError } from "../../job/job-error.ts";
import type { Job } from "../../job/job.ts";
import { operatorName } from "../../job/report.ts";

/** V8 collects when half of the room that was left has gone, so a growing heap is always seen between this and full. */
const FULLEST = 0.75;
/** Threads' heaps may add up to more than the machine has, since any one of them may get most of the state. */
const FULLEST_MACHINE = 0.9;
/** The part of the limit that long-lived objects cannot use. */
const YOUNG_GENERATION = (resourceLimits.maxYoungGenerationSizeMb ?? 48) * 2 ** 20;

export type Watched = Pick<Job, "definition" | "tasks" | "fail">;

/** The bytes that this process may use: the machine's, or its container's. */
export function machineMemory(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

/** Fails the jobs when what survives a full collection nears this thread's limit, before V8 aborts. Returns what stops watching. */
export function watchMemory(jobs: readonly Watched[]): () => void {
  const observer = new PerformanceObserver((list) => {
    const shortage = list.getEntries().some(isFull) && findShortage();
    if (shortage) for (const job of jobs) job.fail(outOfMemory(jobs, shortage));
  });
  observer.observe({ entryTypes: ["gc"] });
  return () => observer.disconnect();
}

function isFull(collection: PerformanceEntry): boolean {
  return (
    "detail" in collection &&
    (collection.detail as NodeGCPerformanceDetail).kind === constants.NODE_PERFORMANCE_GC_MAJOR
  );
}

interface Shortage {
  readonly megabytes: number;
  readonly remedy: string;
}

function findShortage(): Shortage | undefined {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  const megabytes = Math.round(limit / 2 ** 20);
  if (used > FULLEST * (limit - YOUNG_GENERATION))
    return { megabytes, remedy: `raise the limit: NODE_OPTIONS=--max-old-space-size=${2 * megabytes}` };
  const machine = machineMemory();
  if (process.memoryUsage.rss() < FULLEST_MACHINE * machine) return undefined;
  return { megabytes: Math.round(machine / 2 ** 20), remedy: "run it where there is more memory" };
}

function outOfMemory(jobs: readonly Watched[], { megabytes, remedy }: Shortage): JobError {
  const operators = jobs.flatMap(({ definition, tasks }) =>
    tasks.map(({ id, stateSize }) => ({ name: operatorName(definition, id), size: stateSize })),
  );
  const [largest] = operators.sort((a, b) => b.size - a.size);
  const blame =
    largest && largest.size > 1 ? `; the largest state is that of ${largest.name}, with ${largest.size} entries` : "";
  return new JobError(`the job is near its memory limit of ${megabytes} MB${blame}`, {
    hint: `let state expire with SET 'table.exec.state.ttl', or ${remedy}`,
  });
}
