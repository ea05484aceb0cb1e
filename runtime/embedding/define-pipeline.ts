import { requireRuntime, type Pipeline } from "../job/pipeline.ts";
import type { Run, TypedPipeline } from "./api.ts";
import { PipelineRun } from "./pipeline-run.ts";

/** The compiler gives the row types, and has made sure that the jobs' rows have them. */
export function definePipeline<Inputs = {}, Outputs = {}>(pipeline: Pipeline): TypedPipeline<Inputs, Outputs> {
  return {
    ...requireRuntime(pipeline),
    start: (options = {}) => new PipelineRun(pipeline, options as {}) as unknown as Run<Inputs, Outputs>,
  };
}
