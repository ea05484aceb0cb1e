import { describe } from "../../runtime/embedding/from-edge.ts";
import type { Operation } from "../analyze/operation.ts";
import { wrongArgument } from "../diagnostics/catalogue/table-api.ts";
import { CompileError } from "../diagnostics/diagnostic.ts";
import { analyzeScript, type Script } from "../script/analyze-script.ts";
import { compileOperations } from "../script/compile-script.ts";
import { explainJob } from "../script/explain-job.ts";
import { flinkScript } from "../script/flink-script.ts";
import { formatModule } from "../script/format-module.ts";
import { published, type Diagnostic } from "./diagnostics.ts";
import { StatementSet } from "./jobs/statement-set.ts";
import { Table } from "./table.ts";

export interface CompileOptions {
  /** The script's path, for messages, for the names of row types, and to find the files that it names. */
  readonly name?: string | undefined;
  /** Scripts of shared declarations, whose statements come first. */
  readonly schemas?: readonly { readonly name: string; readonly text: string }[] | undefined;
  /** With `flink`, the code is a script for Apache Flink, as `sqlc compile --target flink` writes it. */
  readonly target?: "node" | "flink" | undefined;
}

export interface CompileResult {
  /** The module, as `sqlc compile` writes it. It is `undefined` if there was an error. */
  readonly code: string | undefined;
  /** Those of each query and insert, as `sqlc explain` prints them. */
  readonly plans: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Compiles a script or a table program to a module, without running it. Mistakes are returned, not thrown. */
export async function compile<Row>(
  source: string | Table<Row> | StatementSet,
  { name = "query.sql", schemas, target = "node" }: CompileOptions = {},
): Promise<CompileResult> {
  const diagnostics: Diagnostic[] = [];
  const script: Script = {
    file: { name, text: typeof source === "string" ? source : "" },
    schemas,
    committed: true,
    warn: (warning) => diagnostics.push(published(warning)),
  };
  try {
    if (target !== "node" && target !== "flink")
      throw wrongArgument(undefined, "the target 'node' or 'flink'", describe(target));
    const operations = operationsOf(source, script);
    const code =
      target === "flink" ? flinkScript(script, operations) : await formatModule(compileOperations(operations, script));
    const plans = operations.map((step) => (step.kind === "Job" ? explainJob(step) : explainJob(step.job, step)));
    return { code, plans, diagnostics };
  } catch (failure) {
    if (!(failure instanceof CompileError)) throw failure;
    return { code: undefined, plans: [], diagnostics: [...diagnostics, published(failure.diagnostic)] };
  }
}

function operationsOf(source: unknown, script: Script): Operation[] {
  if (typeof source === "string") return analyzeScript(script);
  if (source instanceof Table) return [source.program.queryJob(source.relation)];
  if (source instanceof StatementSet) return [source.job()];
  throw wrongArgument(undefined, "SQL text, a Table or a StatementSet", describe(source));
}
