import type { Code } from "../code/index.ts";
import type { RowKey } from "../keys/key.ts";
import type { OperatorSpec } from "../operators/operator-function.ts";
import { buildRow, readFields, type Edge } from "../rows/row-shape.ts";

export interface RankSpec extends OperatorSpec {
  readonly input: Edge;
  /** The partition's. */
  readonly key: RowKey;
  /** It takes any objects that have the `compared` fields. */
  readonly compare: Code;
  readonly compared: readonly number[];
  readonly rankFunction: "ROW_NUMBER" | "RANK" | "DENSE_RANK";
  /** The ranks that are kept, from 1, both included. `last` may be `Infinity`. */
  readonly first: number;
  readonly last: number;
  /** If not, the output's rows are the input's own. */
  readonly outputsRank: boolean;
}

/** The output for a row of the input. */
export function rankedRow({ input, output, outputsRank }: RankSpec, row: Code, rank: Code): Code {
  return outputsRank ? buildRow(output.row, [...readFields(input.row, row).map(({ code }) => code), rank]) : row;
}
