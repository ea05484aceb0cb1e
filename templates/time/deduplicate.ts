// Keeps the first or the last row of each key by event time.
import { block, code, runtime, type Code } from "../code/index.ts";
import { declareState, rowKey } from "../keys/key.ts";
import { retainRow } from "../keys/retain.ts";
import { NUMBER, storedRow } from "../keys/stored.ts";
import { CONTEXT, operatorFunction, type OperatorSpec } from "../operators/operator-function.ts";
import { rowCodec } from "../rows/row-codec.ts";
import { buildRow, type Edge } from "../rows/row-shape.ts";
import { spreadOf } from "./holding.ts";
import { lateCounter, passedOn, requiredTime, ROW } from "./timing.ts";

/** The output is the input's rows, or has a rank of 1 after their fields. */
export interface DeduplicateSpec extends OperatorSpec {
  readonly input: Edge;
  readonly keys: readonly number[];
  readonly time: number;
}

/** A key's earliest row so far waits for the watermark. After that, only its time is held, until that expires. */
export function keepFirstByTime(spec: DeduplicateSpec): Code {
  const { input } = spec;
  const key = rowKey(input.row, spec.keys);
  const spread = spreadOf(input.row, spec.keys, ROW);
  return operatorFunction(
    spec,
    [input],
    block`const earliest = ${declareState("earliest", key, NUMBER)};
    const candidates = new ${runtime("TimeQueue")}<${input.row.type}>(${CONTEXT}, {
      name: "candidates",
      codec: ${rowCodec(input.row)},
      ${spread && block`spread: ${spread},`}
      release(rows, time) {
        for (const row of rows) if ((earliest.get(${key.of(ROW)}) ?? time) === time) next(${outputRow(spec)});
      },
    });
    return (row) => {
      const time = ${requiredTime(input.row, ROW, spec.time)};
      const key = ${key.of(ROW)};
      if (time >= (earliest.get(key) ?? Infinity)) return;
      if (time < ${CONTEXT}.watermark) return ${lateCounter("keeping the first row", input.row)}(row, time);
      earliest.set(key, time);
      candidates.add(time, ${retainRow(input.row, ROW)});
    };`,
  );
}

/** No row is late for this. Unless updates must retract, it holds each key's latest time and not its row. */
export function keepLastByTime(spec: DeduplicateSpec, retracts: boolean): Code {
  const { input, output } = spec;
  const key = rowKey(input.row, spec.keys);
  const previous = code`previous`;
  const [previousTime, stored, held] = retracts
    ? [requiredTime(output.row, previous, spec.time), storedRow(output.row), retainRow(output.row, code`result`)]
    : [previous, NUMBER, code`time`];
  return operatorFunction(
    spec,
    [input],
    block`const latest = ${declareState("latest", key, stored)};
    return (row) => {
      const time = ${requiredTime(input.row, ROW, spec.time)};
      const key = ${key.of(ROW)};
      const previous = latest.get(key);
      if (previous !== undefined && time < ${previousTime}) return;
      const result = ${outputRow(spec)};
      latest.set(key, ${held});
      ${retracts && block`if (previous !== undefined) next(previous, ${runtime("UPDATE_BEFORE")});`}
      next(result, previous === undefined ? ${runtime("INSERT")} : ${runtime("UPDATE_AFTER")});
    };`,
  );
}

function outputRow({ input, output }: DeduplicateSpec): Code {
  return output.row === input.row ? ROW : buildRow(output.row, [...passedOn(input.row), code`1`]);
}
