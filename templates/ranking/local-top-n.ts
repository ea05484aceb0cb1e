import { at } from "../../runtime/types/at.ts";
import { block, code, object, runtime, type Code } from "../code/index.ts";
import { retainValue } from "../keys/retain.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import { pickedType, readField } from "../rows/row-shape.ts";
import type { RankSpec } from "./ranked-row.ts";

const ROW = code`row`;

/** Before an Exchange. With one copy there is nothing to gain. */
export function localTopN(spec: RankSpec): Code {
  const { input, key, compare, compared, last } = spec;
  const orderOfRow = object(
    compared.map((index) => [at(input.row.fields, index).name, retainValue(readField(input.row, ROW, index))]),
  );
  return operatorFunction(
    spec,
    [input],
    block`if (${CONTEXT}.share.count === 1) return next;
    const best = new ${runtime("HotRanks")}<${pickedType(input.row, compared)}, ${key.type}>({
      keyType: ${key.keyType},
      compare: ${compare},
      last: ${last},
      retain: (row) => (${orderOfRow}),
    });
    return (row) => {
      if (best.admits(${key.of(ROW)}, row)) next(row);
    };`,
  );
}
