import { dirname, join, resolve } from "node:path";
import type { Pipeline } from "../../runtime/job/pipeline.ts";
import { runSettings, type RunFlags } from "../../runtime/node/run-flags.ts";
import { runInProcess } from "../../runtime/node/run-in-process.ts";
import { nothingToRun, wrongUsage } from "../diagnostics/catalogue/commands.ts";
import type { FlinkFlags } from "./flink-flags.ts";
import { linkPipeline, stripPipeline, type StrippedPipeline } from "../script/load-pipeline.ts";
import { packageRoot } from "../script/package-root.ts";
import { blamingEdits, pipelineCode, report, type ScriptOptions } from "./script-input.ts";

export interface RunOptions extends ScriptOptions, RunFlags, FlinkFlags {
  readonly target?: string | undefined;
  readonly script?: string | undefined;
  /** The script itself. */
  readonly execute?: string | undefined;
}

export async function run(options: RunOptions): Promise<number> {
  const { script = "<command line>", execute } = options;
  if ((options.script === undefined) === (execute === undefined))
    throw wrongUsage(undefined, "give either a script or -e with its text");
  const source = execute === undefined ? script : { name: script, text: execute };
  if (options.target === "flink") return (await import("./run-on-flink.ts")).runOnFlink(source, options);
  if (options.gateway !== undefined || options.detach)
    throw wrongUsage(undefined, "--gateway and --detach need --target flink");
  const { pipeline, data } = await blamingEdits(script, load(pipelineCode(source, options), dirname(script)));
  if (pipeline.jobs.length === 0) report(nothingToRun(undefined, script));
  return runInProcess(
    pipeline,
    {
      ...runSettings(options, pipeline.checkpoints, "table"),
      scriptFolder: dirname(resolve(script)),
    },
    { workers: { file: join(packageRoot(), "dist/bin/thread.js"), data } },
  );
}

async function load(code: string, folder: string): Promise<{ pipeline: Pipeline; data: StrippedPipeline }> {
  const data = stripPipeline(code, folder);
  return { pipeline: await linkPipeline(data), data };
}
