import { workerData } from "node:worker_threads";
import type { Pipeline } from "../../job/pipeline.ts";
import { serveJob } from "../../threads/worker.ts";
import { at } from "../../types/at.ts";
import { watchMemory } from "../operating/memory-watch.ts";
import type { WorkerData } from "./workers.ts";

/** What this thread was started with, if it is one of a job's workers. */
export function startedWith(): WorkerData | undefined {
  const given: Partial<WorkerData> | null = workerData;
  return given?.assignment && { assignment: given.assignment, data: given.data };
}

export function serveWorker({ jobs }: Pipeline, { assignment }: WorkerData): void {
  const definition = at(jobs, assignment.job);
  serveJob(definition, assignment, {
    observe: (part) => watchMemory([{ definition, tasks: part.tasks, fail: (cause) => part.fail(cause) }]),
    closed: () => Promise.all([process.stdout, process.stderr].map(handedOver)),
  });
}

/** What users' code prints in a worker waits there for the main thread to ask for it, and would be lost with the worker. */
async function handedOver(stream: NodeJS.WriteStream): Promise<void> {
  if (stream.writableLength > 0) await new Promise((written) => stream.write("", written));
}
