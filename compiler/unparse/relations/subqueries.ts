// A `Correlate` is written as what it came from: EXISTS, IN, a subquery that gives a value, or a LATERAL join.
import { at } from "../../../runtime/types/at.ts";
import { hasAtMostOneRow } from "../../analyze/subquery/subquery.ts";
import { selectFields } from "../../plan/builders.ts";
import { correlatedFields, readsCorrelation } from "../../plan/correlation.ts";
import type { Correlate } from "../../plan/logical/relational.ts";
import { originOf } from "../../plan/origins.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { isLiteral } from "../../plan/rex.ts";
import { lending, type Context } from "../context.ts";
import { marker } from "../expressions/existence.ts";
import { quantified } from "../expressions/expression.ts";
import { derivedTable, isLimited, isRowByRow, type Select } from "../text/select.ts";
import { LEVEL, loose, sql, subquery, type Sql } from "../text/sql.ts";
import { joinable, withJoin } from "./joins.ts";
import { columnsRead, isColumn, nestedUnless } from "./merging.ts";
import { filtered } from "./simple.ts";

export function correlate(rel: Correlate, context: Context): Select {
  const { right, joinType, correlation } = rel;
  const rows = context.input(rel.left, context);
  const origin = originOf(right);
  if (origin?.kind === "RestOfTest") return rows;
  if (origin?.kind === "QuantifiedTest" && joinType !== "left") {
    const left = lender(rows, origin.rows, correlation);
    return filtered(left, columnsRead(origin.values, left), ({ columns }) => [quantified(origin, columns, context)]);
  }
  if (joinType === "semi" || joinType === "anti") {
    return filtered(lender(rows, right, correlation), [], ({ columns }) => {
      const test = exists(marked(right) ?? right, lending(columns, correlation, context));
      return [joinType === "semi" ? test : loose(LEVEL.not, sql`NOT ${test}`)];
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
    return [subquery(() => context.query(selectFields(rel.input, [operand.index]), context))];
  return rel.fields.map((_, index) => subquery(() => context.query(selectFields(rel, [index]), context)));
}

function exists(rel: RelNode, context: Context): Sql {
  return sql`EXISTS ${subquery(() => context.query(rel, context), false)}`;
}

/** The rows, if the plan only says whether there are any. */
function marked(rel: RelNode): RelNode | undefined {
  if (rel.kind !== "Aggregate" || rel.calls.length > 0 || rel.groupKeys.length !== 1) return undefined;
  const { input } = rel;
  return input.kind === "Project" && isLiteral(at(input.expressions, at(rel.groupKeys, 0)), true)
    ? input.input
    : undefined;
}
