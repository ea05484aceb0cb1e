import { declarationOf } from "../../catalog/objects.ts";
import type { TableScan } from "../../plan/logical/common.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";

/** The nodes that stand for one use of a table: its scan, its computed columns and its watermark. */
export interface TableRead {
  readonly scan: TableScan;
  /** Every column over the scan's, if some are computed. */
  readonly columns?: readonly RexNode[];
  readonly watermark?: RexNode;
}

export function tableRead(rel: RelNode): TableRead | undefined {
  if (rel.kind === "TableScan") return { scan: rel };
  if (rel.kind === "WatermarkAssigner") {
    const read = tableRead(rel.input);
    return read && { ...read, watermark: rel.watermark };
  }
  if (rel.kind !== "Project" || rel.input.kind !== "TableScan") return undefined;
  const computes = declarationOf(rel.input.table)?.columns.some(({ expression }) => expression !== undefined);
  return computes ? { scan: rel.input, columns: rel.expressions } : undefined;
}
