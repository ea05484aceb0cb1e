// The queries that we run, and that Flink's planner has no operator for.
import { at } from "../../runtime/types/at.ts";
import type { JobOperation } from "../analyze/operation.ts";
import { modernOptions } from "../connectors/legacy-options.ts";
import { notOnFlink } from "../diagnostics/catalogue/flink-target.ts";
import { mapIndependently } from "../diagnostics/error-list.ts";
import { optimize } from "../optimize/optimize.ts";
import { parentsFirst } from "../plan/dag.ts";
import type { RelNode } from "../plan/rel-node.ts";
import { valueOf } from "./declarations/table-options.ts";

/** It throws for those, and for whatever our own planner refuses. */
export function checkPlan({ roots, settings }: JobOperation): void {
  const nodes = [...parentsFirst(roots), ...parentsFirst(optimize(roots, settings))];
  mapIndependently(nodes, (rel) => {
    const feature = inAnyMode(rel) ?? (settings.mode === "batch" ? inBatch(rel) : inStreaming(rel));
    if (feature !== undefined) throw notOnFlink(rel.span, feature);
  });
}

function inAnyMode(rel: RelNode): string | undefined {
  switch (rel.kind) {
    case "TableScan":
      return rel.partitionsOf && "SHOW PARTITIONS";
    case "LookupJoin": {
      const connector = valueOf(modernOptions(rel.scan.table.options), "connector");
      return connector === "filesystem" ? "a lookup join with files" : undefined;
    }
    default:
      return undefined;
  }
}

function inBatch(rel: RelNode): string | undefined {
  return undefined;
}

function inStreaming(rel: RelNode): string | undefined {
  return undefined;
}
