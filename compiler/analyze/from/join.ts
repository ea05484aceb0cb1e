import { missingJoinCondition, repeatedName, wrongJoinType } from "../../diagnostics/catalogue/query.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { join } from "../../plan/builders.ts";
import { readsCorrelation } from "../../plan/correlation.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { TRUE } from "../../plan/rex.ts";
import type {
  SqlExpression,
  SqlFrom,
  SqlJoin,
  SqlTable,
  SqlTableFunction,
  SqlUnnest,
} from "../../syntax/nodes/index.ts";
import { within, type Context } from "../expression/context.ts";
import { analyzeCondition } from "../expression/expression.ts";
import { Namespace } from "../expression/namespace.ts";
import { hasSubquery } from "../expression/walk.ts";
import { applyCondition } from "../query/condition.ts";
import { broadcastSide, stateTtlFor } from "../query/hints.ts";
import { correlatedJoin, outerJoinWithSubqueries, type JoinType } from "./correlated-join.ts";
import { aliased, scopeOf, unaliased, type AnalyzeFrom, type Relation } from "./relation.ts";
import { analyzeTable } from "./table.ts";
import { joinAsOf } from "./temporal-join.ts";
import { analyzeUnnest, isUserTableFunction } from "./unnest.ts";
import { equalities, merged, sharedColumns } from "./using.ts";

/** A join's right side. What kind of node joins it depends on what it is. */
interface RightSide {
  /** The two sides' fields, as the condition sees them. */
  readonly product: RelNode;
  /** Its names, for those fields. */
  readonly namespace: Namespace;
  readonly joinOn: (condition: RexNode) => RelNode;
  /** Its own plan, if it has one apart from the join. */
  readonly rel?: RelNode;
}

export function analyzeJoin(clause: SqlJoin, left: Relation, context: Context, analyzeFrom: AnalyzeFrom): Relation {
  const { condition, span } = clause;
  const joinType = clause.joinType === "cross" ? "inner" : clause.joinType;
  const right = analyzeRight(clause, joinType, left, context, analyzeFrom);
  const namespace = sideBySide(left.namespace, right.namespace);
  if (condition?.kind !== "On") {
    if (condition === undefined && clause.joinType !== "cross") throw missingJoinCondition(span);
    const shared = sharedColumns(clause, left.namespace, right.namespace);
    return merged({ rel: right.joinOn(equalities(shared, right.product.fields)), namespace }, shared, joinType);
  }
  const scope = scopeOf({ rel: right.product, namespace }, context, "ON");
  const { expression } = condition;
  if (!hasSubquery(expression)) return { rel: right.joinOn(analyzeCondition(expression, scope)), namespace };
  if (right.rel === undefined)
    throw unsupported(expression.span, "a subquery in the condition of this kind of join", "move it to WHERE");
  if (joinType !== "inner")
    return { rel: outerJoinWithSubqueries(left.rel, right.rel, joinType, expression, scope), namespace };
  const filtering = scopeOf({ rel: right.joinOn(TRUE), namespace }, context, "ON");
  applyCondition(expression, filtering);
  return { rel: filtering.plan.trimmed(right.product.fields.length), namespace };
}

function analyzeRight(
  clause: SqlJoin,
  joinType: JoinType,
  left: Relation,
  context: Context,
  analyzeFrom: AnalyzeFrom,
): RightSide {
  const item = unaliased(clause.right);
  if (item.kind === "Unnest" || (item.kind === "TableFunction" && isUserTableFunction(item, context)))
    return unnestSide(item, clause, joinType, left, context);
  if (item.kind === "Table" && item.asOf) return versionedSide(item, item.asOf, clause, joinType, left, context);
  const isLateral = item.kind === "DerivedTable" && item.lateral;
  const { rel, namespace } = analyzeFrom(clause.right, isLateral ? within(scopeOf(left, context, "FROM")) : context);
  const isCorrelated = isLateral && readsCorrelation(rel, context.depth);
  const stateTtl = stateTtlFor([left.namespace, namespace], context.stateTtls);
  const broadcast = broadcastSide(left.namespace, namespace, context.broadcasts);
  if (isCorrelated) leftDriven(joinType, clause, "a LATERAL subquery that reads the left side");
  return {
    rel,
    product: { ...join(left.rel, rel, "inner", TRUE), broadcast },
    namespace: namespace.shifted(left.rel.fields.length),
    joinOn: (condition) =>
      isCorrelated
        ? correlatedJoin(left.rel, rel, joinType === "left" ? "left" : "inner", condition, context.depth, clause.span)
        : { ...join(left.rel, rel, joinType, condition, clause.span), stateTtl, broadcast },
  };
}

function unnestSide(
  item: SqlUnnest | SqlTableFunction,
  clause: SqlJoin,
  joinType: JoinType,
  left: Relation,
  context: Context,
): RightSide {
  const kind = leftDriven(joinType, clause, item.kind === "Unnest" ? "UNNEST" : "a table function");
  const { rel, namespace: own } = analyzeUnnest(item, left, kind, context);
  const namespace = renamed(own, clause.right);
  const names = new Map(namespace.columns.map(({ name, index }) => [index, name]));
  const product = {
    ...rel,
    fields: rel.fields.map(({ name, type }, index) => ({ name: names.get(index) ?? name, type })),
  };
  return { product, namespace, joinOn: (condition) => ({ ...product, condition }) };
}

function versionedSide(
  table: SqlTable,
  asOf: SqlExpression,
  clause: SqlJoin,
  joinType: JoinType,
  left: Relation,
  context: Context,
): RightSide {
  const kind = leftDriven(joinType, clause, "a table with FOR SYSTEM_TIME AS OF");
  const { rel, namespace } = analyzeTable(table, context);
  return {
    product: join(left.rel, rel, "inner", TRUE),
    namespace: renamed(namespace, clause.right).shifted(left.rel.fields.length),
    joinOn: (condition) => joinAsOf(left, rel, kind, condition, asOf, clause.span, context),
  };
}

function renamed(namespace: Namespace, item: SqlFrom): Namespace {
  return item.kind === "Alias" ? aliased(namespace, item) : namespace;
}

/** A side that depends on the left row has no rows of its own to keep. */
function leftDriven(joinType: JoinType, { span }: SqlJoin, what: string): "inner" | "left" {
  if (joinType === "right" || joinType === "full") throw wrongJoinType(span, what);
  return joinType;
}

function sideBySide(left: Namespace, right: Namespace): Namespace {
  for (const { path, span } of right.tables) {
    const name = path.at(-1) ?? "";
    if (left.tables.some((table) => table.path.at(-1) === name)) throw repeatedName(span, "table", name);
  }
  return new Namespace([...left.tables, ...right.tables], [...left.columns, ...right.columns]);
}
