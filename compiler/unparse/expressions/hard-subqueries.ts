import { correlatedNodes } from "../../plan/correlation.ts";
import type { RelKind, RelNode } from "../../plan/rel-node.ts";

const OBSTACLES: ReadonlySet<RelKind> = new Set(["Sort", "Over", "SetOperation", "Expand"]);

/** Whether the outer row is read below a node that Flink cannot decorrelate. Such a subquery is written as joins. */
export function isHardForFlink(rows: RelNode, correlation: number): boolean {
  return correlatedNodes(rows, correlation).some(({ kind }) => OBSTACLES.has(kind));
}
