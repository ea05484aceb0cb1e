import { expandVariables } from "../../runtime/connectors/variables.ts";
import type { Host } from "../../runtime/job/host.ts";
import { clusterPath } from "./cluster-path.ts";
import { createTable } from "./declarations/create-table.ts";
import { namesFolder, setting } from "./declarations/settings.ts";
import { valueOf } from "./declarations/table-options.ts";
import type { FlinkStatement } from "./statement.ts";

/**
 * A statement as it is sent to Flink: with the environment's value for each `${NAME}` in a table's options, and with
 * relative paths starting at `folder`. The text may hold secrets. It throws `JobError` if a variable is not set.
 */
export function submittedText(statement: FlinkStatement, host: Pick<Host, "env" | "folder">): string {
  if (statement.kind === "setting" && statement.value !== undefined && namesFolder(statement.key))
    return setting(statement.key, clusterPath(statement.value, host.folder), statement.span).text;
  if (statement.kind !== "ddl" || statement.table === undefined) return statement.text;
  const { heading, options } = statement.table;
  const isFile = valueOf(options, "connector") === "filesystem";
  const filled = options.map(({ key, value: written }) => {
    const value = expandVariables(written, host);
    return { key, value: isFile && key === "path" ? clusterPath(value, host.folder) : value };
  });
  return createTable(heading, filled);
}
