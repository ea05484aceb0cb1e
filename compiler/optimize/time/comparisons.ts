import type { IntervalJoin, WindowJoin } from "../../plan/physical/time.ts";
import type { RexNode } from "../../plan/rex-node.ts";
import { conjuncts, isCall } from "../../plan/rex.ts";

/** What a join requires of a field of one side and a field of the other, each counted within its side. */
export interface Comparison {
  readonly ours: number;
  readonly operator: string;
  readonly theirs: number;
}

const MIRRORED: Readonly<Record<string, string>> = { ">=": "<=", "<=": ">=" };

/** Those by `=`, `>=` and `<=`, as one side sees them. The bounds of a window join's windows are equal too. */
export function comparisonsOf(join: WindowJoin | IntervalJoin, side: "left" | "right"): Comparison[] {
  const equal = [...join.keys, ...(join.kind === "WindowJoin" ? equalBounds(join) : [])];
  const all = [
    ...equal.map(({ left, right }) => ({ ours: left, operator: "=", theirs: right })),
    ...conjuncts(join.residual).flatMap((term) => asComparison(term, join.left.fields.length) ?? []),
  ];
  return side === "left" ? all : all.map(mirrored);
}

function equalBounds({ leftBounds, rightBounds }: WindowJoin): { left: number; right: number }[] {
  return (["start", "end"] as const).map((bound) => ({ left: leftBounds[bound], right: rightBounds[bound] }));
}

function asComparison(term: RexNode, leftWidth: number): Comparison | undefined {
  if (!isCall(term, "=", ">=", "<=")) return undefined;
  const [a, b] = term.operands;
  if (a?.kind !== "InputRef" || b?.kind !== "InputRef") return undefined;
  const written = { ours: a.index, operator: term.operator, theirs: b.index };
  const { ours, operator, theirs } = a.index < b.index ? written : mirrored(written);
  return ours < leftWidth && theirs >= leftWidth ? { ours, operator, theirs: theirs - leftWidth } : undefined;
}

function mirrored({ ours, operator, theirs }: Comparison): Comparison {
  return { ours: theirs, operator: MIRRORED[operator] ?? operator, theirs: ours };
}
