import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import type * as Esbuild from "esbuild";
import * as runtime from "../../runtime/index.ts";
import { RUNTIME_MODULE } from "../../templates/code/imports.ts";

/** esbuild's worker thread takes as long to start as this many calls that each start a process instead. */
const CALLS_WITHOUT_WORKER = 8;
let calls = 0;
let workerless: typeof Esbuild | undefined;

/** Loaded on first use, so that a command that evaluates nothing does not wait for it. */
function esbuild(): typeof Esbuild {
  if (calls++ >= CALLS_WITHOUT_WORKER) return createRequire(import.meta.url)("esbuild");
  return (workerless ??= loadWithoutWorker());
}

/** It reads the variable as it loads, so this copy is kept from anyone else who requires it. */
function loadWithoutWorker(): typeof Esbuild {
  const require = createRequire(import.meta.url);
  if (require.resolve("esbuild") in require.cache || "ESBUILD_WORKER_THREADS" in process.env) return require("esbuild");
  process.env.ESBUILD_WORKER_THREADS = "0";
  try {
    return require("esbuild");
  } finally {
    delete process.env.ESBUILD_WORKER_THREADS;
    delete require.cache[require.resolve("esbuild")];
  }
}

/** A generated module as JavaScript, in the form that `runModule` takes. */
export function stripTypes(text: string): string {
  return esbuild().transformSync(text, { loader: "ts", format: "cjs", target: "node20" }).code;
}

export function evaluateModule(text: string): Record<string, unknown> {
  return runModule(stripTypes(text));
}

/**
 * Runs a generated module in this process and returns its exports. It gets the compiler's own runtime, so it needs no
 * `node_modules`. `modules` holds whatever else it imports, by specifier.
 */
export function runModule(code: string, modules: Readonly<Record<string, unknown>> = {}): Record<string, unknown> {
  const served = new Map(Object.entries({ [RUNTIME_MODULE]: runtime, ...modules }));
  const require = (specifier: string): unknown => {
    if (!served.has(specifier)) throw new Error(`generated code imports ${specifier}, which nobody supplied`);
    return served.get(specifier);
  };
  const module = { exports: {} };
  compileFunction(`"use strict";${code}`, ["require", "module"], { filename: "pipeline.js" })(require, module);
  return module.exports;
}
