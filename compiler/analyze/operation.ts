import type { Settings } from "../catalog/settings.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Collect, Sink } from "../plan/logical/common.ts";
import type { SqlOption } from "../syntax/nodes/index.ts";

/** What is left to do for a statement once it has been analysed. DDL and SET leave nothing: they change the session. */
export type Operation = JobOperation | ExplainOperation;

/** A query, an insert or a statement set. SHOW and DESCRIBE are queries of `Values`. */
export interface JobOperation {
  readonly kind: "Job";
  readonly name: string;
  readonly roots: readonly (Collect | Sink)[];
  readonly settings: Settings;
  /** What SET had been given, by key, for another engine to read. */
  readonly configuration: ReadonlyMap<string, SqlOption>;
  readonly span: Span;
}

export interface ExplainOperation {
  readonly kind: "Explain";
  readonly job: JobOperation;
  readonly details: readonly ExplainDetail[];
}

export type ExplainDetail = "ESTIMATED_COST" | "CHANGELOG_MODE" | "JSON_EXECUTION_PLAN";
