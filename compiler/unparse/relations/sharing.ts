import { isCorrelated } from "../../plan/correlation.ts";
import { consumersOf } from "../../plan/dag.ts";
import { originOf } from "../../plan/origins.ts";
import type { RelNode } from "../../plan/rel-node.ts";

/** The nodes that would be written twice, and can stand by themselves. */
export function sharedNodes(root: RelNode): RelNode[] {
  const isWrittenOnce = (rel: RelNode): boolean => rel.label === undefined && originOf(rel)?.kind === "TestedRows";
  return [...consumersOf([root])]
    .filter(
      ([rel, readers]) => readers.length > 1 && rel.fields.length > 0 && !isCorrelated(rel) && !isWrittenOnce(rel),
    )
    .map(([rel]) => rel);
}
