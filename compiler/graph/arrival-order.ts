import { takesAnyOrder } from "../functions/aggregates/resolve.ts";
import { isSubset, upsertKeys } from "../plan/metadata/keys.ts";
import type { Sink } from "../plan/logical/common.ts";
import type { AggregateCall } from "../plan/aggregate-call.ts";
import type { RelNode } from "../plan/rel-node.ts";
import type { RexNode } from "../plan/rex-node.ts";
import { contains, isCall } from "../plan/rex.ts";
import type { ExecNode } from "./exec-node.ts";

/**
 * Whether a node's final result is defined by the order in which its rows arrive. Ties in an order that the query gives
 * do not count, since SQL lets them fall either way.
 */
export function dependsOnArrival({ rel }: ExecNode): boolean {
  switch (rel.kind) {
    case "Deduplicate":
    case "UpsertMaterialize":
      return true;
    case "Limit":
      return !isSorted(rel.input);
    case "Calc":
      return [rel.condition, ...rel.expressions].some(drawsFromSeed);
    case "Sink":
      return lastRowWins(rel);
    case "TimeOver":
    case "TimeSort":
    case "Match":
      return rel.time === "processing";
    // In processing time, these rely on the window before them having fired just before their own.
    case "PerWindowAggregate":
      return rel.bounds.clock === "processing" || rel.calls.some(followsArrival);
    case "WindowRank":
      return rel.bounds.clock === "processing" || rel.collation.length === 0;
    case "WindowJoin":
      return rel.leftBounds.clock === "processing";
    case "TopN":
    case "SortedRank":
      return rel.collation.length === 0;
    case "SortedOver":
    case "UpdatingOver":
      return rel.collation.length === 0 && rel.calls.some((call) => call.frame.unit === "ROWS" || followsArrival(call));
    default:
      return "calls" in rel && rel.calls.some(followsArrival);
  }
}

function followsArrival(call: AggregateCall): boolean {
  return !takesAnyOrder(call) && (call.order ?? []).length === 0;
}

function isSorted(rel: RelNode): boolean {
  return rel.kind === "Calc" ? isSorted(rel.input) : rel.kind === "FullSort";
}

/** A seeded generator gives its numbers to the rows in their order. */
function drawsFromSeed(rex: RexNode): boolean {
  const isSeeded = (part: RexNode): boolean =>
    (isCall(part, "RAND") && part.operands.length === 1) ||
    (isCall(part, "RAND_INTEGER") && part.operands.length === 2);
  return contains(rex, isSeeded);
}

/** Rows with one primary key replace each other, unless they are the changes of one key of the query. */
function lastRowWins({ table, input }: Sink): boolean {
  const written = table.columns.filter(({ metadata }) => !metadata?.virtual).map(({ name }) => name);
  const primaryKey = table.primaryKey.map((name) => written.indexOf(name));
  return primaryKey.length > 0 && !upsertKeys(input).some((key) => isSubset(key, primaryKey));
}
