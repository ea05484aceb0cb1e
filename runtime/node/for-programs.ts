// The runtime as a built program's pipeline imports it. Nothing can embed that pipeline, so the code for it stays out.
export * from "../index.ts";
export { requireRuntime as definePipeline } from "../job/pipeline.ts";
