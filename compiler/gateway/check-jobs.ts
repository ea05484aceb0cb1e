import { typeName } from "../../runtime/types/type-name.ts";
import { detachedQuery, savepointOfSeveralJobs, undeliverableColumn } from "../diagnostics/catalogue/gateway.ts";
import type { JobStatement } from "../unparse/statement.ts";
import { isDeliverable } from "./result-rows.ts";
import type { Configuration } from "./session.ts";

export const SAVEPOINT_KEY = "execution.state-recovery.path";

/** Refuses what could be seen to fail, or to mislead, only after earlier jobs had run. */
export function checkJobs(jobs: readonly JobStatement[], detach: boolean, overrides: Configuration): void {
  const [, second] = jobs;
  if (second && SAVEPOINT_KEY in overrides) throw savepointOfSeveralJobs(second.span);
  for (const { span, columns } of jobs.filter((job) => job.kind === "query")) {
    if (detach) throw detachedQuery(span);
    const column = columns.find(({ type }) => !isDeliverable(type));
    if (column) throw undeliverableColumn(span, column.name, typeName(column.type));
  }
}
