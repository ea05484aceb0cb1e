import { parseArgs } from "node:util";
import type { Pipeline } from "../job/pipeline.ts";
import { EXIT, exitQuietlyWhenOutputCloses } from "./exit.ts";
import { textLog } from "./log.ts";
import { RUN_FLAGS, runSettings, type RunSettings } from "./run-flags.ts";
import { runInProcess } from "./run-in-process.ts";
import { serveWorker, startedWith } from "./threads/serve.ts";

/** The whole of a built program. Its worker threads start from the same file, and so come here too. */
export async function main(pipeline: Pipeline): Promise<void> {
  const given = startedWith();
  if (given) return serveWorker(pipeline, given);
  exitQuietlyWhenOutputCloses();
  const settings = readSettings(pipeline);
  process.exitCode =
    typeof settings === "number"
      ? settings
      : await runInProcess(pipeline, settings, { workers: { file: new URL(import.meta.url) } });
}

/** The settings, or the exit code if there is nothing to run. */
function readSettings(pipeline: Pipeline): RunSettings | number {
  try {
    const { values } = parseArgs({ options: { ...RUN_FLAGS, help: { type: "boolean" } } });
    if (!values.help) return runSettings(values, pipeline.checkpoints, "changelog");
    const lines = Object.entries(RUN_FLAGS).map(([name, { describe }]) => `  --${name.padEnd(26)}${describe}\n`);
    process.stdout.write(`Runs a pipeline that sqlc built.\n\nOptions:\n${lines.join("")}`);
    return EXIT.done;
  } catch (failure) {
    textLog("error", failure instanceof Error ? failure.message : String(failure), "see --help");
    return EXIT.refused;
  }
}
