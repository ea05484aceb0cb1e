// A `Correlate` is written as what it came from: EXISTS, IN, a subquery that gives a value, or a LATERAL join.
import { at } from "../../../runtime/types/at.ts";
import { hasAtMostOneRow } from "../../analyze/subquery/subquery.ts";
import { decorrelate } from "../../optimize/subqueries/decorrelate.ts";
import { selectFields } from "../../plan/builders.ts";
import { correlatedFields, readsCorrelation } from "../../plan/correlation.ts";
import type { Correlate, Join } from "../../plan/logical/relational.ts";
import { originOf } from "../../plan/origins.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { isLiteral } from "../../plan/rex.ts";
import { lending, type Context } from "../context.ts";
import { marker } from "../expressions/existence.ts";
import { conditions, quantified } from "../expressions/expression.ts";
import { isHardForFlink } from "../expressions/hard-subqueries.ts";
import { derivedTable, isLimited, isRowByRow, type Select } from "../text/select.ts";
import { having, LEVEL, loose, sql, subquery, type Sql } from "../text/sql.ts";
import { joinable, withJoin } from "./joins.ts";
import { columnsRead, isColumn, nestedUnless } from "./merging.ts";
import { sharedNodes } from "./sharing.ts";
import { filtered } from "./simple.ts";

export function correlate(rel: Correlate, context: Context): Select {
  const { right, joinType, correlation } = rel;
  if (isHardForFlink(right, correlation)) return asJoins(decorrelate(rel), context);
  const rows = context.input(rel.left, context);
  const origin = originOf(right);
  if (origin?.kind === "RestOfTest") return rows;
  if (origin?.kind === "QuantifiedTest" && joinType !== "left") {
    const left = lender(rows, origin.rows, correlation);
    return filtered(left, columnsRead(origin.values, left), ({ columns }) => [quantified(origin, columns, context)]);
  }
  if (joinType === "semi" || joinType === "anti") {
    return filtered(lender(rows, right, correlation), [], ({ columns }) => {
      return [signed(joinType, exists(marked(right) ?? right, lending(columns, correlation, context)))];
    });
  }
  if (joinType === "left" && givesValues(right)) {
    const left = lender(nestedUnless(!rows.distinct && !isLimited(rows), rows), right, correlation);
    return { ...left, columns: [...left.columns, ...valuesOf(right, lending(left.columns, correlation, context))] };
  }
  const left = joinable(rows, joinType);
  const select = context.query(right, lending(left.columns, correlation, context));
  const table = derivedTable(select, right.label, readsCorrelation(right, correlation));
  return withJoin(left, { type: joinType, table, on: [] });
}

function asJoins(joins: RelNode, context: Context): Select {
  const shared = new Set([...context.shared, ...sharedNodes(joins)]);
  return context.query(joins, { ...context, shared, decorrelated: true });
}

/** A semi or anti join, which decorrelating leaves. */
export function filteringJoin({ left, right, joinType, condition }: Join, context: Context): Select {
  const rows = context.input(left, context);
  const outer = nestedUnless(isRowByRow(rows) && rows.columns.every(isColumn), rows);
  const lent = outer.columns.map((piece) => having("outer", piece));
  const partners = (): Select => {
    const inner = context.input(right, context);
    return filtered(inner, inner.columns, ({ columns }) => conditions(condition, [...lent, ...columns], context));
  };
  return filtered(outer, [], () => [signed(joinType, sql`EXISTS ${subquery(right, partners, false)}`)]);
}

function signed(joinType: Join["joinType"], test: Sql): Sql {
  return joinType === "anti" ? loose(LEVEL.not, sql`NOT ${test}`) : test;
}

/** A subquery can read only the plain columns of an outer FROM. */
function lender(rows: Select, reader: RelNode, correlation: number): Select {
  const read = correlatedFields(reader, correlation).map((index) => at(rows.columns, index));
  return nestedUnless(read.length === 0 || (isRowByRow(rows) && read.every(isColumn)), rows);
}

function givesValues(rel: RelNode): boolean {
  if (rel.label !== undefined) return false;
  return marked(rel) !== undefined || (hasAtMostOneRow(rel) && (rel.fields.length === 1 || rel.kind === "Aggregate"));
}

/** Each field of a plan that has at most one row. */
function valuesOf(rel: RelNode, context: Context): Sql[] {
  const tested = marked(rel);
  if (tested) return [marker(exists(tested, context))];
  const [call, second] = rel.kind === "Aggregate" ? rel.calls : [];
  const [operand] = call?.operands ?? [];
  if (
    rel.kind === "Aggregate" &&
    call?.name === "SINGLE_VALUE" &&
    !second &&
    !call.filter &&
    operand?.kind === "InputRef"
  )
    return [subquery(rel, () => context.query(selectFields(rel.input, [operand.index]), context))];
  return rel.fields.map((_, index) => subquery(rel, () => context.query(selectFields(rel, [index]), context)));
}

function exists(rel: RelNode, context: Context): Sql {
  return sql`EXISTS ${subquery(rel, () => context.query(rel, context), false)}`;
}

/** The rows, if the plan only says whether there are any. */
function marked(rel: RelNode): RelNode | undefined {
  if (rel.kind !== "Aggregate" || rel.calls.length > 0 || rel.groupKeys.length !== 1) return undefined;
  const { input } = rel;
  return input.kind === "Project" && isLiteral(at(input.expressions, at(rel.groupKeys, 0)), true)
    ? input.input
    : undefined;
}
