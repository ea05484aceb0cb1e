import { at } from "../../../runtime/types/at.ts";
import { isDeterministic } from "../../functions/properties.ts";
import { entryOf, resolveCall } from "../../functions/resolve.ts";
import { project } from "../../plan/builders.ts";
import { rexDigest } from "../../plan/digest.ts";
import { originOf, type Origin, type QuantifiedTest } from "../../plan/origins.ts";
import type { RexCall, RexNode } from "../../plan/rex-node.ts";
import { conjuncts, inputRef, isCall } from "../../plan/rex.ts";
import { lending, type Context } from "../context.ts";
import { call, having, holds, list, sql, subquery, type Sql } from "../text/sql.ts";
import { callSyntax, compared, NEGATABLE, predicate } from "./call-syntax.ts";
import { existenceOf } from "./existence.ts";
import { isHardForFlink } from "./hard-subqueries.ts";
import { asWritten } from "./implicit-casts.ts";
import { literal } from "./literal.ts";
import { checkCall } from "./missing-functions.ts";
import { isFlinkShorthand } from "./shorthands.ts";

/** An expression over a row, each of whose fields is given as SQL. */
export function expression(rex: RexNode, row: readonly Sql[], context: Context): Sql {
  switch (rex.kind) {
    case "InputRef":
      return at(row, rex.index);
    case "CorrelatedRef":
      return having("outer", at(context.outer.get(rex.correlation) ?? [], rex.index));
    case "Literal":
      return rex.keyword && typeof rex.value === "string" ? sql`${rex.value}` : literal(rex);
    case "Call": {
      const origin = originOf(rex);
      const piece = (origin && asOriginally(origin, rex, row, context)) ?? plainCall(rex, row, context);
      return isVolatile(rex) ? having("volatile", piece) : piece;
    }
  }
}

/** The terms of a condition, which are to be joined by AND. */
export function conditions(condition: RexNode, row: readonly Sql[], context: Context): Sql[] {
  const terms = termsOf(condition);
  const write = (rex: RexNode): Sql => expression(rex, row, context);
  return terms.flatMap((term, index) => {
    if (asRange(terms[index - 1], term)) return [];
    const range = asRange(term, terms[index + 1])?.map((rex) => compared(write(rex)));
    return [range ? predicate(sql`${at(range, 0)} BETWEEN ${at(range, 1)} AND ${at(range, 2)}`) : write(term)];
  });
}

export function quantified(test: QuantifiedTest, row: readonly Sql[], context: Context): Sql {
  const { comparison, quantifier, correlation } = test;
  const pairs = test.values.map((value, index) => comparable(value, inputRef(test.rows.fields, index)));
  const columns = pairs.map(([, column]) => column);
  const rows = columns.every(({ kind }) => kind === "InputRef") ? test.rows : project(test.rows, columns);
  const values = pairs.map(([value]) => expression(value, row, context));
  const tested = values.length === 1 ? compared(at(values, 0)) : sql`(${list(values)})`;
  const words = `${comparison} ${quantifier}`.replace(/^= SOME/, "IN").replace("<> ALL", "NOT IN");
  const query = subquery(rows, () => context.query(rows, lending(row, correlation, context)));
  return predicate(sql`${tested} ${words} ${query}`);
}

/** The two with the casts that comparing them takes. */
function comparable(value: RexNode, column: RexNode): readonly [RexNode, RexNode] {
  const equality = resolveCall("=", [value, column]);
  const operands = isCall(equality, "=") ? asWritten("=", equality.operands, equality) : [value, column];
  return [at(operands, 0), at(operands, 1)];
}

function termsOf(condition: RexNode): RexNode[] {
  if (originOf(condition)?.kind === "QuantifiedTest") return [condition];
  return isCall(condition, "AND") ? condition.operands.flatMap(termsOf) : conjuncts(condition);
}

/** The value and its bounds, if the two are `value >= low` and `value <= high`. */
function asRange(lower: RexNode | undefined, upper: RexNode | undefined): RexNode[] | undefined {
  if (!lower || !upper || !isCall(lower, ">=") || !isCall(upper, "<=")) return undefined;
  const [first, second] = [asWritten(">=", lower.operands, lower), asWritten("<=", upper.operands, upper)];
  return rexDigest(at(first, 0)) === rexDigest(at(second, 0)) ? [...first, at(second, 1)] : undefined;
}

function asOriginally(origin: Origin, rex: RexCall, row: readonly Sql[], context: Context): Sql | undefined {
  if (origin.kind === "QuantifiedTest") {
    const isJoined = context.decorrelated || isHardForFlink(origin.rows, origin.correlation);
    return isJoined ? undefined : quantified(origin, row, context);
  }
  if (origin.kind === "Grouping") {
    const keys = origin.keys.map((key) => at(row, key));
    return keys.every((key) => holds(key, "key")) ? having("aggregate", call("GROUPING", keys)) : undefined;
  }
  if (origin.kind !== "Shorthand" || !isFlinkShorthand(origin.operator, origin.operands, rex.type)) return undefined;
  const piece = spelled(origin, rex, row, context, "");
  return isDeterministic(rex) ? piece : having("volatile", piece);
}

function plainCall(rex: RexCall, row: readonly Sql[], context: Context): Sql {
  checkCall(rex);
  const [first] = rex.operands;
  if (rex.operator === "NOT" && first?.kind === "Call" && NEGATABLE.has(first.operator))
    return spelled(first, first, row, context, "NOT ");
  const exists = rex.operator === "IS NOT NULL" && first?.kind === "InputRef" && existenceOf(at(row, first.index));
  return exists || spelled(rex, rex, row, context, "");
}

function spelled(
  { operator, operands: cast }: Pick<RexCall, "operator" | "operands">,
  result: RexCall,
  row: readonly Sql[],
  context: Context,
  not: "" | "NOT ",
): Sql {
  const isCast = operator === "CAST" || operator === "TRY_CAST";
  const operands = isCast ? cast : asWritten(operator, cast, result);
  const pieces = operands.map((operand) => expression(operand, row, context));
  return callSyntax({ operator, operands, pieces, type: result.type, not });
}

/** Whether writing the call twice could give two values. */
function isVolatile(rex: RexCall): boolean {
  const { dependsOn } = entryOf(rex);
  return dependsOn === "clock" || dependsOn === "chance";
}
