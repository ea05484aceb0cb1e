import { parseDuration } from "../job/duration.ts";
import type { CheckpointSettings } from "../job/pipeline.ts";
import { quoted } from "../job/printable.ts";
import type { SharedGroupSettings } from "./operating/copy-in-group.ts";
import { MOST_THREADS } from "../threads/thread-count.ts";
import { RESULT_FORMATS, type ResultFormat } from "./results/formats.ts";

/** The flags of `sqlc run` and of a built program. */
export const RUN_FLAGS = {
  format: { type: "string", describe: `How to print results: ${RESULT_FORMATS.join(", ")}` },
  parallelism: {
    type: "string",
    describe: "The number of threads (default: one for each core, or one for small input)",
  },
  "checkpoint-dir": { type: "string", describe: "Keep checkpoints in this folder, and resume from it" },
  "checkpoint-interval": {
    type: "string",
    describe: "The time between checkpoints (default: 10s), or a copy's commits (100ms)",
  },
  "from-savepoint": { type: "string", describe: "Start from this savepoint, if the checkpoint folder is empty" },
  "allow-non-restored-state": { type: "boolean", describe: "Resume even if some stored state no longer fits" },
  "shared-group": { type: "string", describe: "Run as one of the copies that share this Kafka consumer group" },
  "metrics-port": { type: "string", describe: "Serve /metrics and /health on this port" },
  "metrics-host": { type: "string", describe: "The address to serve them on (default: 127.0.0.1)" },
  "log-format": { type: "string", describe: "How to write to standard error: text or json" },
} as const;

export type RunFlags = {
  readonly [Name in keyof typeof RUN_FLAGS]?:
    ((typeof RUN_FLAGS)[Name]["type"] extends "boolean" ? boolean : string) | undefined;
};

export interface RunSettings {
  readonly format: ResultFormat;
  readonly scriptFolder?: string;
  readonly parallelism: number | undefined;
  readonly logFormat: "text" | "json";
  readonly checkpoints: (CheckpointSettings & { readonly folder: string }) | undefined;
  readonly sharedGroup?: SharedGroupSettings | undefined;
  readonly metrics: { readonly port: number; readonly host: string } | undefined;
}

/** A mistake on the command line. */
export class UsageError extends Error {}

/** What the flags and the script's own settings add up to. It throws `UsageError`. */
export function runSettings(
  flags: RunFlags,
  scripted: CheckpointSettings = {},
  defaultFormat: ResultFormat,
): RunSettings {
  const read = <Value>(
    name: keyof RunFlags,
    expected: string,
    parse: (text: string) => Value | undefined,
  ): Value | undefined => {
    const text = flags[name];
    if (typeof text !== "string") return undefined;
    const value = parse(text);
    if (value === undefined) throw new UsageError(`--${name} cannot be ${quoted(text)}: expected ${expected}`);
    return value;
  };
  const choice = <Choice extends string>(name: keyof RunFlags, choices: readonly Choice[]): Choice | undefined =>
    read(name, `one of ${choices.join(", ")}`, (text) => choices.find((each) => each === text));
  const nonEmpty = (text: string): string | undefined => text || undefined;

  const folder = read("checkpoint-dir", "a folder", nonEmpty) ?? scripted.folder;
  const checkpoints = {
    intervalMillis:
      read("checkpoint-interval", "a duration such as 10s", (text) => parseDuration(text) || undefined) ??
      scripted.intervalMillis,
    savepoint: read("from-savepoint", "a folder", nonEmpty) ?? scripted.savepoint,
    allowLostState: flags["allow-non-restored-state"] ?? scripted.allowLostState,
  };
  const group = read("shared-group", "a name", nonEmpty);
  if (group !== undefined && (folder ?? checkpoints.savepoint) !== undefined) {
    throw new UsageError(
      "--shared-group keeps the job's progress in Kafka, so it takes no checkpoint folder or savepoint",
    );
  }
  if (group !== undefined && (flags.parallelism ?? "1") !== "1")
    throw new UsageError("a copy runs on one thread: start more copies instead of giving --parallelism");
  if ((folder ?? group) === undefined && (checkpoints.intervalMillis ?? checkpoints.savepoint) !== undefined) {
    throw new UsageError("checkpoints need a folder: give --checkpoint-dir, or SET 'execution.checkpointing.dir'");
  }
  const port = read("metrics-port", "a number up to 65535", (text) =>
    /^\d+$/.test(text) && Number(text) < 65536 ? Number(text) : undefined,
  );
  return {
    format: choice("format", RESULT_FORMATS) ?? defaultFormat,
    parallelism: read("parallelism", `a number from 1 to ${MOST_THREADS}`, (text) =>
      /^[1-9]\d*$/.test(text) && Number(text) <= MOST_THREADS ? Number(text) : undefined,
    ),
    logFormat: choice("log-format", ["text", "json"]) ?? "text",
    checkpoints: folder === undefined ? undefined : { ...checkpoints, folder },
    sharedGroup: group === undefined ? undefined : { name: group, intervalMillis: checkpoints.intervalMillis },
    metrics:
      port === undefined ? undefined : { port, host: read("metrics-host", "an address", nonEmpty) ?? "127.0.0.1" },
  };
}
