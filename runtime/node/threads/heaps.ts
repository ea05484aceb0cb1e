// How large a job's threads' heaps are, and how V8 collects them.
import { getHeapStatistics, setFlagsFromString } from "node:v8";
import type { ResourceLimits } from "node:worker_threads";
import type { JobDefinition } from "../../job/pipeline.ts";
import { holdsState } from "../../threads/thread-count.ts";
import { machineMemory } from "../operating/memory-watch.ts";

const MEGABYTE = 2 ** 20;
/** The part of the machine's memory that heaps may have. */
const HEAP_SHARE = 0.75;
/** What Node gives a thread unasked, which is what any one of many may have if the machine can afford it. */
const USUAL_HEAP_MB = 4096;
/** Rows that wait in a batch or a mini-batch then mostly die young, and are not copied twice. */
const YOUNG_MB = { stateless: 48, stateful: 96 };
/** State that only grows may fill this before its first full collection, which would find little to free. */
const UNCOLLECTED_MB = 512;
/** The most that this may be of a thread's memory, so that a full collection comes long before the limit. */
const UNCOLLECTED_SHARE = 1 / 8;

export function heapLimits(definition: JobDefinition, count: number): ResourceLimits {
  const budget = (HEAP_SHARE * machineMemory()) / MEGABYTE;
  const young = Math.min(YOUNG_MB[holdsState(definition) ? "stateful" : "stateless"], budget / count / 8);
  return {
    maxOldGenerationSizeMb: Math.floor(Math.max(budget / count, Math.min(budget, USUAL_HEAP_MB))),
    // V8 would round it up to three times a power of two.
    maxYoungGenerationSizeMb: 3 * 2 ** Math.max(0, Math.floor(Math.log2(young / 3))),
  };
}

export interface Workload {
  readonly threads: number;
  readonly cores: number;
  /** `kept` is until the job's end. */
  readonly state: "none" | "released" | "kept";
}

/** Before a job's threads start. `resourceLimits` has no such settings, so these are the whole process's. */
export function tuneCollector(workload: Workload): void {
  const room = Math.min((HEAP_SHARE * machineMemory()) / workload.threads, getHeapStatistics().heap_size_limit);
  for (const flag of collectorFlags(workload, room / MEGABYTE)) setFlagsFromString(flag);
}

/** Together they take a seventh off Nexmark q19. `roomMb` is what one thread may fill. */
export function collectorFlags({ threads, cores, state }: Workload, roomMb: number): string[] {
  const uncollectedMb = state === "kept" ? Math.floor(Math.min(UNCOLLECTED_MB, UNCOLLECTED_SHARE * roomMb)) : 0;
  const size = `--initial-old-space-size=${uncollectedMb}`;
  // With every core at work, a minor collection's helpers would only stop other threads.
  return state !== "none" && threads >= cores ? [size, "--no-parallel-scavenge"] : [size];
}
