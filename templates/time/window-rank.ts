import { block, code, literal, runtime, type Code } from "../code/index.ts";
import { rowComparator, type OrderKey } from "../keys/comparator.ts";
import { rowKey } from "../keys/key.ts";
import { retainRow } from "../keys/retain.ts";
import { CONTEXT, operatorFunction } from "../operators/operator-function.ts";
import { rowCodec } from "../rows/row-codec.ts";
import { buildRow } from "../rows/row-shape.ts";
import { keyMembers, spreadMember } from "./holding.ts";
import { lastMoment, lateCounter, passedOn, requiredTime, ROW, timingMembers } from "./timing.ts";
import type { PerWindowSpec } from "./window-aggregate.ts";

export interface WindowRankSpec extends PerWindowSpec {
  readonly rankFunction: "ROW_NUMBER" | "RANK" | "DENSE_RANK";
  /** What tells one partition from another within the windows that end together. */
  readonly partitionKeys: readonly number[];
  readonly collation: readonly OrderKey[];
  readonly first: number;
  readonly last: number;
  readonly outputsRank: boolean;
  readonly latestWins: boolean;
}

export function rankPerWindow(spec: WindowRankSpec): Code {
  const { input, output, timing } = spec;
  const key = rowKey(input.row, spec.partitionKeys);
  const ranked = (): Code => code`(row, rank) => next(${buildRow(output.row, [...passedOn(input.row), code`rank`])})`;
  return operatorFunction(
    spec,
    [input],
    block`const offer = ${runtime("windowRanks")}<${key.type}, ${input.row.type}>(${CONTEXT}, {
      ${timingMembers(timing)}
      rankFunction: ${literal(spec.rankFunction)},
      first: ${spec.first},
      last: ${spec.last},
      ${spec.latestWins && block`latestWins: true,`}
      ${keyMembers(key)}
      ${spreadMember(input.row, spec.partitionKeys, spec.spreadKeys)}
      rowCodec: ${rowCodec(input.row)},
      compare: ${rowComparator(input.row, spec.collation)},
      retain: (row) => ${retainRow(input.row, ROW)},
      emit: ${spec.outputsRank ? ranked() : code`(row) => next(row)`},
    });
    return (row) => {
      const end = ${requiredTime(input.row, ROW, spec.end)};
      if (!offer(end, ${key.of(ROW)}, row)) ${lateCounter("the window Top-N", input.row)}(row, ${lastMoment(timing)});
    };`,
  );
}
