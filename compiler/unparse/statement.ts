import type { Field } from "../../runtime/types/data-type.ts";
import type { JobOperation } from "../analyze/operation.ts";
import type { Span } from "../diagnostics/span.ts";
import { parentsFirst } from "../plan/dag.ts";
import type { TableOption } from "../plan/table.ts";

/** One statement of a script for Flink. */
export type FlinkStatement = Setting | Declaration | JobStatement;
export type JobStatement = Query | Insert;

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

export function isJobStatement(statement: FlinkStatement): statement is JobStatement {
  return statement.kind === "query" || statement.kind === "insert";
}

export function isExplain(statement: JobStatement): boolean {
  return statement.kind === "query" && statement.explain === true;
}

export function isEndless(statement: JobStatement): boolean {
  const scans = isExplain(statement) ? [] : parentsFirst(statement.job.roots).filter((rel) => rel.kind === "TableScan");
  return scans.some(({ abilities }) => !abilities.bounded);
}
