import type { DataType } from "../../runtime/types/data-type.ts";
import { block, code, local, NOTHING, runtime, type Code } from "../code/index.ts";
import type { Computation, Formula } from "../operators/computation.ts";
import { valueType } from "../rows/value-type.ts";
import type { Place, Placed } from "./place.ts";

/** A rank, which depends on the rows before this one. */
export function ranking(value: (place: Place) => Code): Placed {
  return { reach: { before: Infinity, after: 0 }, value: (place) => ({ setup: NOTHING, value: value(place) }) };
}

/** A share of the partition, which depends on its size. */
export function distribution(value: (place: Place) => Code): Placed {
  return { ...ranking(value), reach: { before: Infinity, after: Infinity } };
}

export interface Neighbour {
  readonly type: DataType;
  readonly value: Formula;
  /** -1 looks back. */
  readonly direction: -1 | 1;
  /** A formula gives a `number`, or NULL, which makes the result NULL. */
  readonly offset: number | Formula;
  readonly fallback: Formula;
  readonly ignoresNulls: boolean;
}

/** LAG and LEAD. */
export function neighbour(spec: Neighbour): Placed {
  const { offset, direction, ignoresNulls } = spec;
  if (typeof offset !== "number") {
    return { reach: { before: Infinity, after: Infinity }, value: (place) => atComputedOffset(spec, offset, place) };
  }
  const steps = offset * direction;
  const far = ignoresNulls ? Infinity : Math.abs(steps);
  return {
    reach: { before: steps < 0 ? far : 0, after: steps > 0 ? far : 0 },
    value(place) {
      const result = local(place.column);
      const shifted = steps < 0 ? code`${place.index} - ${-steps}` : code`${place.index} + ${steps}`;
      const position = ignoresNulls ? skippingNulls(spec, place, code`${steps}`) : shifted;
      return {
        setup: block`let ${result}: ${valueType(spec.type)};
        ${assign(result, spec, place, position)}`,
        value: result,
      };
    },
  };
}

function atComputedOffset(spec: Neighbour, offset: Formula, place: Place): Computation {
  const [result, distance] = [local(place.column), local(`${place.column} offset`)];
  const { setup, value } = place.evaluate(offset, place.row);
  const steps = spec.direction < 0 ? code`-${distance}` : distance;
  const position = spec.ignoresNulls ? skippingNulls(spec, place, steps) : code`${place.index} + ${steps}`;
  return {
    setup: block`${setup}
      const ${distance} = ${value};
      let ${result}: ${valueType(spec.type)} = null;
      if (${distance} !== null) { ${assign(result, spec, place, position)} }`,
    value: result,
  };
}

function assign(result: Code, spec: Neighbour, place: Place, target: Code): Code {
  const [position, other] = [local(`${place.column} at`), code`other`];
  const [found, missing] = [place.evaluate(spec.value, other), place.evaluate(spec.fallback, place.row)];
  return block`const ${position} = ${target};
    if (${position} >= 0 && ${position} < ${place.size}) {
      const ${other} = ${place.rowAt(position)};
      ${found.setup}
      ${result} = ${found.value};
    } else {
      ${missing.setup}
      ${result} = ${missing.value};
    }`;
}

function skippingNulls(spec: Neighbour, place: Place, steps: Code): Code {
  const [position, other] = [code`position`, code`other`];
  const { setup, value } = place.evaluate(spec.value, other);
  const stepper = place.once(
    "step over nulls",
    code`${runtime("stepperAmong")}(${place.size}, (${position}) => {
      const ${other} = ${place.rowAt(position)};
      ${setup}
      return ${value} !== null;
    })`,
  );
  return code`${stepper}(${place.index}, ${steps})`;
}
