// The queries that we run, and that Flink's planner has no operator for.
import type { Window } from "../../runtime/time/window.ts";
import { at } from "../../runtime/types/at.ts";
import type { JobOperation } from "../analyze/operation.ts";
import { modernOptions } from "../connectors/legacy-options.ts";
import { notOnFlink, topOneOnFlink } from "../diagnostics/catalogue/flink-target.ts";
import type { Warn } from "../diagnostics/diagnostic.ts";
import { mapIndependently } from "../diagnostics/error-list.ts";
import { optimize } from "../optimize/optimize.ts";
import type { AggregateCall, OverCall } from "../plan/aggregate-call.ts";
import { INSERT_ONLY, isUpdating } from "../plan/changelog-mode.ts";
import { parentsFirst } from "../plan/dag.ts";
import type { Over, OverTerms } from "../plan/logical/relational.ts";
import type { RelNode } from "../plan/rel-node.ts";
import { windowAmong } from "../plan/time/window-columns.ts";
import { isTimestamp } from "../types/families.ts";
import { valueOf } from "./declarations/table-options.ts";

/** Names what is missing. */
type Check = (rel: RelNode) => string | undefined;

/** It throws for those, and for whatever our own planner refuses. Only the physical plan tells a Top-N from an OVER. */
export function checkPlan({ roots, settings }: JobOperation, warn: Warn): void {
  const physical = optimize(roots, settings);
  for (const rel of parentsFirst(physical)) if (isMisplannedTopOne(rel)) warn(topOneOnFlink(rel.span));
  const isBatch = settings.mode === "batch";
  const appending = isBatch ? [] : roots.filter((root) => root.kind === "Sink" && !isUpdating(root.abilities.accepts));
  const checks: readonly (readonly [readonly RelNode[], Check])[] = [
    [roots, inAnyMode],
    [roots, isBatch ? inBatch : inStreaming],
    [appending, belowAppendingSink],
    [physical, amongOperators],
  ];
  mapIndependently(checks, ([plans, check]) =>
    mapIndependently(parentsFirst(plans), (rel) => {
      const feature = check(rel);
      if (feature !== undefined) throw notOnFlink(rel.span, feature);
    }),
  );
}

/** Flink mistakes these for keeping each key's first row. An order by time alone is no `TopN`. */
function isMisplannedTopOne(rel: RelNode): boolean {
  if (rel.kind !== "TopN" || rel.last !== 1 || rel.outputsRank || rel.miniBatch || rel.rankFunction !== "ROW_NUMBER")
    return false;
  const [key, second] = rel.collation;
  return (
    key !== undefined && (second !== undefined || !key.descending) && !isUpdating(rel.input.changes ?? INSERT_ONLY)
  );
}

function inAnyMode(rel: RelNode): string | undefined {
  switch (rel.kind) {
    case "TableScan":
      return rel.partitionsOf && "SHOW PARTITIONS";
    case "WindowAggregate":
      return "offset" in rel.window && rel.window.offset !== 0 ? `an offset in GROUP BY ${rel.window.kind}` : undefined;
    case "Match": {
      const follows = rel.variables.some(({ min }, index) => min === 0 && rel.variables[index - 1]?.greedy);
      return follows ? "an optional pattern variable after a greedy one" : undefined;
    }
    case "Sort":
      return rel.offset > 0 && rel.fetch === undefined && rel.collation.length === 0
        ? "OFFSET without LIMIT or ORDER BY"
        : undefined;
    default:
      return undefined;
  }
}

function inBatch(rel: RelNode): string | undefined {
  if (rel.kind === "Over") return batchOver(rel);
  if (rel.kind !== "WindowTable" && rel.kind !== "WindowAggregate") return undefined;
  if (rel.window.kind === "SESSION") return "a SESSION window in batch";
  const isInstant = rel.time !== "processing" && at(rel.input.fields, rel.time).type.kind === "TIMESTAMP_LTZ";
  return rel.kind === "WindowAggregate" && isInstant
    ? `GROUP BY ${rel.window.kind} of a TIMESTAMP_LTZ in batch`
    : undefined;
}

function batchOver({ input, collation: [key], calls }: Over): string | undefined {
  if (key === undefined) {
    const ranking = calls.find(({ name }) => /^(?:ROW_NUMBER|RANK|DENSE_RANK)$/.test(name));
    return ranking && `${ranking.name} without ORDER BY`;
  }
  const hasDistance = ({ frame: { unit, start, end } }: OverCall): boolean =>
    unit === "RANGE" && [start, end].some((bound) => bound !== "unbounded" && bound !== 0);
  const isByTimestamp = isTimestamp(at(input.fields, key.index).type);
  return isByTimestamp && calls.some(hasDistance) ? "a RANGE frame of timestamps in batch" : undefined;
}

function inStreaming(rel: RelNode): string | undefined {
  if (rel.kind === "Sort" && rel.offset > 0 && rel.fetch === undefined) return "OFFSET without LIMIT in streaming";
  if (rel.kind === "WindowAggregate") return unmergeable(rel.calls, rel.window);
  const window = rel.kind === "Aggregate" ? windowAmong(rel.input, rel.groupKeys)?.window : undefined;
  if (rel.kind !== "Aggregate" || window === undefined) return undefined;
  if (window.kind === "HOP" && window.size % window.slide !== 0)
    return "an aggregate of a HOP whose size is not a multiple of its slide";
  return unmergeable(rel.calls, window);
}

/** Flink makes all but tumbling windows by merging slices, which it cannot do for these. */
function unmergeable(calls: readonly AggregateCall[], { kind }: Window): string | undefined {
  const call = calls.find(({ name }) => /^(?:FIRST|LAST|ANY)_VALUE$/.test(name));
  return call && kind !== "TUMBLE" ? `${call.name} in a ${kind} window` : undefined;
}

function belowAppendingSink(rel: RelNode): string | undefined {
  return rel.kind === "SetOperation" ? `a streaming ${rel.operator} into a table that takes no updates` : undefined;
}

function amongOperators(rel: RelNode): string | undefined {
  switch (rel.kind) {
    case "LookupJoin":
      return valueOf(modernOptions(rel.scan.table.options), "connector") === "filesystem"
        ? "a lookup join with files"
        : undefined;
    case "TopN":
    case "WindowRank":
      if (rel.rankFunction !== "ROW_NUMBER") return `a streaming Top-N by ${rel.rankFunction}`;
      return rel.kind === "WindowRank" && rel.bounds.clock === "processing"
        ? "a window Top-N in processing time"
        : undefined;
    case "TimeOver":
      return streamingOver(rel, true);
    case "UpdatingOver":
      return streamingOver(rel, false);
    default:
      return undefined;
  }
}

function streamingOver({ collation, calls }: OverTerms, isByTime: boolean): string | undefined {
  const batchOnly = calls.find(({ name }) => /^(?:LEAD|NTILE|CUME_DIST|PERCENT_RANK)$/.test(name));
  if (batchOnly) return `${batchOnly.name} in streaming`;
  if (collation.length !== 1 || at(collation, 0).descending)
    return "a streaming OVER that is not in one ascending order";
  const runs = ({ frame }: OverCall): boolean => frame.end === 0 && (isByTime || frame.start === "unbounded");
  return calls.every(runs) ? undefined : "this frame of a streaming OVER";
}
