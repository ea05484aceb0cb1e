// The nodes that are one clause each.
import { at } from "../../../runtime/types/at.ts";
import { castTo } from "../../functions/coerce.ts";
import type { Union, Values } from "../../plan/logical/common.ts";
import type { Filter, Project, SetOperation, Sort } from "../../plan/logical/relational.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { inputRefs, rexLiteral } from "../../plan/rex.ts";
import type { SortKey } from "../../plan/traits.ts";
import type { Context } from "../context.ts";
import { conditions, expression } from "../expressions/expression.ts";
import { narrowest } from "../expressions/implicit-casts.ts";
import { literal } from "../expressions/literal.ts";
import { columnNames, isLimited, isWindowed, NOTHING, selectAll, type Select, type Source } from "../text/select.ts";
import { holds, isConstant, list, sql, type Sql } from "../text/sql.ts";
import { canRepeat, canReplaceColumns, columnsRead, nestedUnless } from "./merging.ts";

export function values(rel: Values, context: Context): Select {
  const { fields, rows } = rel;
  const [first, second] = rows;
  if (first === undefined)
    return { ...NOTHING, columns: fields.map(({ type }) => literal(rexLiteral(null, type))), where: [sql`FALSE`] };
  if (second === undefined) return { ...NOTHING, columns: first.map((rex) => expression(rex, [], context)) };
  // Flink keeps rows of plain literals in order, so a column is cast as a whole.
  const plain = narrowest(rel);
  const tuple = (row: readonly RexNode[]): Sql => {
    const pieces = list(row.map((rex) => expression(rex, [], context)));
    // With one column, `(ROW(a, b))` would be taken for a row of two.
    return fields.length === 1 && at(fields, 0).type.kind === "ROW" ? sql`ROW(${pieces})` : sql`(${pieces})`;
  };
  const select = allOf({ kind: "Values", rows: plain.rows.map(tuple) }, rel);
  const widened = inputRefs(plain.fields).map((column, index) => castTo(column, at(fields, index).type));
  return { ...select, columns: widened.map((rex) => expression(rex, select.columns, context)) };
}

export function filter({ input, condition }: Filter, context: Context): Select {
  const rows = context.input(input, context);
  return filtered(rows, columnsRead([condition], rows), ({ columns }) => conditions(condition, columns, context));
}

/** A filter on a window function stays outside it, which is also the shape that Flink takes for a Top-N. */
export function filtered(rows: Select, read: readonly Sql[], terms: (select: Select) => Sql[]): Select {
  const select = nestedUnless(!rows.distinct && !isLimited(rows) && !isWindowed(rows) && read.every(canRepeat), rows);
  return select.groupBy
    ? { ...select, having: [...select.having, ...terms(select)] }
    : { ...select, where: [...select.where, ...terms(select)] };
}

export function project({ input, expressions }: Project, context: Context): Select {
  const rows = context.input(input, context);
  const onlyChooses = expressions.every(({ kind }) => kind === "InputRef");
  const keepsOrder = onlyChooses || rows.orderBy.every(({ key }) => canRepeat(key));
  const select = nestedUnless(!rows.distinct && keepsOrder && canReplaceColumns(expressions, rows), rows);
  return { ...select, columns: expressions.map((rex) => expression(rex, select.columns, context)) };
}

export function sort({ input, collation, offset, fetch }: Sort, context: Context): Select {
  const rows = context.input(input, context);
  const hasSubquery = collation.some(({ index }) => holds(at(rows.columns, index), "subquery"));
  const select = nestedUnless(!isLimited(rows) && !hasSubquery, rows);
  const keys = collation.map((key) => ({ key: at(select.columns, key.index), direction: direction(key) }));
  // A constant orders nothing, and a number would be taken for a position.
  const orderBy = keys.length === 0 ? select.orderBy : keys.filter(({ key }) => !isConstant(key));
  return { ...select, orderBy, offset, fetch };
}

/** In both engines NULL is the lowest value. */
export function direction({ descending, nullsFirst }: SortKey): string {
  const nulls = descending === nullsFirst ? ` NULLS ${nullsFirst ? "FIRST" : "LAST"}` : "";
  return (descending ? " DESC" : "") + nulls;
}

export function union(rel: Union, operator: "UNION" | "UNION ALL", context: Context): Select {
  const branches = rel.inputs.map((input) => context.input(input, context));
  return allOf({ kind: "SetOperation", operator, branches }, rel);
}

export function setOperation(rel: SetOperation, context: Context): Select {
  const branches = [rel.left, rel.right].map((input) => context.input(input, context));
  return allOf({ kind: "SetOperation", operator: rel.all ? `${rel.operator} ALL` : rel.operator, branches }, rel);
}

function allOf(source: Source, { fields }: RelNode): Select {
  return selectAll({ source, alias: "t", columns: columnNames(fields.map(({ name }) => name)) });
}
