import { unsupported } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/span.ts";
import type { OverCall } from "../../plan/aggregate-call.ts";
import { nameOfCall } from "../../plan/names.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { inputRef } from "../../plan/rex.ts";
import type { Collation } from "../../plan/traits.ts";
import type { SqlCall, SqlExpression, SqlWindow } from "../../syntax/nodes/index.ts";
import { bareName, isOrdered } from "../../types/families.ts";
import { isOverCall } from "../expression/call-kinds.ts";
import { analyzeExpression } from "../expression/expression.ts";
import type { Scope } from "../expression/scope.ts";
import { findCalls } from "../expression/walk.ts";
import { analyzeAggregateCall, CallList } from "./aggregate-call.ts";
import { analyzeFrame, holdsCurrentRow } from "./frame.ts";
import { Projection } from "./projection.ts";
import { aliasesOf, type Item } from "./select-list.ts";
import { completeWindow, type NamedWindows } from "./window.ts";

/** The calls that share a partitioning and an order, and so an `Over` node. */
interface Partitioning {
  readonly partitionKeys: readonly number[];
  readonly collation: Collation;
  readonly list: CallList<OverCall>;
  readonly positions: Map<SqlCall, number>;
  readonly span: Span;
}

/** Computes the window functions within the expressions, and returns the scope in which they have values. */
export function applyWindows(
  expressions: readonly SqlExpression[],
  named: NamedWindows,
  items: readonly Item[],
  scope: Scope,
): Scope {
  const calls = findCalls(expressions, (call) => isOverCall(call, scope.context));
  if (calls.length === 0) return scope;
  const inputs = Projection.of(scope.plan.rel);
  const aliases = aliasesOf(items);
  const partitionings = new Map<string, Partitioning>();
  for (const call of calls) {
    if (call.over === undefined) continue;
    const window = completeWindow(call.over, named);
    const { analysed, ...terms } = analyzeOverCall(call, window, scope, inputs);
    const key = JSON.stringify(terms);
    const partitioning = partitionings.get(key) ?? {
      ...terms,
      list: new CallList(),
      positions: new Map(),
      span: call.span,
    };
    partitionings.set(key, partitioning);
    partitioning.positions.set(call, partitioning.list.positionOf(analysed, aliases.get(call)));
  }
  scope.plan.extend(inputs.over(scope.plan.rel));

  const values = new Map<SqlExpression, RexNode>();
  for (const { partitionKeys, collation, list, positions, span } of partitionings.values()) {
    const input = scope.plan.rel;
    const added = list.calls.map((call, index) => ({
      name: list.names[index] ?? nameOfCall(call, input.fields, partitionKeys),
      type: call.type,
    }));
    const fields = [...input.fields, ...added];
    scope.plan.extend({ kind: "Over", fields, input, partitionKeys, collation, calls: list.calls, span });
    for (const [call, position] of positions) values.set(call, inputRef(fields, input.fields.length + position));
  }
  return { ...scope, computed: (expression) => values.get(expression) ?? scope.computed(expression) };
}

function analyzeOverCall(
  call: SqlCall,
  window: SqlWindow,
  scope: Scope,
  inputs: Projection,
): { partitionKeys: number[]; collation: Collation; analysed: OverCall } {
  const inside = { ...scope, clause: "OVER" };
  const partitionKeys = [...new Set(window.partitionBy.map((key) => inputs.positionOf(partitionKey(key, inside))))];
  const order = window.orderBy.map((item) => ({ item, value: analyzeExpression(item.expression, inside) }));
  const collation = order.map(({ item, value }) => inputs.sortKey(value, item));
  const frame = analyzeFrame(
    window.frame,
    order.map(({ value }) => value.type),
    inside,
  );
  const analysed = { ...analyzeAggregateCall(call, scope, inputs, holdsCurrentRow(frame)), frame };
  return { partitionKeys, collation, analysed };
}

/** A batch finds its partitions by sorting. */
function partitionKey(key: SqlExpression, scope: Scope): RexNode {
  const value = analyzeExpression(key, scope);
  if (scope.context.session.settings.mode === "streaming" || isOrdered(value.type)) return value;
  throw unsupported(key.span, `PARTITION BY a ${bareName(value.type)} in batch`);
}
