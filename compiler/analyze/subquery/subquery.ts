// A subquery in an expression becomes a `Correlate` below the expression, which then reads the fields that it adds.
import { at } from "../../../runtime/types/at.ts";
import { subqueryWidth } from "../../diagnostics/catalogue/query.ts";
import type { Span } from "../../diagnostics/span.ts";
import { resolveAggregate } from "../../functions/aggregates/resolve.ts";
import { aggregate, distinct } from "../../plan/aggregates.ts";
import { project } from "../../plan/builders.ts";
import { readsCorrelation } from "../../plan/correlation.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { inputRef, predicate, TRUE } from "../../plan/rex.ts";
import type { SqlExists, SqlQuery, SqlSubquery } from "../../syntax/nodes/index.ts";
import { within } from "../expression/context.ts";
import type { Scope } from "../expression/scope.ts";

export function analyzeSubquery(query: SqlQuery, scope: Scope): RelNode {
  return scope.context.analyzeNested(query, within(scope));
}

export function scalarValue({ query, span }: SqlSubquery, scope: Scope): RexNode {
  const rows = analyzeSubquery(query, scope);
  if (rows.fields.length !== 1) throw subqueryWidth(span, 1, rows.fields.length);
  if (hasAtMostOneRow(rows)) return at(scope.plan.correlate(rows, "left", scope.context.depth, span), 0);
  return at(totalsOf(rows, [["SINGLE_VALUE", inputRef(rows.fields, 0)]], scope, span), 0);
}

export function existsValue({ query, span }: SqlExists, scope: Scope): RexNode {
  return hasRows(analyzeSubquery(query, scope), scope, span);
}

/** Keeps the rows for which the subquery has rows, or those for which it has none. */
export function filterByExists({ query, span }: SqlExists, joinType: "semi" | "anti", scope: Scope): void {
  const rows = analyzeSubquery(query, scope);
  const { depth } = scope.context;
  scope.plan.correlate(readsCorrelation(rows, depth) ? rows : marker(rows), joinType, depth, span);
}

export function hasRows(rows: RelNode, scope: Scope, span: Span): RexNode {
  return predicate("IS NOT NULL", at(scope.plan.correlate(marker(rows), "left", scope.context.depth, span), 0));
}

/** Aggregates all the rows. A left join reads the results, since a stream's aggregate of no rows gives no row. */
export function totalsOf(
  rows: RelNode,
  totals: readonly (readonly [name: string, operand: RexNode])[],
  scope: Scope,
  span: Span,
): RexNode[] {
  const input = project(
    rows,
    totals.map(([, operand]) => operand),
  );
  const calls = totals.map(([name], index) => ({
    ...resolveAggregate(name, [inputRef(input.fields, index)], { distinct: false, span }),
    distinct: false,
    span,
  }));
  return scope.plan.correlate(aggregate(input, [], calls, span), "left", scope.context.depth, span);
}

/** One row if there are any. */
function marker(rows: RelNode): RelNode {
  return distinct(project(rows, [TRUE], ["found"]));
}

export function hasAtMostOneRow(rel: RelNode): boolean {
  switch (rel.kind) {
    case "Project":
    case "Filter":
      return hasAtMostOneRow(rel.input);
    case "Aggregate":
      return rel.groupKeys.length === 0;
    case "Sort":
      return rel.fetch !== undefined && rel.fetch <= 1;
    case "Values":
      return rel.rows.length <= 1;
    default:
      return false;
  }
}
