import { at } from "../../runtime/types/at.ts";
import type { DataType } from "../../runtime/types/data-type.ts";
import { block, code, literal, local, runtime, type Code } from "../code/index.ts";
import type { Formula } from "../operators/computation.ts";
import { CONTEXT } from "../operators/operator-function.ts";
import type { Step } from "./fuse.ts";

export interface WatermarkSpec {
  readonly rowtime: { readonly index: number; readonly name: string };
  readonly watermark: Formula;
  /** A timestamp of precision 3 or less. */
  readonly watermarkType: DataType;
  /** Whether a deletion may come with only its key, and so with no time. */
  readonly keyOnlyDeletes: boolean;
  /** Set if it need only rise in steps of so many milliseconds. */
  readonly grain: number | undefined;
}

/** The job passes a raised watermark on only after the row, so a row is never late by its own watermark. */
export function assignWatermark(spec: WatermarkSpec): Step["write"] {
  const { rowtime, watermark, watermarkType, keyOnlyDeletes, grain } = spec;
  const rounded = (millis: Code): Code =>
    grain === undefined ? millis : code`${runtime("coarseWatermark")}(${millis}, ${grain})`;
  return (inputs, then) => {
    const time = at(inputs, rowtime.index);
    const present = inputs.with(rowtime.index, { ...time, type: { ...time.type, nullable: false } });
    const { setup, value } = watermark(present);
    const raise = (units: Code): Code => block`${CONTEXT}.raiseWatermark(${rounded(inMillis(units, watermarkType))});`;
    const name = local("watermark");
    const raising = [
      setup,
      watermarkType.nullable ? block`const ${name} = ${value}; if (${name} !== null) ${raise(name)}` : raise(value),
    ];
    const refuse = block`${runtime("nullEventTime")}(${literal(rowtime.name)});`;
    const checked =
      keyOnlyDeletes && time.type.nullable
        ? block`if (${time.code} !== null) { ${raising} } else if (kind !== ${runtime("DELETE")}) ${refuse}`
        : [time.type.nullable && block`if (${time.code} === null) ${refuse}`, raising];
    return block`${[checked, then(inputs.map((input) => input.code))]}`;
  };
}

/** What is left of a WATERMARK clause in a job that ignores event time. */
export function requireEventTime({ index, name }: WatermarkSpec["rowtime"]): Step["write"] {
  return (inputs, then) => {
    const time = at(inputs, index);
    const check = block`if (${time.code} === null) ${runtime("nullEventTime")}(${literal(name)});`;
    return block`${[time.type.nullable && check, then(inputs.map((input) => input.code))]}`;
  };
}

function inMillis(units: Code, type: DataType): Code {
  const precision = "precision" in type ? type.precision : 3;
  return precision === 3 ? units : code`${units} * ${10 ** (3 - precision)}`;
}
