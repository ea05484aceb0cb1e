import { block, code, runtime, type Code } from "../code/index.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import type { RankSpec } from "./ranked-row.ts";

const ROW = code`row`;

/** Before an Exchange. With one copy there is nothing to gain. */
export function localTopN(spec: RankSpec): Code {
  const { input, key, compare, last } = spec;
  return operatorFunction(
    spec,
    [input],
    block`if (${CONTEXT}.share.count === 1) return next;
    const best = new ${runtime("HotRanks")}<${input.row.type}, ${key.type}>({
      keyType: ${key.keyType},
      compare: ${compare},
      last: ${last},
      retain: (row) => ${retainRow(input.row, ROW)},
    });
    return (row) => {
      if (best.admits(${key.of(ROW)}, row)) next(row);
    };`,
  );
}
