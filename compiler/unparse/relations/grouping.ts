import { at } from "../../../runtime/types/at.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import type { AggregateCall } from "../../plan/aggregate-call.ts";
import { project } from "../../plan/builders.ts";
import type { Aggregate } from "../../plan/logical/relational.ts";
import type { WindowAggregate } from "../../plan/logical/time.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { isCall } from "../../plan/rex.ts";
import { windowColumns } from "../../plan/time/window-columns.ts";
import type { Context } from "../context.ts";
import { aggregateCall } from "../expressions/aggregate-call.ts";
import { dayTimeInterval } from "../expressions/interval.ts";
import { isLimited, isRowByRow, nested, type Select } from "../text/select.ts";
import { call, having, holds, isConstant, list, sql, type Sql } from "../text/sql.ts";
import { groupingSets, isOfGroupingSets, setNumber, setsOf } from "./grouping-sets.ts";
import { canRepeat, canReplaceColumns, columnsRead, isColumn, nestedUnless } from "./merging.ts";
import { withTime } from "./row-time.ts";
import { union } from "./simple.ts";
import { lengthsOf } from "./window-function.ts";

export function aggregate(rel: Aggregate, context: Context): Select {
  const { groupKeys, stateTtl } = rel;
  const expand = isOfGroupingSets(rel.input) ? rel.input : undefined;
  const isDistinct = rel.calls.length === 0 && groupKeys.length > 0 && !expand;
  if (isDistinct && context.appends && !windowColumns(rel).some(Boolean)) return firstOfEach(rel, context);
  const keepsAll = groupKeys.length === rel.input.fields.length && groupKeys.every((key, index) => key === index);
  if (isDistinct && keepsAll && stateTtl === undefined) return distinct(rel.input, context);

  const { input, calls } = withJsonValues(expand?.input ?? rel.input, rel.calls);
  const keyFields = expand ? [...groupKeys.keys()].slice(0, -1) : groupKeys;
  const select = groupable(context.input(input, context), keyFields, calls);
  const keys = keyFields.map((field) => at(select.columns, field));
  const sets = expand && setsOf(expand);
  const [millis] = stateTtl ?? [];
  return {
    ...select,
    groupBy: sets ? [groupingSets(sets, keys)] : keys,
    columns: [
      ...(sets ? [...keys.map((key) => having("key", key)), setNumber(sets, keys)] : keys),
      ...results(calls, select, context),
    ],
    stateTtls: select.from && millis !== undefined ? [[select.from, millis]] : select.stateTtls,
  };
}

/** The older form of windows, `GROUP BY TUMBLE(...)`. */
export function windowAggregate(rel: WindowAggregate, context: Context): Select {
  const { window, groupKeys } = rel;
  const { input, calls } = withJsonValues(rel.input, rel.calls);
  const { select: rows, field } = withTime(input, rel.time, context);
  const select = groupable(nestedUnless(isColumn(at(rows.columns, field)), rows), groupKeys, calls);
  const keys = groupKeys.map((key) => at(select.columns, key));
  const operands = [at(select.columns, field), ...lengthsOf(window).map(dayTimeInterval)];
  const bounds = ["START", "END", rel.time === "processing" ? "PROCTIME" : "ROWTIME"];
  return {
    ...select,
    groupBy: [...keys, call(window.kind, operands)],
    columns: [
      ...keys,
      ...results(calls, select, context),
      ...bounds.map((bound) => call(`${window.kind}_${bound}`, operands)),
    ],
  };
}

function distinct(input: RelNode, context: Context): Select {
  if (input.kind === "Union" && input.label === undefined) return union(input, "UNION", context);
  const rows = context.input(input, context);
  return { ...nestedUnless(!isLimited(rows) && rows.orderBy.length === 0, rows), distinct: true };
}

/** Flink takes DISTINCT for updating, but knows that keeping each key's first row only inserts. */
function firstOfEach({ input, groupKeys }: Aggregate, context: Context): Select {
  const rows = groupable(context.input(input, context), groupKeys, []);
  const keys = groupKeys.map((key) => at(rows.columns, key));
  const number = having("over", sql`ROW_NUMBER() OVER (PARTITION BY ${list(keys)} ORDER BY PROCTIME())`);
  const names = [...groupKeys.map((key) => at(rows.names, key)), "row_number"];
  const numbered = nested({ ...rows, columns: [...keys, number], names });
  return {
    ...numbered,
    columns: numbered.columns.slice(0, -1),
    where: [sql`${at(numbered.columns, keys.length)} = 1`],
  };
}

/** A key is written twice, and a constant one would be taken for a position. */
function groupable(rows: Select, keyFields: readonly number[], calls: readonly AggregateCall[]): Select {
  const keys = keyFields.map((field) => at(rows.columns, field));
  const operands = calls.flatMap(({ operands, filter }) => (filter ? [...operands, filter] : operands));
  const isOwn = (piece: Sql): boolean => !holds(piece, "subquery", "outer", "volatile");
  const keysFit = keys.every((key) => canRepeat(key) && isOwn(key) && !isConstant(key));
  const operandsFit = columnsRead(operands, rows).every(isOwn) && canReplaceColumns(operands, rows);
  return nestedUnless(isRowByRow(rows) && keysFit && operandsFit, rows);
}

function results(calls: readonly AggregateCall[], { columns }: Select, context: Context): Sql[] {
  return calls.map((each) => having("aggregate", aggregateCall(each, columns, { filters: true }, context)));
}

/** Analysis has made each value of a JSON aggregate an array of one. This gives the calls their own operands back. */
function withJsonValues(input: RelNode, given: readonly AggregateCall[]): { input: RelNode; calls: AggregateCall[] } {
  const expressions = input.kind === "Project" ? [...input.expressions] : [];
  const calls = given.map((each) => {
    const last = each.operands.at(-1);
    if (each.user || !each.name.startsWith("JSON_") || last === undefined) return each;
    const element = last.kind === "InputRef" ? expressions[last.index] : last;
    if (!element || !isCall(element, "JSON_ARRAY")) throw notOnFlink(each.span, `${each.name} in this subquery`);
    const [onNull, value] = [at(element.operands, 0), at(element.operands, 1)];
    const read: RexNode =
      last === element ? value : { kind: "InputRef", type: value.type, index: expressions.push(value) - 1 };
    return { ...each, operands: [onNull, ...each.operands.slice(0, -1), read] };
  });
  if (input.kind !== "Project" || expressions.length === input.expressions.length) return { input, calls };
  return {
    input: project(
      input.input,
      expressions,
      input.fields.map(({ name }) => name),
    ),
    calls,
  };
}
