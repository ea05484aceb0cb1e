import { at } from "../../../runtime/types/at.ts";
import { sql } from "../../../runtime/types/data-type.ts";
import { notAllowedHere, subqueryWidth } from "../../diagnostics/catalogue/query.ts";
import { castTo } from "../../functions/coerce.ts";
import { resolveCall } from "../../functions/resolve.ts";
import { correlated } from "../../plan/correlation.ts";
import { withOrigin, type QuantifiedTest } from "../../plan/origins.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { and, inputRef, or, predicate, rexLiteral } from "../../plan/rex.ts";
import type { SqlComparison, SqlQuantified } from "../../syntax/nodes/index.ts";
import { isText } from "../../types/families.ts";
import type { Scope } from "../expression/scope.ts";
import { matches, possibleMatches, type Membership } from "./membership.ts";
import { analyzeSubquery, hasRows, totalsOf } from "./subquery.ts";

const UNKNOWN = rexLiteral(null, sql.BOOLEAN);

const IN = { comparison: "=", quantifier: "SOME" } as const;
const NOT_IN = { comparison: "<>", quantifier: "ALL" } as const;

const OPPOSITES = { "=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<" } as const;

/** `x < ALL (...)` is `NOT (x >= SOME (...))`, so everything is said in terms of SOME. */
function asSome({ comparison, quantifier }: SqlQuantified): { comparison: SqlComparison; negated: boolean } {
  return quantifier === "ALL" ? { comparison: OPPOSITES[comparison], negated: true } : { comparison, negated: false };
}

export function isMembershipTest(test: SqlQuantified): boolean {
  return asSome(test).comparison === "=";
}

/** Keeps the rows for which an IN or NOT IN is `wanted`. UNKNOWN is never wanted. */
export function filterByMembership(
  test: SqlQuantified,
  values: readonly RexNode[],
  wanted: boolean,
  scope: Scope,
): void {
  const membership = analyzeMembership(test, values, scope);
  const isMember = wanted !== asSome(test).negated;
  const origin = testOf(isMember ? IN : NOT_IN, values, membership, scope);
  const doubts = isMember ? [] : possibleMatches(membership).map((rows) => withOrigin(rows, { kind: "RestOfTest" }));
  for (const rows of [withOrigin(matches(membership), origin), ...doubts])
    scope.plan.correlate(rows, isMember ? "semi" : "anti", scope.context.depth, test.span);
}

/** TRUE, FALSE or UNKNOWN. */
export function quantifiedValue(test: SqlQuantified, values: readonly RexNode[], scope: Scope): RexNode {
  const { comparison, negated } = asSome(test);
  const membership = analyzeMembership(test, values, scope);
  if (comparison !== "=" && values.length > 1)
    throw notAllowedHere(
      test.span,
      "a list of values",
      `${test.comparison} ${test.quantifier}`,
      "only IN compares several columns",
    );
  const some =
    comparison === "="
      ? isMember(membership, values, scope)
      : holdsForSome(at(values, 0), comparison, membership, scope);
  return withOrigin(negated ? predicate("NOT", some) : some, testOf(test, values, membership, scope));
}

function testOf(
  { comparison, quantifier }: Pick<SqlQuantified, "comparison" | "quantifier">,
  values: readonly RexNode[],
  { rows }: Membership,
  { context }: Scope,
): QuantifiedTest {
  return { kind: "QuantifiedTest", comparison, quantifier, values, rows, correlation: context.depth };
}

function analyzeMembership({ query, span }: SqlQuantified, values: readonly RexNode[], scope: Scope): Membership {
  const rows = withOrigin(analyzeSubquery(query, scope), { kind: "TestedRows" });
  if (rows.fields.length !== values.length) throw subqueryWidth(query.span, values.length, rows.fields.length);
  return { rows, values: values.map((value) => correlated(value, scope.context.depth)), span };
}

function isMember(membership: Membership, values: readonly RexNode[], scope: Scope): RexNode {
  const { rows, span } = membership;
  const found = hasRows(matches(membership), scope, span);
  const [value, column] = [at(values, 0), inputRef(rows.fields, 0)];
  if (values.length === 1 && (value.type.nullable || column.type.nullable)) {
    const hasNull = at(totalsOf(rows, [["BOOL_OR", predicate("IS NULL", column)]], scope, span), 0);
    return or([found, and([predicate("IS NOT NULL", hasNull), or([hasNull, predicate("IS NULL", value)]), UNKNOWN])]);
  }
  const possible = possibleMatches(membership).map((each) => hasRows(each, scope, span));
  return possible.length === 0 ? found : or([found, and([or(possible), UNKNOWN])]);
}

/** If a comparison other than `=` holds for some value, it holds for the least or the greatest. */
function holdsForSome(value: RexNode, comparison: SqlComparison, { rows, span }: Membership, scope: Scope): RexNode {
  const extremes = comparison === "<>" ? ["MIN", "MAX"] : [comparison.startsWith("<") ? "MAX" : "MIN"];
  const field = inputRef(rows.fields, 0);
  // Text is compared with another type as that type, whose order is not the text's.
  const column =
    isText(field.type) && !isText(value.type) && value.type.kind !== "NULL" ? castTo(field, value.type, span) : field;
  const totals = totalsOf(
    rows,
    [["BOOL_OR", predicate("IS NULL", column)], ...extremes.map((name) => [name, column] as const)],
    scope,
    span,
  );
  const hasNull = at(totals, 0);
  const holds = totals.slice(1).map((extreme) => resolveCall(comparison, [value, extreme], { span }));
  return and([predicate("IS NOT NULL", hasNull), or([...holds, and([hasNull, UNKNOWN])])]);
}
