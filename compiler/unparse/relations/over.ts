import { at } from "../../../runtime/types/at.ts";
import type { DataType } from "../../../runtime/types/data-type.ts";
import type { Exact } from "../../../runtime/types/sql-value.ts";
import { spellDecimal } from "../../../runtime/values/decimal.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import { aggregateFunction } from "../../functions/aggregates/resolve.ts";
import type { FrameBound, OverCall } from "../../plan/aggregate-call.ts";
import type { Over } from "../../plan/logical/relational.ts";
import { isDatetime, isTimestamp } from "../../types/families.ts";
import type { Context } from "../context.ts";
import { aggregateCall } from "../expressions/aggregate-call.ts";
import { dayTimeInterval } from "../expressions/interval.ts";
import { isLimited, isRowByRow, type Select } from "../text/select.ts";
import { having, holds, list, sql, type Sql } from "../text/sql.ts";
import { canRepeat, columnsRead, nestedUnless } from "./merging.ts";
import { direction } from "./simple.ts";

const MILLIS_PER_DAY = 86_400_000;

export function over(rel: Over, context: Context): Select {
  const { input, calls } = rel;
  const rows = context.input(input, context);
  if (context.mode === "batch") return withCalls(rows, rel, context);
  // In a stream Flink computes one window in a SELECT, so each further frame gets a SELECT around the last.
  const frames = calls.map(frameKey);
  const order = [...calls.keys()].sort((a, b) => frames.indexOf(at(frames, a)) - frames.indexOf(at(frames, b)));
  const names = order.map((index) => at(rel.fields, input.fields.length + index).name);
  const select = [...new Set(frames)].reduce((inner, frame) => {
    const next = withCalls(inner, { ...rel, calls: calls.filter((_, index) => frames[index] === frame) }, context);
    return { ...next, names: [...rows.names, ...names].slice(0, next.columns.length) };
  }, rows);
  const results = calls.map((_, index) => at(select.columns, input.fields.length + order.indexOf(index)));
  return { ...select, columns: [...select.columns.slice(0, input.fields.length), ...results] };
}

/** Flink gives a frame of its own choosing to the functions that take none. */
function frameKey(call: OverCall): string {
  if (aggregateFunction(call).kind !== "window") return `${call.frame.unit} ${call.frame.start}`;
  return `${call.name === "ROW_NUMBER" ? "ROWS" : "RANGE"} unbounded`;
}

function withCalls(rows: Select, rel: Over, context: Context): Select {
  const { partitionKeys, collation, calls } = rel;
  const select = windowable(rows, rel, context);
  const { columns } = select;
  const order = collation.map((key) => sql`${at(columns, key.index)}${direction(key)}`);
  const clauses = [
    ...(partitionKeys.length > 0 ? [sql`PARTITION BY ${list(partitionKeys.map((key) => at(columns, key)))}`] : []),
    ...(order.length > 0 ? [sql`ORDER BY ${list(order)}`] : []),
  ];
  const key = collation[0] && at(rel.input.fields, collation[0].index).type;
  const results = calls.map((call): Sql => {
    if (!call.user && call.name.startsWith("JSON_")) throw notOnFlink(call.span, `${call.name} with OVER`);
    const window = sql` OVER (${list([...clauses, ...frameOf(call, key)], " ")})`;
    return having("over", aggregateCall(call, columns, { over: window, filters: false }, context));
  });
  return { ...select, columns: [...columns, ...results] };
}

/** In a stream, Flink finds a window's Top-N only if the ranking reads the aggregate from a subquery. */
function windowable(rows: Select, { partitionKeys, collation, calls }: Over, { mode }: Context): Select {
  const operands = calls.flatMap(({ operands, filter }) => (filter ? [...operands, filter] : operands));
  const keys = [...partitionKeys, ...collation.map(({ index }) => index)].map((field) => at(rows.columns, field));
  const read = [...keys, ...columnsRead(operands, rows)];
  const canRead = read.every((piece) => canRepeat(piece) && !holds(piece, "over", "subquery"));
  const isOpen = !rows.distinct && !isLimited(rows) && rows.orderBy.length === 0;
  return nestedUnless(canRead && isOpen && (mode === "batch" || isRowByRow(rows)), rows);
}

/** Nothing for the usual frame, or for a function that ignores it. `key` is the type of the order's first key. */
function frameOf(call: OverCall, key: DataType | undefined): string[] {
  const { unit, start, end } = call.frame;
  const isUsual = start === "unbounded" && (key ? unit === "RANGE" && end === 0 : end === "unbounded");
  if (isUsual || aggregateFunction(call).kind === "window") return [];
  const bound = (distance: FrameBound, unbounded: string): string => {
    if (distance === "unbounded") return `UNBOUNDED ${unbounded}`;
    if (distance === 0) return "CURRENT ROW";
    const length = distance < 0 ? -distance : distance;
    return `${unit === "RANGE" && key ? rangeText(length, key) : length} ${distance < 0 ? "PRECEDING" : "FOLLOWING"}`;
  };
  return [`${unit} BETWEEN ${bound(start, "PRECEDING")} AND ${bound(end, "FOLLOWING")}`];
}

/** `length` counts the units in which the key is held. */
function rangeText(length: Exact, key: DataType): string {
  if (key.kind === "DECIMAL") return spellDecimal(length, key.scale).replace(/\.0+$/, "");
  if (!isDatetime(key)) return String(length);
  if (isTimestamp(key)) return dayTimeInterval(Number((BigInt(length) * 1000n) / 10n ** BigInt(key.precision)));
  return dayTimeInterval(Number(length) * (key.kind === "DATE" ? MILLIS_PER_DAY : 1));
}
