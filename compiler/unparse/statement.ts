import type { Field } from "../../runtime/types/data-type.ts";
import type { JobOperation } from "../analyze/operation.ts";
import type { Span } from "../diagnostics/span.ts";
import type { TableOption } from "../plan/table.ts";

/** One statement of a script for Flink. */
export type FlinkStatement = Setting | Declaration | Query | Insert;

interface StatementBase {
  /** Without a semicolon, and with each `${NAME}` as it was written. */
  readonly text: string;
  /** What it came from, in the user's SQL. */
  readonly span: Span;
}

export interface Setting extends StatementBase {
  readonly kind: "setting";
  readonly key: string;
  /** A RESET has none. */
  readonly value: string | undefined;
}

export interface Declaration extends StatementBase {
  readonly kind: "ddl";
  /** The two parts of a CREATE TABLE. Its options are the only place where `${NAME}` is a placeholder. */
  readonly table?: { readonly heading: string; readonly options: readonly TableOption[] };
}

/** EXPLAIN is one too, with the column `result`. */
export interface Query extends StatementBase {
  readonly kind: "query";
  readonly job: JobOperation;
  readonly columns: readonly Field[];
  /** Set for EXPLAIN, which starts no job. */
  readonly explain?: true;
}

/** An INSERT or a statement set. */
export interface Insert extends StatementBase {
  readonly kind: "insert";
  readonly job: JobOperation;
}
