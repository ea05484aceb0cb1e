import { block, code, runtime, type Code } from "../code/index.ts";
import { joinKey, type JoinSpec, type SideName } from "../joins/join-sides.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import { joinCodecs, joinOutcomes, keyOfSide, SIDES, sideSpread } from "./join-parts.ts";
import { lastMoment, lateCounter, requiredTime, timingMembers, type Timing } from "./timing.ts";

export interface WindowJoinSpec extends JoinSpec {
  readonly timing: Timing;
  /** The field of each side that holds its window's end. */
  readonly ends: Readonly<Record<SideName, number>>;
}

export function joinPerWindow(spec: WindowJoinSpec): Code {
  const { left, right, timing } = spec;
  const key = joinKey(spec);
  const take = (side: SideName, add: Code): Code => {
    const [shape, row] = [spec[side].row, SIDES[side]];
    return block`(${row}) => {
      const end = ${requiredTime(shape, row, spec.ends[side])};
      if (!${add}(end, ${retainRow(shape, row)})) ${lateCounter("the window join", shape)}(${row}, ${lastMoment(timing)});
    }`;
  };
  return operatorFunction(
    spec,
    [left, right],
    block`const join = new ${runtime("WindowJoin")}<${left.row.type}, ${right.row.type}, ${key.type}>(${CONTEXT}, {
      ${timingMembers(timing)}
      keyType: ${key.keyType},
      leftKey: (left) => (${keyOfSide(spec, "left")}),
      rightKey: (right) => (${keyOfSide(spec, "right")}),
      ${sideSpread(spec, "left")}
      ${sideSpread(spec, "right")}
      ${joinCodecs(spec)}
      ${joinOutcomes(spec)}
    });
    return [${take("left", code`join.addLeft`)}, ${take("right", code`join.addRight`)}];`,
  );
}
