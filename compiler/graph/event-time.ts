import { takesAnyOrder } from "../functions/aggregates/resolve.ts";
import { INSERT_ONLY, isUpdating } from "../plan/changelog-mode.ts";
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
function ignoresOrder({ rel }: ExecNode): boolean {
  switch (rel.kind) {
    case "Values":
    case "Union":
    case "WatermarkAssigner":
    case "LocalAggregate":
    case "Collect":
      return true;
    case "TableScan":
      return rel.abilities.bounded && !isUpdating(rel.abilities.changes);
    case "Calc":
      return ![rel.condition, ...rel.expressions].some((rex) =>
        contains(rex, (part) => isCall(part, "CURRENT_WATERMARK")),
      );
    case "StreamJoin":
      return rel.joinType === "inner" && !contains(rel.residual, (part) => isCall(part, "CURRENT_WATERMARK"));
    case "GroupAggregate":
      return rel.miniBatch !== undefined && rel.calls.every(takesAnyOrder);
    case "TopN":
      return rel.miniBatch !== undefined && rel.collation.length > 0;
    case "UpdatingOver":
      return isUpdating(rel.input.changes ?? INSERT_ONLY) && rel.collation.length > 0;
    case "Sink":
      // The last row for a key wins.
      return rel.table.primaryKey.length === 0;
    default:
      return false;
  }
}
