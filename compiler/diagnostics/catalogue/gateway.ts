import { quoted } from "../../../runtime/job/printable.ts";
import { error, type Wording } from "../diagnostic.ts";

export const refusedByFlink = error("refused-by-flink", ({ message, hint }: Wording) => ({
  message: `Flink refused the statement: ${message}`,
  hint,
}));

export const failedOnFlink = error("failed-on-flink", (id: string, { message, hint }: Wording) => ({
  message: `job ${id} did not finish on Flink: ${message}`,
  hint,
}));

export const undeliverableColumn = error("undeliverable-column", (name: string, type: string) => ({
  message: `Flink's gateway cannot return column ${quoted(name)}, of type ${type}: the keys of its maps must be text`,
  hint: "cast the column to STRING, or insert the rows into a table",
}));

export const detachedQuery = error("detached-query", () => ({
  message: "a query cannot be detached, since nobody would read its rows",
  hint: "insert them into a table",
}));

export const savepointOfSeveralJobs = error("savepoint-of-several-jobs", () => ({
  message: "a savepoint of Flink's holds one job, and this is a second",
  hint: "run each job from a script of its own",
}));
