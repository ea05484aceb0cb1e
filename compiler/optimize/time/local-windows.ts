import { sql } from "../../../runtime/types/data-type.ts";
import { takesAnyOrder } from "../../functions/aggregates/resolve.ts";
import { isUpdating } from "../../plan/changelog-mode.ts";
import type { LocalWindowAggregate } from "../../plan/physical/time.ts";
import { slicingOf } from "../../plan/time/slicing.ts";
import { fullChanges } from "../changelog/modes.ts";
import { wantsTwoPhases } from "../physical/thinning.ts";
import { rule } from "../rule.ts";

/**
 * Each thread can fold its own rows of a slice and key, if no call minds the order of the rows. It needs no mini-batch,
 * since nothing is emitted before the window closes anyway. A session has no slices.
 */
export const aggregateWindowsLocally = rule(["GroupWindowAggregate", "PerWindowAggregate"], (rel, settings) => {
  const { input: exchange, groupKeys, calls } = rel;
  const slicing = slicingOf(rel);
  if (exchange.kind !== "Exchange" || rel.merges || slicing === undefined) return undefined;
  const { input } = exchange;
  if (!calls.every(takesAnyOrder) || (settings.mode === "streaming" && isUpdating(fullChanges(input))))
    return undefined;
  if (!wantsTwoPhases(rel, input, settings)) return undefined;
  const fields = [...input.fields, { name: "folded", type: sql.BYTES }];
  const local: LocalWindowAggregate = {
    kind: "LocalWindowAggregate",
    input,
    fields,
    label: input.label,
    ...slicing,
    spreadKeys: exchange.distribution.kind === "hash" ? exchange.distribution.keys : [],
    calls,
    results: rel.fields.slice(groupKeys.length),
  };
  return { ...rel, merges: true, input: { ...exchange, fields, input: local } };
});
