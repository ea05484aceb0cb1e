import { at } from "../../../runtime/types/at.ts";
import type { Unnest } from "../../plan/logical/common.ts";
import type { Join } from "../../plan/logical/relational.ts";
import type { TemporalJoin } from "../../plan/logical/time.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import type { Context } from "../context.ts";
import { conditions, expression } from "../expressions/expression.ts";
import {
  columnNames,
  columnsOf,
  isRowByRow,
  nested,
  onlyTable,
  selectAll,
  type Join as JoinClause,
  type Select,
  type Table,
} from "../text/select.ts";
import { sql } from "../text/sql.ts";
import { isColumn, nestedUnless } from "./merging.ts";
import { withTime } from "./row-time.ts";

export function join(rel: Join, type: JoinClause["type"], context: Context): Select {
  const { condition, stateTtl = [] } = rel;
  const left = joinable(context.input(rel.left, context), type);
  const rows = context.input(rel.right, context);
  const right = nestedUnless(onlyTable(rows) !== undefined, rows);
  const select = joined(left, type, right, condition, context);
  const ttls = [left.from, right.from].flatMap((table, side) => {
    const millis = stateTtl[side];
    return table && millis !== undefined ? [[table, millis] as const] : [];
  });
  return { ...select, stateTtls: [...select.stateTtls, ...ttls] };
}

export function temporalJoin(rel: TemporalJoin, context: Context): Select {
  const timed = withTime(rel.left, rel.time, context);
  const left = joinable(timed.select, rel.joinType);
  const versions = context.declared(rel.right);
  const table = { ...versions, source: { ...versions.source, asOf: at(left.columns, timed.field) } };
  const own = { ...left, columns: left.columns.slice(0, rel.left.fields.length) };
  return joined(own, rel.joinType, selectAll(table), rel.condition, context);
}

export function unnest(rel: Unnest, context: Context): Select {
  const { input, collection, ordinality, condition, joinType } = rel;
  const rows = context.input(input, context);
  const standsAlone = input.kind === "Values" && input.fields.length === 0 && joinType === "inner";
  const left = standsAlone ? rows : joinable(rows, joinType);
  const call = sql`UNNEST(${expression(collection, left.columns, context)})${ordinality ? " WITH ORDINALITY" : ""}`;
  const names = columnNames(rel.fields.slice(input.fields.length).map(({ name }) => name));
  const table: Table = { source: { kind: "Unnest", call }, alias: "u", columns: names };
  if (joinType === "left") return joined(left, joinType, selectAll(table), condition, context);
  const columns = [...left.columns, ...columnsOf(table)];
  const product = standsAlone ? selectAll(table) : withJoin(left, { type: "inner", table, on: [] });
  return { ...product, columns, where: [...left.where, ...conditions(condition, columns, context)] };
}

/** A SELECT to whose FROM a table can be added. Its WHERE then comes after the join, so its rows must not be padded. */
export function joinable(rows: Select, type: JoinClause["type"]): Select {
  const keepsWhere = rows.where.length === 0 || type === "inner" || type === "left";
  return rows.from && isRowByRow(rows) && keepsWhere && rows.columns.every(isColumn) ? rows : nested(rows);
}

export function withJoin(left: Select, clause: JoinClause): Select {
  return { ...left, joins: [...left.joins, clause], columns: [...left.columns, ...columnsOf(clause.table)] };
}

function joined(left: Select, type: JoinClause["type"], right: Select, condition: RexNode, context: Context): Select {
  const table = onlyTable(right);
  if (table === undefined) throw new TypeError("the right side of a join is not one table");
  const columns = [...left.columns, ...right.columns];
  return { ...withJoin(left, { type, table, on: conditions(condition, columns, context) }), columns };
}
