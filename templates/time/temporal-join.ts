// FOR SYSTEM_TIME AS OF. The runtime finds each left row's candidates, and the code here joins it with them.
import { block, code, commas, operatorConstant, runtime, type Code } from "../code/index.ts";
import { joinKey, sideOf, type JoinSpec } from "../joins/join-sides.ts";
import { retainRow } from "../keys/retain.ts";
import { rowKeyType } from "../keys/row-identity.ts";
import type { Formula } from "../operators/computation.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import { buildRow, readFields } from "../rows/row-shape.ts";
import { codecOf, heldChange, keyMembers, storedChange } from "./holding.ts";
import { bothFields, joinCodecs, keyOfSide, SIDES, sideSpread } from "./join-parts.ts";
import { change, requiredTime } from "./timing.ts";

export interface VersionedJoinSpec extends JoinSpec {
  readonly leftTime: number;
  readonly rightTime: number;
}

export function joinVersions(spec: VersionedJoinSpec): Code {
  const { left, right } = spec;
  const key = joinKey(spec);
  const retained = retainRow(right.row, SIDES.right);
  const version = right.updating ? code`kind === ${runtime("DELETE")} ? null : ${retained}` : retained;
  const held = left.updating ? code`[left]` : SIDES.left;
  const emit = block`next(${change(left, sideOf(spec, "left").pair(SIDES.left, SIDES.right))});`;
  return operatorFunction(
    spec,
    [left, right],
    block`const join = new ${runtime("VersionedJoin")}<${storedChange(left).type}, ${right.row.type}, ${key.type}>(${CONTEXT}, {
      ${keyMembers(key)}
      ${joinCodecs(spec, codecOf(storedChange(left)))}
      leftKey: (${held}) => (${keyOfSide(spec, "left")}),
      ${sideSpread(spec, "left", held)}
      ${emitMember(spec, emit, sideSpread(spec, "left"))}
    });
    return [
      (${change(left, SIDES.left)}) =>
        join.addLeft(${requiredTime(left.row, SIDES.left, spec.leftTime)}, ${heldChange(left, retainRow(left.row, SIDES.left))}),
      (${change(right, SIDES.right)}) => {
        ${right.updating && block`if (kind === ${runtime("UPDATE_BEFORE")}) return;`}
        join.addVersion(${requiredTime(right.row, SIDES.right, spec.rightTime)}, ${keyOfSide(spec, "right")}, ${version});
      },
    ];`,
  );
}

/** `right` describes the rows that the table gives. */
export interface LookupJoinSpec extends JoinSpec {
  /** A `LookupFactory` for the right fields of the keys. */
  readonly table: Code;
  /** The output's fields after the left's, each over both sides. */
  readonly outputs: readonly Formula[];
}

export function joinByLookup(spec: LookupJoinSpec): Code {
  const { left, right } = spec;
  const outputs = spec.outputs.map((formula) => formula(bothFields(spec)));
  const values = [...readFields(left.row, SIDES.left).map((field) => field.code), ...outputs.map(({ value }) => value)];
  const emit = block`${outputs.map(({ setup }) => setup)}
    next(${change(left, buildRow(spec.output.row, values))});`;
  const keyFields = sideOf(spec, "left").keyFields(SIDES.left);
  const key = keyOfSide(spec, "left", code`[${commas(keyFields.map((field) => field.code))}]`);
  return operatorFunction(
    spec,
    [left],
    block`const lookUp = ${runtime("lookupJoin")}<${storedChange(left).type}, ${right.row.type}>(${CONTEXT}, {
      table: ${spec.table},
      ${emitMember(spec, emit)}
    });
    return (${change(left, SIDES.left)}) => lookUp(${heldChange(left, SIDES.left)}, ${key});`,
  );
}

function paddedRow({ left, output }: JoinSpec): Code {
  const values = readFields(left.row, SIDES.left).map((field) => field.code);
  return buildRow(
    output.row,
    output.row.fields.map((_, index) => values[index] ?? code`null`),
  );
}

function emitMember(spec: JoinSpec, emitPair: Code, spread?: Code): Code {
  const { left, right } = spec;
  const side = sideOf(spec, "left");
  const pads = spec.joinType === "left";
  const remembered = operatorConstant(
    "remembered",
    block`${runtime("rememberedMatches")}<${left.row.type}, ${right.row.type}>(${CONTEXT}, {
      keyType: ${rowKeyType(left.row)},
      ${spread}
      ${joinCodecs(spec)}
    })`,
  );
  return block`emit(${heldChange(left, SIDES.left)}, found) {
    ${pads && block`let matched = false;`}
    for (const right of ${left.updating ? code`${remembered}(left, kind, found)` : code`found`}) {
      ${side.skipMismatch(SIDES.left, SIDES.right)}
      ${pads && block`matched = true;`}
      ${emitPair}
    }
    ${pads && block`if (!matched) next(${change(left, paddedRow(spec))});`}
  },`;
}
