import { at } from "../../runtime/types/at.ts";
import { notNull, sql } from "../../runtime/types/data-type.ts";
import type { JobOperation, Operation } from "../analyze/operation.ts";
import { leftOutForFlink } from "../diagnostics/catalogue/flink-target.ts";
import { CompileError, type Warn } from "../diagnostics/diagnostic.ts";
import { mapIndependently } from "../diagnostics/error-list.ts";
import type { Span } from "../diagnostics/span.ts";
import { Declarations } from "./declarations/declarations.ts";
import { ScriptSettings } from "./declarations/settings.ts";
import { insertText } from "./insert.ts";
import { checkPlan } from "./missing-operators.ts";
import type { FlinkStatement, JobStatement } from "./statement.ts";
import { printQuery } from "./text/print.ts";

const EXPLANATION = [{ name: "result", type: notNull(sql.STRING) }];

/** The statements that do on Flink, in a new session, what the operations do here. It throws `CompileError`. */
export function unparseOperations(operations: readonly Operation[], warn: Warn): FlinkStatement[] {
  const [declarations, settings] = [new Declarations(), new ScriptSettings()];
  const wanted = operations.filter((operation) => {
    const counts = operation.kind === "Job" && operation.roots.some((root) => root.kind === "Sink" && root.statistics);
    if (counts) warn(leftOutForFlink(operation.span, "ANALYZE TABLE"));
    return !counts;
  });
  const steps = mapIndependently(wanted, (operation) => {
    const job = operation.kind === "Job" ? operation : operation.job;
    return blaming(job.span, () => {
      checkPlan(job, warn);
      const declared = declarations.declareFor(job);
      return { changes: settings.changesFor(job), declared, statement: statementOf(operation, job, declarations) };
    });
  });
  return steps.flatMap(({ changes, declared, statement }) => [
    ...changes,
    ...declared.map((make) => make()),
    statement,
  ]);
}

function statementOf(operation: Operation, job: JobOperation, declarations: Declarations): JobStatement {
  const { roots, span } = job;
  const texts = mapIndependently(roots, (root) => {
    if (root.kind === "Sink") return insertText(root, job.settings.mode, declarations);
    const context = declarations.contextFor(root.input, job.settings.mode);
    const names = root.fields.map(({ name }) => name);
    return printQuery({ ...context.query(root.input, context), names }, declarations.names);
  });
  const set = texts.length > 1 ? `STATEMENT SET BEGIN\n\n${texts.join(";\n\n")};\n\nEND` : undefined;
  if (operation.kind === "Explain") {
    const heading = `EXPLAIN ${operation.details.join(", ")}`.trim();
    return {
      kind: "query",
      text: `${heading}\n${set ?? at(texts, 0)}`,
      span,
      job,
      columns: EXPLANATION,
      explain: true,
    };
  }
  const [text, first] = [set ? `EXECUTE ${set}` : at(texts, 0), at(roots, 0)];
  return first.kind === "Sink"
    ? { kind: "insert", text, span, job }
    : { kind: "query", text, span, job, columns: first.fields };
}

/** A name or a constant has no place of its own, so a refusal of one points to its statement. */
function blaming<Result>(span: Span, work: () => Result): Result {
  try {
    return work();
  } catch (failure) {
    if (!(failure instanceof CompileError)) throw failure;
    const placed = failure.diagnostics.map((each) => ({ ...each, span: each.span ?? span }));
    throw new CompileError(at(placed, 0), placed.slice(1));
  }
}
