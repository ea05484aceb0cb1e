// What a job's sources can tell before it starts. One that fails here will say what is wrong with it when the job does.
import { newControls, runTerms } from "../job/controls.ts";
import type { Host } from "../job/host.ts";
import type { JobDefinition } from "../job/pipeline.ts";
import { wholeShare } from "../job/share.ts";
import type { Source } from "../job/source.ts";
import { stepsOf, type SourceStep } from "../job/stream.ts";
import { Task } from "../job/task.ts";

class MeasuringTask extends Task {
  readonly measuring = true;
}

/** A source that cannot be measured counts as small. */
export async function inputBytes(step: SourceStep, definition: JobDefinition, host: Host): Promise<number> {
  try {
    const source = unopened(step, definition, host);
    return source.bounded ? ((await source.size?.()) ?? 0) : Infinity;
  } catch {
    return 0;
  }
}

/** Whether the job ends, and has no use for event time, which would release its state on the way. */
export function keepsStateToTheEnd(definition: JobDefinition, host: Host): boolean {
  try {
    return stepsOf(definition).every((step) => !("table" in step) || unopened(step, definition, host).anyOrder);
  } catch {
    return false;
  }
}

function unopened(step: SourceStep, definition: JobDefinition, host: Host): Source {
  const controls = newControls(runTerms(definition, host, undefined, false), host, undefined);
  return step.start(() => {}, new MeasuringTask(controls, undefined, [], wholeShare(), undefined));
}
