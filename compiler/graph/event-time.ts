import { takesAnyOrder } from "../functions/aggregates/resolve.ts";
import { INSERT_ONLY, isUpdating } from "../plan/changelog-mode.ts";
import type { RexNode } from "../plan/rex-node.ts";
import { contains, isCall } from "../plan/rex.ts";
import type { ExecGraph, ExecNode } from "./exec-node.ts";
import { inputTtls } from "./expiry.ts";

/**
 * Whether a job ends by itself, and no result depends on a watermark or on the order in which files are read. Such a
 * job need not merge its files by event time, which is a tenth of its work.
 */
export function ignoresEventTime({ nodes }: ExecGraph, defaultTtl: number | undefined): boolean {
  return nodes.every((node) => ignoresOrder(node) && inputTtls(node, defaultTtl).every((ttl) => ttl === undefined));
}

/** A join holds no row that comes after its other input has ended, so it is best for the largest table to come last. */
export function readsSmallestFirst(graph: ExecGraph, defaultTtl: number | undefined): boolean {
  return graph.nodes.some(({ rel }) => rel.kind === "StreamJoin") && ignoresEventTime(graph, defaultTtl);
}

/** The order shows in the changes of an operator that updates, unless the user has let mini-batches fold them. */
export function ignoresOrder({ rel }: ExecNode): boolean {
  switch (rel.kind) {
    case "Values":
    case "Union":
    case "WatermarkAssigner":
    case "WindowAssigner":
    case "LocalAggregate":
    case "LocalTopN":
    case "LocalWindowAggregate":
    case "PeakFilter":
    case "Collect":
      return true;
    case "TableScan":
      return rel.abilities.bounded && !isUpdating(rel.abilities.changes);
    case "Calc":
      return ![rel.condition, ...rel.expressions].some(readsWatermark);
    case "StreamJoin":
      return rel.joinType === "inner" && !readsWatermark(rel.residual);
    case "LookupJoin":
      return ![rel.residual, ...rel.expressions].some(readsWatermark);
    case "GroupWindowAggregate":
      return rel.time === "processing" && rel.calls.every(takesAnyOrder);
    case "GroupAggregate":
      return rel.miniBatch !== undefined && rel.calls.every(takesAnyOrder);
    case "TopN":
      return rel.miniBatch !== undefined && rel.collation.length > 0;
    case "TimeDeduplicate":
      return rel.keep === "last" && rel.foldable;
    case "UpdatingOver":
      return isUpdating(rel.input.changes ?? INSERT_ONLY) && rel.collation.length > 0;
    case "Sink":
      // The last row for a key wins.
      return rel.table.primaryKey.length === 0;
    default:
      return false;
  }
}

export function readsWatermark(rex: RexNode): boolean {
  return contains(rex, (part) => isCall(part, "CURRENT_WATERMARK"));
}
