// Work that can start before an Exchange, so that fewer rows cross it.
import { sql } from "../../../runtime/types/data-type.ts";
import { takesAnyOrder } from "../../functions/aggregates/resolve.ts";
import { isUpdating } from "../../plan/changelog-mode.ts";
import { estimatedRows } from "../../plan/metadata/rows.ts";
import type { LocalAggregate, LocalTopN } from "../../plan/physical/relational.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { fullChanges } from "../changelog/modes.ts";
import { rule } from "../rule.ts";
import { isWorthThinning, wantsTwoPhases } from "./thinning.ts";

/**
 * Each thread can fold its own rows of a key, and the aggregate can merge the results, if no call minds the order of
 * the rows. A stream needs a mini-batch, which is its permission to hold rows back. Retractions are never folded: one
 * that came without its row would be lost on MIN or DISTINCT.
 */
export const aggregateLocally = rule(["GroupAggregate", "HashAggregate"], (rel, settings) => {
  const { input: exchange, groupKeys, calls } = rel;
  if (exchange.kind !== "Exchange" || rel.merges || calls.length === 0 || !calls.every(takesAnyOrder)) return undefined;
  const { input } = exchange;
  const miniBatch = rel.kind === "GroupAggregate" ? rel.miniBatch : undefined;
  if (rel.kind === "GroupAggregate" && (miniBatch === undefined || isUpdating(fullChanges(input)))) return undefined;
  if (!wantsTwoPhases(rel, input, settings)) return undefined;
  const fields = [...input.fields, { name: "folded", type: sql.BYTES }];
  const results = rel.fields.slice(groupKeys.length);
  const local: LocalAggregate = { kind: "LocalAggregate", input, fields, keys: groupKeys, calls, results, miniBatch };
  return { ...rel, merges: true, input: { ...exchange, fields, input: { ...local, label: input.label } } };
});

/** Each thread holds this many rows at most for each of its hot keys. */
const MOST_PLACES_KEPT_LOCALLY = 100;

/**
 * A row that its own thread has beaten often enough would be turned away by the Top-N too, which gets those rows first.
 * That fails if they can leave again, by a retraction or by expiring.
 */
export const rankLocally = rule("TopN", (rel, settings) => {
  const { input: exchange, rankFunction, partitionKeys, collation, last } = rel;
  if (exchange.kind !== "Exchange" || exchange.input.kind === "LocalTopN") return undefined;
  if (rankFunction !== "ROW_NUMBER" || collation.length === 0 || last > MOST_PLACES_KEPT_LOCALLY) return undefined;
  const { input } = exchange;
  if (isUpdating(fullChanges(input)) || settings.stateTtlMillis !== undefined) return undefined;
  if (!isWorthThinning(input, settings)) return undefined;
  const { fields, label } = input;
  const terms = { rankFunction, partitionKeys, collation, first: 1, last, outputsRank: false };
  const local: LocalTopN = { kind: "LocalTopN", input, fields, label, ...terms };
  return { ...rel, input: { ...exchange, input: local } };
});

/** The first rows of all are among the first rows of each thread. Those that OFFSET skips are too. */
export const sortLimitLocally = rule("SortLimit", (rel, settings) => {
  const { input: exchange, collation, offset, fetch } = rel;
  if (exchange.kind !== "Exchange" || exchange.input.kind === "LocalSortLimit") return undefined;
  const { input } = exchange;
  if (!isWorthThinning(input, settings) || offset + fetch >= estimatedRows(input) / 2) return undefined;
  const { fields, label } = input;
  const local: RelNode = { kind: "LocalSortLimit", input, fields, label, collation, fetch: offset + fetch };
  return { ...rel, input: { ...exchange, input: local } };
});
