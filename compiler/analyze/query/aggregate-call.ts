import { misplacedModifier } from "../../diagnostics/catalogue/query.ts";
import { resolveAggregate } from "../../functions/aggregates/resolve.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import { rexDigest } from "../../plan/digest.ts";
import type { SqlCall } from "../../syntax/nodes/index.ts";
import { refuseModifiers } from "../expression/call-kinds.ts";
import { analyzeCondition, analyzeExpression } from "../expression/expression.ts";
import type { Scope } from "../expression/scope.ts";
import { userFunctionOf } from "../expression/user-function.ts";
import type { Projection } from "./projection.ts";

/** An aggregate or a window function, reading the fields of `inputs`. `neverEmpty` says that it always has a row. */
export function analyzeAggregateCall(
  call: SqlCall,
  scope: Scope,
  inputs: Projection,
  neverEmpty: boolean,
): AggregateCall {
  const { name, span, distinct = false } = call;
  refuseModifiers(call, ["distinct", "star", "orderBy", "filter", "nullTreatment", "over"]);
  if (call.star && (name !== "COUNT" || call.star.qualifier)) throw misplacedModifier(call.star.span, "*", name);
  const inside = { ...scope, clause: `the arguments of ${name}` };
  const operands = call.operands.map((operand) => analyzeExpression(operand, inside));
  const user = userFunctionOf(call, scope.context);
  const resolved = resolveAggregate(name, operands, { distinct, span, user, neverEmpty: neverEmpty && !call.filter });
  return {
    ...resolved,
    operands: resolved.operands.map((operand) => inputs.read(operand)),
    distinct,
    filter: call.filter && inputs.read(analyzeCondition(call.filter, { ...scope, clause: "FILTER" })),
    order: call.orderBy?.map((item) => inputs.sortKey(analyzeExpression(item.expression, inside), item)),
    nulls: call.nullTreatment && (call.nullTreatment === "IGNORE" ? "ignore" : "respect"),
    span,
  };
}

/** A list of calls in which each appears once, however often it is written. */
export class CallList<Call extends AggregateCall> {
  readonly calls: Call[] = [];
  /** The alias of each call that has one. */
  readonly names: (string | undefined)[] = [];
  readonly #positions = new Map<string, number>();

  positionOf(call: Call, alias: string | undefined): number {
    const { operands, filter, span: _, ...terms } = call;
    const digest = JSON.stringify(
      [operands.map(rexDigest), filter && rexDigest(filter), terms],
      (_key, value: unknown) => (typeof value === "bigint" ? String(value) : value),
    );
    const position = this.#positions.get(digest) ?? this.calls.length;
    if (position === this.calls.length) {
      this.#positions.set(digest, position);
      this.calls.push(call);
      this.names.push(alias);
    }
    return position;
  }
}
