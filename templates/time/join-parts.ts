// The code that the joins of this folder share.
import { block, code, isEmpty, type Code } from "../code/index.ts";
import { sideOf, type JoinSpec, type SideName } from "../joins/join-sides.ts";
import { rowCodec } from "../rows/row-codec.ts";
import { readFields, type TypedCode } from "../rows/row-shape.ts";
import { spreadOf } from "./holding.ts";

/** The variable that holds each side's row. */
export const SIDES: Readonly<Record<SideName, Code>> = { left: code`left`, right: code`right` };

/** The key of a side's row, or `undefined` if a NULL keeps it from equalling any other. */
export function keyOfSide(spec: JoinSpec, name: SideName, key = sideOf(spec, name).key(SIDES[name])): Code {
  const unmatchable = sideOf(spec, name).unmatchable(SIDES[name]);
  return unmatchable ? code`${unmatchable} ? undefined : ${key}` : key;
}

export function bothFields({ left, right }: JoinSpec): TypedCode[] {
  return [...readFields(left.row, SIDES.left), ...readFields(right.row, SIDES.right)];
}

/** The members of the runtime's `JoinCodecs`. */
export function joinCodecs({ left, right }: JoinSpec, leftCodec = rowCodec(left.row)): Code {
  return block`leftCodec: ${leftCodec}, rightCodec: ${rowCodec(right.row)},`;
}

/** One member of the runtime's `JoinSpread`, with its comma. */
export function sideSpread(spec: JoinSpec, name: SideName, parameter = SIDES[name]): Code | undefined {
  const fields = spec.keys.map((key) => key[name]);
  const spread = spreadOf(spec[name].row, fields, SIDES[name], parameter);
  return spread && (name === "left" ? block`leftSpread: ${spread},` : block`rightSpread: ${spread},`);
}

/** The members of the runtime's `JoinOutcomes`. */
export function joinOutcomes(spec: JoinSpec): Code {
  const test = spec.residual?.(bothFields(spec));
  const body = test && (isEmpty(test.setup) ? test.value : block`{ ${test.setup} return ${test.value}; }`);
  const matches = body && block`matches: (left, right) => ${body},`;
  if (spec.joinType === "semi") return block`${matches} leftMatched: next,`;
  if (spec.joinType === "anti") return block`${matches} leftAlone: next,`;
  const [left, right] = [sideOf(spec, "left"), sideOf(spec, "right")];
  return block`${matches}
    pair: (left, right) => next(${left.pair(SIDES.left, SIDES.right)}),
    ${left.alone === "unmatched" && block`leftAlone: (left) => next(${left.single(SIDES.left)}),`}
    ${right.alone === "unmatched" && block`rightAlone: (right) => next(${right.single(SIDES.right)}),`}`;
}
