import { at } from "../../../runtime/types/at.ts";
import { notAGroupKey, notGrouped, wrongArguments } from "../../diagnostics/catalogue/query.ts";
import type { Span } from "../../diagnostics/span.ts";
import { resolveCall } from "../../functions/resolve.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import { aggregate } from "../../plan/aggregates.ts";
import { withOrigin } from "../../plan/origins.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { inputRef, isCall } from "../../plan/rex.ts";
import { windowAggregate } from "../../plan/time/builders.ts";
import {
  dotted,
  type SqlCall,
  type SqlExpression,
  type SqlIdentifier,
  type SqlSelect,
} from "../../syntax/nodes/index.ts";
import { isAggregate, isGrouping, refuseModifiers } from "../expression/call-kinds.ts";
import { analyzeExpression } from "../expression/expression.ts";
import { PlanBuilder } from "../expression/plan-builder.ts";
import type { Scope } from "../expression/scope.ts";
import { findCalls } from "../expression/walk.ts";
import { analyzeAggregateCall, CallList } from "./aggregate-call.ts";
import { applyCondition } from "./condition.ts";
import { GroupKeys } from "./group-keys.ts";
import { windowProperty } from "./group-window.ts";
import { expand, groupingMask, repetition, valueBySet } from "./grouping-sets.ts";
import { stateTtlFor } from "./hints.ts";
import { aliasesOf, withAliases, type Item } from "./select-list.ts";

const MOST_GROUPING_ARGUMENTS = 53;

/** What is left for the later clauses to read: the groups, or the rows themselves if the query has no groups. */
export interface Groups {
  readonly scope: Scope;
  /** A column of the rows as the groups have it. It is refused if they do not. */
  readonly regroup: (value: RexNode, written: { readonly name: string; readonly span: Span }) => RexNode;
  /** Whether the name is that of a column that can still be read. */
  readonly isVisible: (name: SqlIdentifier) => boolean;
}

/** GROUP BY, the aggregates of every clause, and HAVING. */
export function applyGrouping(
  select: SqlSelect,
  items: readonly Item[],
  sortedBy: readonly SqlExpression[],
  rows: Scope,
): Groups {
  const written = findCalls([...expressionsOverGroups(select, items), ...sortedBy], (call) =>
    isAggregate(call, rows.context),
  );
  if (written.length === 0 && !select.groupBy && !select.having)
    return { scope: rows, regroup: (value) => value, isVisible: () => true };

  const keys = new GroupKeys(select.groupBy, items, rows);
  const neverEmpty = keys.count > 0 || keys.window !== undefined;
  const aliases = aliasesOf(items);
  const list = new CallList<AggregateCall>();
  const positions = new Map<SqlExpression, number>(
    written.map((call) => [
      call,
      list.positionOf(analyzeAggregateCall(call, rows, keys.inputs, neverEmpty), aliases.get(call)),
    ]),
  );
  const rel = aggregateRows(rows, keys, list, select.groupBy?.span ?? written[0]?.span ?? select.span);
  const groups = groupsOf(rel, keys, positions, rows);
  if (select.having) {
    const scope = { ...groups.scope, clause: "HAVING" };
    const valueOf = (item: Item): RexNode =>
      item.expression ? analyzeExpression(item.expression, scope) : groups.regroup(item.value, item);
    applyCondition(
      select.having,
      withAliases(scope, items, (position) => valueOf(at(items, position)), groups.isVisible),
    );
  }
  return groups;
}

function expressionsOverGroups({ having, qualify, windows }: SqlSelect, items: readonly Item[]): SqlExpression[] {
  const ofWindows = windows.flatMap(({ window }) => [
    ...window.partitionBy,
    ...window.orderBy.map((item) => item.expression),
  ]);
  return [...items.map(({ expression }) => expression), having, qualify, ...ofWindows].filter(
    (each) => each !== undefined,
  );
}

/** The fields are the keys, the set's number if there are several sets, the calls, and a window's bounds. */
function aggregateRows(rows: Scope, keys: GroupKeys, { calls, names }: CallList<AggregateCall>, span: Span): RelNode {
  const positions = Array.from({ length: keys.count }, (_, position) => position);
  if (keys.window) {
    const timeField = keys.inputs.positionOf(keys.window.time);
    const clause = { ...keys.window, timeField, mode: rows.context.session.settings.mode };
    const rel = windowAggregate(keys.inputs.over(rows.plan.rel), clause, positions, calls);
    return {
      ...rel,
      fields: rel.fields.map(({ name, type }, index) => ({ name: names[index - keys.count] ?? name, type })),
    };
  }
  const input = keys.inputs.over(rows.plan.rel);
  const stateTtl = stateTtlFor([rows.namespace], rows.context.stateTtls);
  if (keys.sets.length === 1) return { ...aggregate(input, positions, calls, span, names), stateTtl };
  const expandedKeys = [...positions, keys.count].map((position) => input.fields.length + position);
  return { ...aggregate(expand(input, keys.count, keys.sets, span), expandedKeys, calls, span, names), stateTtl };
}

function groupsOf(rel: RelNode, keys: GroupKeys, calls: ReadonlyMap<SqlExpression, number>, rows: Scope): Groups {
  const firstCall = keys.count + (keys.sets.length > 1 ? 1 : 0);
  const asGrouped = (value: RexNode): RexNode | undefined => {
    const key = keys.positionOf(value);
    if (key !== undefined) return inputRef(rel.fields, key);
    if (!isCall(value, "FIELD")) return value.kind === "InputRef" ? undefined : value;
    const row = asGrouped(at(value.operands, 0));
    return row && resolveCall("FIELD", [row, at(value.operands, 1)]);
  };
  const regroup: Groups["regroup"] = (value, { name, span }) => {
    const grouped = asGrouped(value);
    if (grouped === undefined) throw notGrouped(span, name);
    return grouped;
  };
  const resolve = (name: SqlIdentifier): RexNode | undefined => {
    const value = rows.resolve(name);
    return value && regroup(value, { name: dotted(name), span: name.span });
  };
  const computed = (expression: SqlExpression): RexNode | undefined => {
    const call = calls.get(expression);
    const position = call === undefined ? keys.match(expression) : firstCall + call;
    if (position !== undefined) return inputRef(rel.fields, position);
    if (expression.kind !== "Call") return undefined;
    if (isGrouping(expression)) return grouping(expression, keys, rel);
    return keys.window && windowProperty(expression, keys.window, rel, rows);
  };
  const isVisible = (name: SqlIdentifier): boolean => {
    const value = rows.resolve(name);
    return value !== undefined && asGrouped(value) !== undefined;
  };
  return { scope: { ...rows, plan: new PlanBuilder(rel), resolve, computed }, regroup, isVisible };
}

function grouping(call: SqlCall, keys: GroupKeys, groups: RelNode): RexNode {
  const { name, operands, span } = call;
  refuseModifiers(call);
  if (name === "GROUP_ID") {
    if (operands.length > 0) throw wrongArguments(span, name, "GROUP_ID()");
    return valueBySet(keys.sets.map(repetition), groups, keys.count);
  }
  if (operands.length === 0 || operands.length > MOST_GROUPING_ARGUMENTS)
    throw wrongArguments(span, name, `${name}(key, ...), with at most ${MOST_GROUPING_ARGUMENTS} keys`);
  const positions = operands.map((operand) => {
    const position = keys.positionOf(analyzeExpression(operand, keys.scope));
    if (position === undefined) throw notAGroupKey(operand.span, name);
    return position;
  });
  const mask = valueBySet(keys.sets.map(groupingMask(positions)), groups, keys.count);
  return withOrigin(mask, { kind: "Grouping", keys: positions });
}
