import type { Window } from "../../runtime/time/window.ts";
import { at } from "../../runtime/types/at.ts";
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, literal, runtime, type Code } from "../code/index.ts";
import { rowKey, type RowKey } from "../keys/key.ts";
import type { Slot } from "../keys/stored.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { buildRow, readField, readFields, type Edge } from "../rows/row-shape.ts";
import { codecOf, keyMembers, spreadMember } from "./holding.ts";
import { change, lastMoment, lateCounter, passedOn, requiredTime, ROW, timingMembers, type Timing } from "./timing.ts";
import { readTime, withWindow, type WindowingSpec } from "./window-table.ts";

export interface Grouping {
  readonly input: Edge;
  readonly groupKeys: readonly number[];
  /** For an updating input it retracts, and has `LIVE_ROWS` among its extra slots. */
  readonly aggregation: Aggregation;
  /** Whether the input comes from `foldWindows`. */
  readonly merges: boolean;
}

/** A group whose rows have all been retracted by the time that its window closes is not emitted. */
export const LIVE_ROWS: Slot = { name: "liveRows", type: code`number`, initial: code`0` };

const GROUP = code`group`;

/** Aggregates rows in the windows that their times fall in. */
export function aggregateWindows(spec: WindowingSpec<Window> & Grouping): Code {
  const { input, window, timing, aggregation } = spec;
  const key = rowKey(input.row, spec.groupKeys);
  const windows = runtime(window.kind === "SESSION" ? "SessionWindows" : "SlicedWindows");
  const overlaps = window.kind !== "TUMBLE";
  const dropLate = lateCounter(`the ${window.kind} window`, input.row);
  const result = withWindow(spec, [...key.read(code`key`), ...aggregation.results(GROUP)], code`start`);
  return operatorFunction(
    spec,
    [input],
    block`${(overlaps || spec.merges) && declareMerge(spec)}
    const windows = new ${windows}<${key.type}, ${aggregation.type}>(${CONTEXT}, ${literal(window)}, {
      ${timingMembers(timing)}
      ${keyMembers(key)}
      codec: ${codecOf(aggregation)},
      create: () => (${aggregation.create}),
      ${overlaps && block`merge,`}
      emit(key, group, start, end) { ${emitLive(input, result)} },
    });
    ${declareUnfolding(spec, key, code`(time, key) => windows.accumulator(time, key)`, dropLate)}
    return (${change(input)}) => {
      ${readTime(spec, code`windows.progress.now()`)}
      ${unfold(spec, code`time`)}
      const group = windows.accumulator(time, ${key.of(ROW)});
      if (group === undefined) return ${dropLate}(${asItCame(spec)}, time);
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
  const dropLate = lateCounter("the window aggregate", input.row);
  return operatorFunction(
    spec,
    [input],
    block`${spec.merges && declareMerge(spec)}
    const groupOf = ${runtime("windowGroups")}<${key.type}, ${aggregation.type}>(${CONTEXT}, {
      ${timingMembers(timing)}
      ${keyMembers(key)}
      ${spreadMember(input.row, others, spec.spreadKeys)}
      codec: ${codecOf(aggregation)},
      create: () => (${aggregation.create}),
      emit(key, group, end) { ${emitLive(input, buildRow(output.row, [...keys, ...aggregation.results(GROUP)]))} },
    });
    ${declareUnfolding(spec, key, code`groupOf`, code`(row, end) => ${dropLate}(row, ${lastMoment(timing)})`)}
    return (${change(input)}) => {
      const end = ${requiredTime(input.row, ROW, end)};
      ${unfold(spec, code`end`)}
      const group = groupOf(end, ${key.of(ROW)});
      if (group === undefined) return ${dropLate}(${asItCame(spec)}, ${lastMoment(timing)});
      ${apply(spec)}
    };`,
  );
}

function declareMerge({ input, aggregation }: Grouping): Code {
  return block`function merge(into: ${aggregation.type}, from: ${aggregation.type}): void {
    ${input.updating && block`into.liveRows += from.liveRows;`}
    ${aggregation.merge(code`into`, code`from`)}
  }`;
}

function declareUnfolding(
  { input, aggregation, merges }: Grouping,
  key: RowKey,
  groupAt: Code,
  dropLate: Code,
): Code | undefined {
  if (!merges) return undefined;
  return block`const unfold = ${runtime("foldedGroups")}<${input.row.type}, ${key.type}, ${aggregation.type}>({
    ${key.codec && block`keyCodec: ${key.codec},`}
    codec: ${codecOf(aggregation)},
    groupAt: ${groupAt},
    merge,
    dropLate: ${dropLate},
  });`;
}

function unfold({ input, merges }: Grouping, time: Code): Code | undefined {
  if (!merges) return undefined;
  const folded = readField(input.row, ROW, input.row.fields.length - 1).code;
  return block`if (${folded} !== null) return unfold(row, ${time}, ${folded});`;
}

/** A late row is handed to the host without the field that the local phase added. */
function asItCame({ input: { row }, merges }: Grouping): Code {
  return merges ? buildRow({ ...row, fields: row.fields.slice(0, -1) }, passedOn(row).slice(0, -1)) : ROW;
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
