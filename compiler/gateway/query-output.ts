import { INSERT } from "../../runtime/job/changes.ts";
import type { Host } from "../../runtime/job/host.ts";
import { JobError } from "../../runtime/job/job-error.ts";
import { isEndless, isExplain, type Query } from "../unparse/statement.ts";
import type { Json } from "./exact-json.ts";
import { rowReader } from "./result-rows.ts";
import type { Secrets } from "./secrets.ts";
import type { ResultRow } from "./session.ts";

export interface QueryOutput {
  /** Settles when there is room for the next page. */
  write(page: readonly ResultRow[]): Promise<void>;
  end(): Promise<void>;
}

/**
 * Whether a result updates decides how it is printed, before its first row. That depends on Flink's plan, which need not
 * be ours, so `execute` is used to ask for it.
 */
export async function openOutput(
  query: Query,
  host: Pick<Host, "results">,
  secrets: Secrets,
  execute: (statement: string) => Promise<readonly ResultRow["fields"][]>,
): Promise<QueryOutput> {
  const [{ columns }, { mode, timeZone }, prose] = [query, query.job.settings, isExplain(query)];
  const updating =
    !prose && mode === "streaming" && !onlyInserts((await execute(`EXPLAIN CHANGELOG_MODE ${query.text}`))[0]?.[0]);
  const writer = await host.results({ columns, timeZone, prose, updating, bounded: !isEndless(query) });
  const read = rowReader(columns);
  // A connector may describe itself in a plan by its options.
  const hidden = (field: Json): Json => (typeof field === "string" ? secrets.hide(field) : field);
  return {
    async write(page) {
      for (const { kind, fields } of page) {
        if (kind !== INSERT && !updating) throw unannouncedUpdate();
        if (!writer.write(read(prose ? fields.map(hidden) : fields), kind)) await writer.drain();
      }
      await writer.drain();
    },
    end: () => writer.end(),
  };
}

/** Flink plans some Top-1 queries as insert-only, and then never retracts the rows that they replace. */
function unannouncedUpdate(): JobError {
  return new JobError("Flink updated a result that its plan only adds to, so the rows so far may be out of date", {
    hint: "if the query has a Top-1, turn 'table.exec.mini-batch.enabled' on",
  });
}

/** The root of a plan comes first. */
function onlyInserts(plans: Json | undefined): boolean {
  const physical = typeof plans === "string" ? plans.split("== Optimized Physical Plan ==\n")[1] : undefined;
  return /changelogMode=\[([A-Z,]+)\]\)$/m.exec(physical ?? "")?.[1] === "I";
}
