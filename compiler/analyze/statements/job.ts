import type { Settings } from "../../catalog/settings.ts";
import { BOOLEAN } from "../../connectors/option-kinds.ts";
import { incompleteMiniBatch } from "../../diagnostics/catalogue/statements.ts";
import type { Span } from "../../diagnostics/span.ts";
import type { JobOperation } from "../operation.ts";
import type { Session } from "../session.ts";
import { MINI_BATCH_ENABLED } from "./setting-keys.ts";

export function job(roots: JobOperation["roots"], span: Span, session: Session): JobOperation {
  const tables = new Set(roots.flatMap((root) => (root.kind === "Sink" ? [root.table.path.join(".")] : [])));
  const name = session.settings.jobName ?? (tables.size > 0 ? `insert-into_${[...tables].join(",")}` : "query");
  return { kind: "Job", name, roots, settings: jobSettings(session), configuration: session.configuration, span };
}

/** The settings for a job to run with. Only now can keys that must be set together be found wanting. */
function jobSettings({ configuration, settings }: Session): Settings {
  const enabled = configuration.get(MINI_BATCH_ENABLED);
  const wantsMiniBatch = enabled !== undefined && BOOLEAN.parse(enabled.value) && settings.mode === "streaming";
  if (wantsMiniBatch && settings.miniBatch === undefined) throw incompleteMiniBatch(enabled.span);
  return settings;
}
