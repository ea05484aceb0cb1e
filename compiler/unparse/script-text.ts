// The statements as a file for Flink's SQL client, which has nobody to wait for jobs or to resolve paths for it.
import { relativePathOnFlink } from "../diagnostics/catalogue/flink-target.ts";
import type { Warn } from "../diagnostics/diagnostic.ts";
import { isRelative } from "./cluster-path.ts";
import { namesFolder, setting } from "./declarations/settings.ts";
import { valueOf } from "./declarations/table-options.ts";
import { isEndless, type FlinkStatement } from "./statement.ts";

const WAIT = "table.dml-sync";

export function scriptText(statements: readonly FlinkStatement[], warn: Warn): string {
  for (const statement of statements) warnOfRelativePath(statement, warn);
  return inSequence(statements)
    .map(({ kind, text }, index, all) => `${kind === "setting" && all[index - 1]?.kind === kind ? "" : "\n"}${text};\n`)
    .join("");
}

/** Here an insert that ends does so before the next job starts. Flink goes straight on, unless it is told to wait. */
function inSequence(statements: readonly FlinkStatement[]): FlinkStatement[] {
  if (statements.some((each) => each.kind === "setting" && each.key === WAIT)) return [...statements];
  let waiting = false;
  return statements.flatMap((statement, index): FlinkStatement[] => {
    if (statement.kind !== "insert") return [statement];
    const waits = !isEndless(statement) && (waiting || index < statements.length - 1);
    if (waits === waiting) return [statement];
    waiting = waits;
    return [setting(WAIT, String(waits), statement.span), statement];
  });
}

function warnOfRelativePath(statement: FlinkStatement, warn: Warn): void {
  const options = statement.kind === "ddl" ? (statement.table?.options ?? []) : [];
  const path = valueOf(options, "connector") === "filesystem" ? options.find(({ key }) => key === "path") : undefined;
  const { value, span } = statement.kind === "setting" && namesFolder(statement.key) ? statement : (path ?? {});
  if (value !== undefined && isRelative(value) && !value.startsWith("${")) warn(relativePathOnFlink(span, value));
}
