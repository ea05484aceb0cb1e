import type { Field } from "../../../runtime/types/data-type.ts";
import { notAllowedHere } from "../../diagnostics/catalogue/query.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import type { SqlExpression, SqlOrderBy, SqlQuery, SqlWith } from "../../syntax/nodes/index.ts";
import { requireDistinct } from "../distinct-names.ts";
import type { Context } from "../expression/context.ts";
import { analyzeExpression } from "../expression/expression.ts";
import { Namespace } from "../expression/namespace.ts";
import { PlanBuilder } from "../expression/plan-builder.ts";
import { checkDepth } from "../expression/plan-depth.ts";
import { rowScope } from "../expression/scope.ts";
import { hasSubquery } from "../expression/walk.ts";
import { columnNames, named } from "../from/relation.ts";
import type { Session } from "../session.ts";
import { orderResult, type Ordering } from "./order-by.ts";
import { analyzeSelect } from "./select.ts";
import { analyzeSetOperation } from "./set-operation.ts";
import { analyzeValues } from "./values.ts";

/** The logical plan of a query. Its fields are the query's columns, whose names may repeat. */
export function analyzeQuery(query: SqlQuery, session: Session): RelNode {
  return analyze(query, rootContext(session), true);
}

/** An expression over a row of `fields`, outside any query: a computed column or a watermark. */
export function analyzeScalar(expression: SqlExpression, fields: readonly Field[], session: Session): RexNode {
  const clause = "this expression";
  if (hasSubquery(expression)) throw notAllowedHere(expression.span, "a subquery", clause);
  const plan = new PlanBuilder({ kind: "Values", fields, rows: [] });
  return analyzeExpression(expression, rowScope(plan, Namespace.of(fields), rootContext(session), clause));
}

function rootContext(session: Session): Context {
  return {
    session,
    views: [],
    dependencies: new Set(),
    commonTables: undefined,
    stateTtls: new Map(),
    broadcasts: [],
    outer: undefined,
    depth: 0,
    analyzeNested: (query, context) => analyze(query, context, false),
  };
}

/** Only the outermost query has an order. Within it, ORDER BY serves only to choose the rows of a LIMIT. */
function analyze(query: SqlQuery, context: Context, isOutermost: boolean): RelNode {
  return checkDepth(analyzeByKind(query, context, isOutermost), query.span);
}

function analyzeByKind(query: SqlQuery, context: Context, isOutermost: boolean): RelNode {
  switch (query.kind) {
    case "Select":
      return analyzeSelect(query, undefined, context);
    case "Values":
      return analyzeValues(query, context);
    case "SetOperation":
      return analyzeSetOperation(query, context);
    case "With":
      return analyze(query.query, withCommonTables(query, context), isOutermost);
    case "OrderBy":
      return analyzeOrderBy(query, context, isOutermost);
  }
}

function analyzeOrderBy(clauses: SqlOrderBy, context: Context, isOutermost: boolean): RelNode {
  const { query, offset = 0, fetch } = clauses;
  if (query.kind === "With")
    return analyzeOrderBy({ ...clauses, query: query.query }, withCommonTables(query, context), isOutermost);
  const ordering: Ordering = { ...clauses, matters: isOutermost || offset > 0 || fetch !== undefined };
  if (query.kind === "Select") return analyzeSelect(query, ordering, context);
  return orderResult(analyze(query, context, ordering.matters && clauses.orderBy.length === 0), ordering, context);
}

/** Each table is analysed once, whether it is used many times or never, and sees those before it. */
function withCommonTables(clause: SqlWith, context: Context): Context {
  requireDistinct(
    "common table",
    clause.tables.map(({ name }) => name),
  );
  const tables = new Map<string, RelNode>();
  const inner = { ...context, commonTables: { tables, parent: context.commonTables } };
  for (const { name, columns, query } of clause.tables) {
    const rel = context.analyzeNested(query, inner);
    tables.set(name.text, named(rel, name.text, columnNames(rel.fields, name, columns)));
  }
  return inner;
}
