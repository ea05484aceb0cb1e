// Constructors of the logical nodes that depend on time. Each checks its window and its time column.
import type { Window } from "../../../runtime/time/window.ts";
import { at } from "../../../runtime/types/at.ts";
import { notNull, sql, type Field } from "../../../runtime/types/data-type.ts";
import { typeName } from "../../../runtime/types/type-name.ts";
import { emptyWindow, notATimestamp, tooManyWindows, unevenCumulate } from "../../diagnostics/catalogue/time.ts";
import type { Span } from "../../diagnostics/span.ts";
import type { AggregateCall } from "../aggregate-call.ts";
import { joinFields } from "../builders.ts";
import type { RowTime, TemporalJoin, WindowAggregate, WindowTable } from "../logical/time.ts";
import { nameOfCall } from "../names.ts";
import type { RelNode } from "../rel-node.ts";
import type { RexNode } from "../rex-node.ts";
import { clockOf, requireClock, wasEventTime } from "./time-attributes.ts";

const MOST_WINDOWS_OF_A_ROW = 10_000_000;

/** A clause that names a time column. */
export interface TimeClause {
  /** The column's position in the input, or in a join's left side. */
  readonly timeField: number;
  /** In batch any timestamp will do, since nothing waits for a watermark. */
  readonly mode: "streaming" | "batch";
  readonly span: Span | undefined;
}

export interface WindowClause extends TimeClause {
  readonly window: Window;
}

export function windowTable(input: RelNode, clause: WindowClause, partitionKeys: readonly number[] = []): WindowTable {
  const { window, span } = clause;
  checkWindow(clause);
  const time = rowTime(input, clause, window.kind);
  const fields = [...input.fields, ...windowFields(input, time)];
  return { kind: "WindowTable", fields, input, window, time, partitionKeys, span };
}

/** The older form, `GROUP BY TUMBLE(...), keys`. A table function's aggregate is an ordinary `Aggregate` over it. */
export function windowAggregate(
  input: RelNode,
  clause: WindowClause,
  groupKeys: readonly number[],
  calls: readonly AggregateCall[],
): WindowAggregate {
  const { window, span } = clause;
  checkWindow(clause);
  const time = rowTime(input, clause, window.kind, wasEventTime(input, clause.timeField));
  const fields = [
    ...groupKeys.map((key) => at(input.fields, key)),
    ...calls.map((call) => ({ name: nameOfCall(call, input.fields), type: call.type })),
    ...windowFields(input, time),
  ];
  return { kind: "WindowAggregate", fields, input, window, time, groupKeys, calls, span };
}

export function temporalJoin(
  left: RelNode,
  right: RelNode,
  joinType: "inner" | "left",
  condition: RexNode,
  clause: TimeClause,
): TemporalJoin {
  const time = rowTime(left, clause, "FOR SYSTEM_TIME AS OF");
  const fields = joinFields(left.fields, right.fields, joinType);
  return { kind: "TemporalJoin", fields, left, right, joinType, condition, time, span: clause.span };
}

/** The bounds are wall-clock times. `window_time` is the window's last millisecond, as the time column would hold it. */
function windowFields(input: RelNode, time: RowTime): Field[] {
  const bound = notNull(sql.TIMESTAMP(3));
  const type = time === "processing" ? sql.TIMESTAMP_LTZ(3) : at(input.fields, time).type;
  const precision = "precision" in type ? Math.max(type.precision, 3) : 3;
  const last = type.kind === "TIMESTAMP_LTZ" ? sql.TIMESTAMP_LTZ(precision) : sql.TIMESTAMP(precision);
  return [
    { name: "window_start", type: bound },
    { name: "window_end", type: bound },
    { name: "window_time", type: notNull(last) },
  ];
}

function checkWindow({ window, span }: WindowClause): void {
  for (const [name, length] of Object.entries(window)) {
    if (name !== "offset" && typeof length === "number" && length <= 0) throw emptyWindow(span, window.kind, name);
  }
  if (window.kind === "CUMULATE" && window.size % window.step !== 0) throw unevenCumulate(span);
  if (window.kind === "HOP" || window.kind === "CUMULATE") {
    const count = Math.ceil(window.size / (window.kind === "HOP" ? window.slide : window.step));
    if (count > MOST_WINDOWS_OF_A_ROW) throw tooManyWindows(span, window.kind, count, MOST_WINDOWS_OF_A_ROW);
  }
}

function rowTime(input: RelNode, { timeField, mode, span }: TimeClause, clause: string, lenient = false): RowTime {
  const { name, type } = at(input.fields, timeField);
  if (type.kind !== "TIMESTAMP" && type.kind !== "TIMESTAMP_LTZ")
    throw notATimestamp(span, clause, name, typeName(type));
  const clock = mode === "batch" || lenient ? clockOf(input, timeField) : requireClock(input, timeField, clause, span);
  return clock === "processing" ? clock : timeField;
}
