import type { Host } from "../job/host.ts";
import type { JobDefinition } from "../job/pipeline.ts";
import { stepsOf, type SourceStep } from "../job/stream.ts";
import { inputBytes } from "./measure.ts";
import { spreadSteps } from "./spread.ts";

/** Every thread has a channel to every other, so more would spend their time on those. */
export const MOST_THREADS = 128;

/** Each thread has to start, and V8 compiles the job anew for it. Below this, that costs more than a second core gives. */
const LARGE_INPUT_BYTES = 256 << 20;

/**
 * How many workers a job should have. With none, it runs on the thread that starts it. One is worth having for its heap,
 * which can be as large as the machine allows.
 */
export async function workerCount(
  definition: JobDefinition,
  host: Host,
  { parallelism = definition.parallelism, cores }: { readonly parallelism: number | undefined; readonly cores: number },
): Promise<number> {
  const steps = stepsOf(definition);
  const sources = steps.filter((step) => "table" in step);
  if (parallelism !== undefined && parallelism > 1 && spreadSteps(steps).size > 0)
    return Math.min(parallelism, MOST_THREADS);
  const sizeOf = (source: SourceStep): Promise<number> => inputBytes(source, definition, host);
  const sizes = await Promise.all(sources.map(sizeOf));
  const isLarge = (counts: (source: SourceStep) => boolean): boolean =>
    sources.reduce((sum, source, index) => sum + (counts(source) ? (sizes[index] ?? 0) : 0), 0) >= LARGE_INPUT_BYTES;
  if (parallelism === undefined && cores > 1 && isLarge(({ divided }) => divided)) return Math.min(cores, MOST_THREADS);
  return holdsState(definition) && isLarge(() => true) ? 1 : 0;
}

export function holdsState({ state, batch = false }: JobDefinition): boolean {
  return state !== undefined || batch;
}
