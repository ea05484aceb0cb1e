import type { RowTime } from "../../plan/logical/time.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { clockOf } from "../../plan/time/time-attributes.ts";
import type { Context } from "../context.ts";
import { nested, type Select } from "../text/select.ts";
import { having, sql } from "../text/sql.ts";
import { nestedUnless } from "./merging.ts";

/** The rows, and the position of the column that holds their time. If none holds processing time, one is added. */
export function withTime(rel: RelNode, time: RowTime, context: Context): { select: Select; field: number } {
  const rows = context.input(rel, context);
  const field = time === "processing" ? rel.fields.findIndex((_, index) => clockOf(rel, index) === time) : time;
  if (field >= 0) return { select: rows, field };
  const select = nestedUnless(!rows.distinct, rows);
  const columns = [...select.columns, having("volatile", sql`PROCTIME()`)];
  return { select: nested({ ...select, columns, names: [...select.names, "proctime"] }), field: rel.fields.length };
}
