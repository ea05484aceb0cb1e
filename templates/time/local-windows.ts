// The steps that thin a window's rows out before their Exchange.
import type { AlignedWindow } from "../../runtime/time/window.ts";
import type { Aggregation } from "../accumulators/aggregation.ts";
import { block, code, commas, literal, runtime, type Code } from "../code/index.ts";
import { rowKey } from "../keys/key.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { buildRow, readField, readFields, type Edge } from "../rows/row-shape.ts";
import { codecOf, keyMembers, spreadMember } from "./holding.ts";
import { millisOf, passedOn, ROW, timingMembers, type RowTime, type Timing } from "./timing.ts";

export interface SlicingSpec extends OperatorSpec {
  readonly input: Edge;
  /** If there is none, rows carry their windows, and `time` holds their ends. */
  readonly window: AlignedWindow | undefined;
  readonly time: RowTime;
  readonly timing: Timing;
  readonly keys: readonly number[];
}

export interface LocalWindowsSpec extends SlicingSpec {
  readonly spreadKeys: readonly number[];
  readonly aggregation: Aggregation;
}

/** Its output has the input's fields, and then the bytes of folded groups, or `null` for a row that stands for itself. */
export function foldWindows(spec: LocalWindowsSpec): Code {
  const { input, output, aggregation } = spec;
  const key = rowKey(input.row, spec.keys);
  return operatorFunction(
    spec,
    [input],
    block`function send(row: ${input.row.type}, folded: Uint8Array | null): void {
      next(${buildRow(output.row, [...passedOn(input.row), code`folded`])});
    }
    if (!${runtime("foldsLocally")}(${CONTEXT})) return (row) => send(row, null);
    const windows = new ${runtime("LocalWindows")}<${input.row.type}, ${key.type}, ${aggregation.type}>(${CONTEXT}, {
      ${slicingMembers(spec)}
      ${keyMembers(key)}
      ${spreadMember(input.row, spec.keys, spec.spreadKeys)}
      codec: ${codecOf(aggregation)},
      create: () => (${aggregation.create}),
      retain: (row) => ${retainRow(input.row, ROW)},
      send,
    });
    return (row) => {
      ${whenNull(spec, [spec.time], code`send(row, null)`)}
      const group = windows.groupOf(${commas([ROW, key.of(ROW), timeOf(spec)])});
      if (group === undefined) return send(row, null);
      ${aggregation.add(code`group`, readFields(input.row, ROW))}
    };`,
  );
}

export interface PeakFilterSpec extends SlicingSpec {
  readonly peak: "MAX" | "MIN";
  readonly value: number;
  readonly meets: { readonly lower: number; readonly upper: number } | undefined;
}

export function dropBeatenRows(spec: PeakFilterSpec): Code {
  const { input, meets } = spec;
  const key = rowKey(input.row, spec.keys);
  const value = readField(input.row, ROW, spec.value).code;
  return operatorFunction(
    spec,
    [input],
    block`const isBeaten = ${runtime("windowPeaks")}<${key.type}>(${CONTEXT}, {
      ${slicingMembers(spec)}
      keyType: ${key.keyType},
      peak: ${literal(spec.peak)},
      ${meets && block`meets: ${literal({ ...meets })},`}
    });
    return (row) => {
      ${whenNull(spec, [spec.time, spec.value], code`next(row)`)}
      if (!isBeaten(${commas([timeOf(spec), key.of(ROW), value])})) next(row);
    };`,
  );
}

function slicingMembers({ timing, window }: SlicingSpec): Code {
  return block`${timingMembers(timing)} ${window && block`window: ${literal(window)},`}`;
}

function timeOf({ input, window, time }: SlicingSpec): Code | undefined {
  if (time === "processing") return undefined;
  const millis = millisOf(readField(input.row, ROW, time));
  return window === undefined ? code`${millis} - 1` : millis;
}

/** A row with a NULL in one of these fields is passed on, for the next operator to deal with. */
function whenNull({ input }: SlicingSpec, fields: readonly RowTime[], pass: Code): Code {
  const read = [...new Set(fields)].flatMap((field) =>
    field === "processing" ? [] : readField(input.row, ROW, field),
  );
  return block`${read.map((field) => field.type.nullable && block`if (${field.code} === null) return ${pass};`)}`;
}
