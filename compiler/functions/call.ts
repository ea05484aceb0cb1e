import { fleetingLiteral, literal, type Code } from "../../templates/code/index.ts";
import { positionOf } from "../diagnostics/span.ts";
import type { RexCall } from "../plan/rex-node.ts";
import type { Call, Emitter, Primitive } from "./definition.ts";

const LONGEST_SITE = 80;

export function callOf(rex: RexCall, timeZone: string | undefined): Call {
  return {
    operands: rex.operands,
    type: rex.type,
    timeZone,
    get site(): Code {
      return siteOf(rex);
    },
  };
}

export function emitterOf({ emit }: Primitive, call: Call): Emitter {
  return typeof emit === "function" ? emit(call) : emit;
}

function siteOf({ span, operator }: RexCall): Code {
  if (span === undefined) return literal(operator);
  const { file, start, end } = span;
  const text = file.text.slice(start, Math.min(end, start + 4 * LONGEST_SITE)).replace(/\s+/g, " ");
  const shown = text.length > LONGEST_SITE ? `${text.slice(0, LONGEST_SITE)}…` : text;
  const name = file.name.split(/[\\/]/).at(-1);
  return fleetingLiteral(`${shown} (${name}:${positionOf(span).line})`, `${shown} (${name})`);
}
