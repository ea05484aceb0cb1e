import { at } from "../../../runtime/types/at.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { isCall } from "../../plan/rex.ts";
import { bareName, isBinary, isConstructed } from "../../types/families.ts";
import type { Context } from "../context.ts";
import { call, list, sql, type Sql } from "../text/sql.ts";
import { callSyntax, compared } from "./call-syntax.ts";
import { expression } from "./expression.ts";
import { uncast } from "./implicit-casts.ts";
import { literal } from "./literal.ts";
import { userFunction } from "./missing-functions.ts";

const RENAMED: ReadonlyMap<string, string> = new Map([
  ["BOOL_AND", "MIN"],
  ["BOOL_OR", "MAX"],
  ["ANY_VALUE", "FIRST_VALUE"],
  ["$SUM0", "SUM"],
]);

/** For these, a NULL counts as much as a row that FILTER leaves out. */
const SKIPS_NULLS = /^(?:COUNT|SUM|AVG|MIN|MAX|VAR_\w+|STDDEV_\w+|FIRST_VALUE|LAST_VALUE|LISTAGG|COLLECT)$/;

export interface Placing {
  /** What follows the call: its OVER clause. */
  readonly over?: Sql;
  /** How to count rows, if not by `*`. */
  readonly star?: string;
  /** Whether Flink allows FILTER here. */
  readonly filters: boolean;
}

/** A call of an aggregate or a window function. */
export function aggregateCall(given: AggregateCall, row: readonly Sql[], placing: Placing, context: Context): Sql {
  check(given);
  const isExact = given.name === "APPROX_COUNT_DISTINCT" && context.mode === "streaming";
  const name = isExact ? "COUNT" : (RENAMED.get(given.name) ?? given.name);
  const distinct = isExact || given.distinct;
  const filter = given.filter && expression(given.filter, row, context);
  const written = given.operands.map((rex, index) => (index > 0 ? parameter(name, rex) : rex));
  let operands = written.map((rex) => expression(rex, row, context));
  if (name === "COUNT" && operands.length > 1) operands = [allPresent(operands)];
  if (filter && !placing.filters) {
    if (!SKIPS_NULLS.test(name)) throw notOnFlink(given.span, `FILTER on ${name} outside GROUP BY`);
    operands = [sql`CASE WHEN ${filter} THEN ${operands[0] ?? "1"} END`, ...operands.slice(1)];
  }
  const nulls = name === "ARRAY_AGG" && given.nulls === "ignore" ? " IGNORE NULLS" : "";
  const inside = name === "COUNT" && operands.length === 0 ? (placing.star ?? "*") : list(operands);
  const plain = name.startsWith("JSON_")
    ? callSyntax({ operator: name, operands: written, pieces: operands, type: given.type, not: "" })
    : sql`${name}(${distinct ? "DISTINCT " : ""}${inside}${nulls})`;
  const whole = sql`${plain}${filter && placing.filters ? sql` FILTER (WHERE ${filter})` : ""}${placing.over ?? ""}`;
  return given.name === "$SUM0" ? call("COALESCE", [whole, literal({ value: 0, type: given.type })]) : whole;
}

/** Flink wants a separator or a percentage as a literal, and takes a cast of one for an expression. */
function parameter(name: string, rex: RexNode): RexNode {
  if (name !== "LISTAGG" && name !== "PERCENTILE") return rex;
  return rex.type.kind === "ARRAY" && isCall(rex, "CAST") ? at(rex.operands, 0) : uncast(rex);
}

/** Flink counts one value, so several become one that is NULL if any is. */
function allPresent(values: readonly Sql[]): Sql {
  const present = values.map((value) => sql`${compared(value)} IS NOT NULL`);
  return sql`CASE WHEN ${list(present, " AND ")} THEN 1 END`;
}

/** Flink refuses some of these, and takes the others and ignores them. */
function check({ name, user, operands, distinct, order, nulls, span }: AggregateCall): void {
  if (user) throw userFunction(user, span);
  if (order?.length) throw notOnFlink(span, `an ORDER BY within ${name}`);
  if (distinct && name.startsWith("JSON_")) throw notOnFlink(span, `DISTINCT within ${name}`);
  if (distinct && name === "COUNT" && operands.length > 1)
    throw notOnFlink(span, "COUNT(DISTINCT ...) of several values");
  const usual = name === "LAG" || name === "LEAD" ? "respect" : "ignore";
  if (nulls && nulls !== usual && name !== "ARRAY_AGG")
    throw notOnFlink(span, `${name} with ${nulls.toUpperCase()} NULLS`);
  if (name !== "MIN" && name !== "MAX") return;
  const { type } = at(operands, 0);
  if (isBinary(type) || isConstructed(type)) throw notOnFlink(span, `${name} of ${bareName(type)}`);
}
