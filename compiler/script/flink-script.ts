import { basename } from "node:path";
import { printable } from "../../runtime/job/printable.ts";
import type { Operation } from "../analyze/operation.ts";
import { unparseOperations } from "../unparse/operations.ts";
import { scriptText } from "../unparse/script-text.ts";
import type { FlinkStatement } from "../unparse/statement.ts";
import { analyzeScript, type Script } from "./analyze-script.ts";
import { FLINK_MARK } from "./flink-mark.ts";

/** A script's statements as Flink takes them, for a new session. It throws `CompileError`. */
export function flinkStatements(script: Script): FlinkStatement[] {
  return unparseOperations(analyzeScript(script), script.warn);
}

/** The text of `q.flink.sql`. A table program gives its own operations. It throws `CompileError`. */
export function flinkScript(script: Script, operations: readonly Operation[] = analyzeScript(script)): string {
  const { file, warn } = script;
  const heading = `${FLINK_MARK}${printable(basename(file.name))}. Do not edit.\n`;
  return heading + scriptText(unparseOperations(operations, warn), warn);
}
