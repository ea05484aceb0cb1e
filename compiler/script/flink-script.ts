import { unparseOperations } from "../unparse/operations.ts";
import type { FlinkStatement } from "../unparse/statement.ts";
import { analyzeScript, type Script } from "./analyze-script.ts";

/** A script's statements as Flink takes them, for a new session. It throws `CompileError`. */
export function flinkStatements(script: Script): FlinkStatement[] {
  return unparseOperations(analyzeScript(script), script.warn);
}
