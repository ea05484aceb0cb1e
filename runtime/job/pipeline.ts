import type { EdgeTypes } from "../embedding/edge-types.ts";
import type { Field } from "../types/data-type.ts";
import type { Wiring } from "./stream.ts";

/** Rises whenever generated code starts to need something that earlier runtimes lack. */
export const RUNTIME_VERSION = 2;

/** What a generated module holds. It is only a description: importing it starts nothing. */
export interface Pipeline {
  /** The oldest runtime that can run it. */
  readonly runtime: number;
  readonly jobs: readonly JobDefinition[];
  /** The tables without a connector that it reads. */
  readonly inputs?: Readonly<Record<string, InputDescription>>;
  /** The names of its queries' results, and of the tables without a connector that it writes. */
  readonly outputs?: readonly string[];
  readonly edgeTypes?: EdgeTypes;
  /** What the script's settings ask for. Flags override it. */
  readonly checkpoints?: CheckpointSettings | undefined;
}

/** Returns the pipeline, unless this runtime is too old for it. */
export function requireRuntime(pipeline: Pipeline): Pipeline {
  if (pipeline.runtime <= RUNTIME_VERSION) return pipeline;
  throw new Error(
    `This pipeline needs version ${pipeline.runtime} of the sqlc runtime, but version ${RUNTIME_VERSION} is installed. Upgrade sqlc-stream.`,
  );
}

export interface InputDescription {
  readonly columns: readonly Field[];
  /** Whether the program gives changes, not rows. */
  readonly updating?: boolean;
}

export interface CheckpointSettings {
  readonly folder?: string | undefined;
  readonly intervalMillis?: number | undefined;
  /** What to start from if the folder is empty. */
  readonly savepoint?: string | undefined;
  readonly allowLostState?: boolean | undefined;
}

export interface JobDefinition {
  readonly name: string;
  /** A hash of what it computes, by which it finds its own checkpoints among those of similar jobs. */
  readonly fingerprint?: string;
  /** Set if some source never ends. */
  readonly endless?: EndlessJob;
  /** A batch job is never resumed halfway: it runs again, unless it had finished. */
  readonly batch?: boolean;
  /** Set if the tables may be read in any order, and joins hold the least when the smallest comes first. */
  readonly smallestFirst?: boolean;
  /** The number of threads that the script asks for. A flag overrides it. */
  readonly parallelism?: number;
  /** The operators that hold state, by id. */
  readonly state?: Readonly<Record<string, StateDescription>>;
  wire(job: Wiring): void;
}

/** What an operator's state depends on, apart from its id. A restore compares these; the hashes mean nothing else. */
export interface StateDescription {
  /** For messages. */
  readonly name: string;
  readonly columns: string;
  /** The filters that its input has passed through. */
  readonly filters?: string | undefined;
  /** Those among them that only choose which of its keys get rows. */
  readonly keyFilters?: readonly string[] | undefined;
  /** The time to live of its entries, or of those in each of its states. */
  readonly ttlMillis?: number | Readonly<Record<string, number | undefined>> | undefined;
}

export interface EndlessJob {
  /** The tables whose watermarks some operator waits for. If those stop, the job says why. */
  readonly eventTimeTables?: readonly string[];
  /** How long a file or partition may be silent before it stops holding event time back. */
  readonly idleTimeoutMillis?: number;
}
