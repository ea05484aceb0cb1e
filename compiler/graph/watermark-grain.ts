import type { Window } from "../../runtime/time/window.ts";
import { takesAnyOrder } from "../functions/aggregates/resolve.ts";
import { isUpdating } from "../plan/changelog-mode.ts";
import { ignoresOrder, readsWatermark } from "./event-time.ts";
import type { ExecGraph, ExecNode } from "./exec-node.ts";

/** In milliseconds. Each divides a second, and so any time zone's offset. */
const GRAINS = [100, 50, 20, 10];

/**
 * The steps in which a job's watermarks may rise without changing any result, if all that they do is close windows. To
 * pass each millisecond's watermark through a job, and to change files for it, is an eighth of a busy job's work.
 */
export function watermarkGrain({ nodes }: ExecGraph): number | undefined {
  const needs = nodes.map(windowsClosedBy);
  if (!needs.every((windows) => windows !== undefined)) return undefined;
  const windows = needs.flat();
  if (windows.length === 0 || windows.some(({ kind }) => kind === "SESSION")) return undefined;
  const lengths = windows.flatMap((window) => Object.values(window).filter((value) => typeof value === "number"));
  return GRAINS.find((grain) => lengths.every((length) => length % grain === 0));
}

/** `undefined` if the node has any other use for a watermark, or for the order in which files are read. */
function windowsClosedBy(node: ExecNode): Window[] | undefined {
  const { rel } = node;
  switch (rel.kind) {
    case "TableScan":
      return isUpdating(rel.abilities.changes) ? undefined : [];
    case "GroupWindowAggregate":
      return rel.calls.every(takesAnyOrder) ? [rel.window] : undefined;
    case "PerWindowAggregate":
      return rel.calls.every(takesAnyOrder) ? [rel.bounds.window] : undefined;
    case "WindowJoin":
      return readsWatermark(rel.residual) ? undefined : [rel.leftBounds.window, rel.rightBounds.window];
    case "IntervalJoin":
      // No row is late for a join with closed windows. The watermark only lets it forget.
      return rel.punctual === undefined || readsWatermark(rel.residual) ? undefined : [];
    default:
      return ignoresOrder(node) ? [] : undefined;
  }
}
