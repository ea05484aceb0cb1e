import { listCodec } from "../../checkpoint/codec.ts";
import { isRetraction, type RowKind } from "../../job/changes.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { KeyType } from "../../state/key-type.ts";
import { keyedState } from "../../state/keyed-state.ts";
import type { JoinCodecs, JoinSpread } from "./join-spec.ts";

/**
 * For a temporal join of an updating input. A retraction must repeat the rows that were emitted, though the table has
 * moved on. So the returned function gives an addition the rows that were just found, and a retraction those again.
 */
export function rememberedMatches<Left, Right>(
  context: OperatorContext,
  spec: JoinCodecs<Left, Right> & JoinSpread<Left, Right> & { readonly keyType: KeyType<Left> },
): (left: Left, kind: RowKind, found: readonly Right[]) => readonly Right[] {
  const remembered = keyedState<Left, Right[][]>(context, "matches", spec.keyType, {
    key: spec.leftCodec,
    value: listCodec(listCodec(spec.rightCodec)),
    spread: spec.leftSpread,
  });
  return (left, kind, found) => {
    const copies = remembered.get(left);
    if (isRetraction(kind)) {
      if (copies?.length === 1) remembered.delete(left);
      return copies?.pop() ?? found;
    }
    if (copies === undefined) remembered.set(left, [[...found]]);
    else copies.push([...found]);
    return found;
  };
}
