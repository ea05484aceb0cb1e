import type { Window } from "../../runtime/time/window.ts";
import { at } from "../../runtime/types/at.ts";
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, literal, runtime, type Code } from "../code/index.ts";
import { rowKey } from "../keys/key.ts";
import type { Slot } from "../keys/stored.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { buildRow, readFields, type Edge } from "../rows/row-shape.ts";
import { codecOf, keyMembers, spreadMember } from "./holding.ts";
import { change, lastMoment, lateCounter, requiredTime, ROW, timingMembers, type Timing } from "./timing.ts";
import { readTime, withWindow, type WindowingSpec } from "./window-table.ts";

export interface Grouping {
  readonly input: Edge;
  readonly groupKeys: readonly number[];
  /** For an updating input it retracts, and has `LIVE_ROWS` among its extra slots. */
  readonly aggregation: Aggregation;
}

/** A group whose rows have all been retracted by the time that its window closes is not emitted. */
export const LIVE_ROWS: Slot = { name: "liveRows", type: code`number`, initial: code`0` };

const GROUP = code`group`;

/** Aggregates rows in the windows that their times fall in. */
export function aggregateWindows(spec: WindowingSpec<Window> & Grouping): Code {
  const { input, window, timing, aggregation } = spec;
  const key = rowKey(input.row, spec.groupKeys);
  const windows = runtime(window.kind === "SESSION" ? "SessionWindows" : "SlicedWindows");
  const merge =
    window.kind !== "TUMBLE" &&
    block`merge(into, from) {
    ${input.updating && block`into.liveRows += from.liveRows;`}
    ${aggregation.merge(code`into`, code`from`)}
  },`;
  const result = withWindow(spec, [...key.read(code`key`), ...aggregation.results(GROUP)], code`start`);
  return operatorFunction(
    spec,
    [input],
    block`const windows = new ${windows}<${key.type}, ${aggregation.type}>(${CONTEXT}, ${literal(window)}, {
      ${timingMembers(timing)}
      ${keyMembers(key)}
      codec: ${codecOf(aggregation)},
      create: () => (${aggregation.create}),
      ${merge}
      emit(key, group, start, end) { ${emitLive(input, result)} },
    });
    return (${change(input)}) => {
      ${readTime(spec, code`windows.progress.now()`)}
      const group = windows.accumulator(time, ${key.of(ROW)});
      if (group === undefined) return ${lateCounter(`the ${window.kind} window`, input.row)}(row, time);
      ${apply(spec)}
    };`,
  );
}

/** An operator whose input rows carry their windows. */
export interface PerWindowSpec extends OperatorSpec {
  readonly input: Edge;
  readonly timing: Timing;
  /** The input's field that holds each window's end. */
  readonly end: number;
  /** Those of its keys by which rows are sent to its copies. */
  readonly spreadKeys: readonly number[];
}

/** Aggregates rows that carry their windows. The window's end is among the keys. */
export function aggregatePerWindow(spec: PerWindowSpec & Grouping): Code {
  const { input, output, timing, end, groupKeys, aggregation } = spec;
  const others = groupKeys.filter((field) => field !== end);
  const key = rowKey(input.row, others);
  const held = key.read(code`key`);
  const keys = groupKeys.map((field) => (field === end ? code`end` : at(held, others.indexOf(field))));
  return operatorFunction(
    spec,
    [input],
    block`const groupOf = ${runtime("windowGroups")}<${key.type}, ${aggregation.type}>(${CONTEXT}, {
      ${timingMembers(timing)}
      ${keyMembers(key)}
      ${spreadMember(input.row, others, spec.spreadKeys)}
      codec: ${codecOf(aggregation)},
      create: () => (${aggregation.create}),
      emit(key, group, end) { ${emitLive(input, buildRow(output.row, [...keys, ...aggregation.results(GROUP)]))} },
    });
    return (${change(input)}) => {
      const end = ${requiredTime(input.row, ROW, end)};
      const group = groupOf(end, ${key.of(ROW)});
      if (group === undefined) return ${lateCounter("the window aggregate", input.row)}(row, ${lastMoment(timing)});
      ${apply(spec)}
    };`,
  );
}

function emitLive(input: Edge, row: Code): Code {
  return block`${input.updating && block`if (group.liveRows > 0) `}next(${row});`;
}

function apply({ input, aggregation }: Grouping): Code {
  const fields = readFields(input.row, ROW);
  if (!input.updating) return aggregation.add(GROUP, fields);
  return block`if (${runtime("isRetraction")}(kind)) {
    group.liveRows--;
    ${aggregation.retract(GROUP, fields)}
  } else {
    group.liveRows++;
    ${aggregation.add(GROUP, fields)}
  }`;
}
