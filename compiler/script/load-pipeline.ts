import type { Pipeline } from "../../runtime/job/pipeline.ts";
import { RUNTIME_MODULE } from "../../templates/code/imports.ts";
import { runModule, stripTypes } from "../scalar/evaluate.ts";
import { loadUserModules } from "./user-modules.ts";

/** The runtime's entry points beyond the main one. Some are heavy, so each is loaded only for a module that imports it. */
const ENTRY_POINTS: Readonly<Record<string, () => Promise<object>>> = {
  [`${RUNTIME_MODULE}/node`]: () => import("../../runtime/node/index.ts"),
  [`${RUNTIME_MODULE}/node/avro`]: () => import("../../runtime/node/avro/index.ts"),
  [`${RUNTIME_MODULE}/node/jdbc`]: () => import("../../runtime/node/jdbc/index.ts"),
  [`${RUNTIME_MODULE}/node/kafka`]: () => import("../../runtime/node/kafka/index.ts"),
  [`${RUNTIME_MODULE}/node/mysql`]: () => import("../../runtime/node/mysql/index.ts"),
  [`${RUNTIME_MODULE}/node/parquet`]: () => import("../../runtime/node/parquet/index.ts"),
  [`${RUNTIME_MODULE}/node/postgres`]: () => import("../../runtime/node/postgres/index.ts"),
  [`${RUNTIME_MODULE}/regex`]: () => import("../../runtime/regex/index.ts"),
  [`${RUNTIME_MODULE}/hashes`]: () => import("../../runtime/hashes/index.ts"),
};

/** A generated module, with what each thread needs to load it. `folder` is where its imports of users' files start. */
export interface StrippedPipeline {
  readonly code: string;
  readonly javascript: string;
  readonly folder: string;
}

export function stripPipeline(code: string, folder = "."): StrippedPipeline {
  return { code, javascript: stripTypes(code), folder };
}

export async function loadPipeline(code: string, folder = "."): Promise<Pipeline> {
  return linkPipeline(stripPipeline(code, folder));
}

/** Evaluates a generated module against the compiler's own runtime. */
export async function linkPipeline({ code, javascript, folder }: StrippedPipeline): Promise<Pipeline> {
  const needed = Object.entries(ENTRY_POINTS).filter(
    ([name]) => code.includes(`"${name}"`) || code.includes(`'${name}'`),
  );
  const modules = await Promise.all(needed.map(async ([name, load]) => [name, await load()] as const));
  const served = { ...Object.fromEntries(modules), ...(await loadUserModules(code, folder)) };
  return runModule(javascript, served).default as Pipeline;
}
