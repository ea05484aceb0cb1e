import { constants } from "node:os";
import type { Checkpointing } from "../checkpoint/checkpoint.ts";
import { systemClock, type Host } from "../job/host.ts";
import { JobError } from "../job/job-error.ts";
import type { Job } from "../job/job.ts";
import type { Pipeline } from "../job/pipeline.ts";
import { quoted } from "../job/printable.ts";
import { runPipeline, type RunOptions } from "../job/run-pipeline.ts";
import { EXIT, reportFailure } from "./exit.ts";
import { jsonLog, textLog, type Log } from "./log.ts";
import { CopyInGroup } from "./operating/copy-in-group.ts";
import { watchMemory } from "./operating/memory-watch.ts";
import { printResults } from "./results/formats.ts";
import type { RunSettings } from "./run-flags.ts";
import { harmless } from "./terminal/harmless-output.ts";
import type { LiveArea } from "./terminal/live-area.ts";
import { isTerminal, paletteFor } from "./terminal/palette.ts";
import { openScreen, type Screen } from "./terminal/screen.ts";
import { onWorkers, type WorkerEntry } from "./threads/workers.ts";

export const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** What a command that runs a pipeline for its own purposes may change. */
export interface Supervision extends Pick<RunOptions, "countRows" | "observe"> {
  /** Has the effect of SIGINT. */
  readonly interrupt?: AbortSignal;
  /** Whether updating results are redrawn in place, if they go to a terminal. */
  readonly redraw?: boolean;
  readonly host?: Partial<Host>;
  /** Without this, every job runs on this thread. */
  readonly workers?: WorkerEntry;
}

/**
 * Runs a pipeline on this process's folder, environment and streams, and returns the exit code. A signal, or an output
 * that closes, stops it. For a job that is endless or has checkpoints that is a clean end; for others, an interruption.
 */
export async function runInProcess(
  pipeline: Pipeline,
  settings: RunSettings,
  supervision: Supervision = {},
): Promise<number> {
  const log = settings.logFormat === "json" ? jsonLog : textLog;
  const stopper = new AbortController();
  const jobs: Job[] = [];
  const cleanups: (() => unknown)[] = [watchMemory(jobs)];
  let exitCode: number = EXIT.done;

  const stopOn = (signal: NodeJS.Signals) => (): void => {
    if (!jobs.at(-1)?.stopsCleanly) exitCode = EXIT.signalled + constants.signals[signal];
    stopper.abort();
  };
  supervision.interrupt?.addEventListener("abort", stopOn("SIGINT"));
  if (supervision.interrupt?.aborted) stopOn("SIGINT")();
  for (const signal of SIGNALS) {
    const stop = stopOn(signal);
    // It is heard once, so a second signal ends the process at once.
    process.once(signal, stop);
    cleanups.push(() => process.off(signal, stop));
  }

  try {
    const sharedGroup = settings.sharedGroup && new CopyInGroup(pipeline, settings.sharedGroup);
    const checkpointing = (await startServices(settings, jobs, log, cleanups)) ?? sharedGroup?.checkpointing;
    const screen = log === textLog && isTerminal(process.stderr) ? openScreen(jobs) : undefined;
    cleanups.push(() => screen?.area.close());
    const write = outputWriter(screen, checkpointing ? undefined : () => stopper.abort());
    const area = supervision.redraw && isTerminal(process.stdout) ? screen?.area : undefined;
    await runPipeline(
      pipeline,
      { ...processHost(settings, log, write, area), sharedGroup, ...supervision.host },
      {
        signal: stopper.signal,
        checkpointing,
        place: supervision.workers && !sharedGroup ? onWorkers(supervision.workers, settings.parallelism) : undefined,
        countRows: supervision.countRows ?? settings.metrics !== undefined,
        observe(job) {
          sharedGroup?.adopt(job);
          jobs.push(job);
          supervision.observe?.(job);
        },
      },
    );
    return exitCode;
  } catch (failure) {
    return reportFailure(failure, jobs.some((job) => job.hasBegun) ? EXIT.failed : EXIT.refused, log);
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}

/** Most runs use neither checkpoints nor metrics, and should not wait for Node's network modules to load. */
async function startServices(
  { metrics, checkpoints }: RunSettings,
  jobs: readonly Job[],
  log: Log,
  cleanups: (() => unknown)[],
): Promise<Checkpointing | undefined> {
  if (metrics !== undefined) {
    const { serveMetrics } = await import("./operating/metrics-server.ts");
    cleanups.push(await serveMetrics(metrics, jobs, log));
  }
  if (checkpoints === undefined) return undefined;
  const { openCheckpointFolder } = await import("./checkpoints/checkpoint-folder.ts");
  const folder = await openCheckpointFolder(checkpoints, log, async () => {
    await Promise.all(jobs.map((job) => job.checkpointSoon()));
  });
  cleanups.push(() => folder.close());
  return folder;
}

/** Without `onClosed`, an output that closes fails the job: a last checkpoint would pass over rows that nobody got. */
export function outputWriter(screen: Screen | undefined, onClosed: (() => void) | undefined): Host["write"] {
  return (data) =>
    new Promise((written, failed) => {
      screen?.beforeOutput();
      process.stdout.write(data, (failure) => {
        if (!failure) return written();
        if (!onClosed) return failed(new JobError("the output has closed, so the job stops at its last checkpoint"));
        onClosed();
        written();
      });
    });
}

/** Node's own iterator would close only after the read that is waiting, so a silent pipe would keep a stopped job's process alive. */
function standardInput(): AsyncIterable<Uint8Array> {
  const chunks = process.stdin[Symbol.asyncIterator]();
  const iterator: AsyncIterator<Uint8Array> = {
    next: () => chunks.next(),
    async return() {
      process.stdin.destroy();
      return { done: true, value: undefined };
    },
  };
  return { [Symbol.asyncIterator]: () => iterator };
}

export function processHost(
  { format, scriptFolder }: RunSettings,
  log: Log,
  write: Host["write"],
  area: LiveArea | undefined,
): Host {
  const writeData = process.stdout.isTTY ? harmless(write) : write;
  return {
    folder: process.cwd(),
    scriptFolder,
    env: process.env,
    clock: systemClock,
    input: standardInput,
    write: writeData,
    warn: (message) => log("warning", message),
    printError: (line) => (log === jsonLog ? log("info", line) : void process.stderr.write(`${line}\n`)),
    async results(description) {
      if (description.table)
        throw new JobError(
          `the table ${quoted(description.output ?? "")} has no connector, so only a program can take its rows`,
        );
      // A table's values are printable already, and the escapes in it are its colours.
      const display = { paint: paletteFor(process.stdout), area };
      return printResults(format, description, format === "table" ? write : writeData, display);
    },
  };
}
