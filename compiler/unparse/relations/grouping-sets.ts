import { at } from "../../../runtime/types/at.ts";
import { groupingMask, repetition, type GroupingSet } from "../../analyze/query/grouping-sets.ts";
import type { Expand } from "../../plan/logical/common.ts";
import type { RelNode } from "../../plan/rel-node.ts";
import { isLiteral } from "../../plan/rex.ts";
import { call, having, list, sql, type Sql } from "../text/sql.ts";

/** Decorrelating adds fields after the set's number, and then it is only an expansion. */
export function isOfGroupingSets(rel: RelNode): rel is Expand {
  return rel.kind === "Expand" && rel.projections.every((row, number) => isLiteral(at(row, row.length - 1), number));
}

/** After its input's fields, each projection has the keys, NULL where they are not in its set, and then its number. */
export function setsOf({ input, projections }: Expand): GroupingSet[] {
  return projections.map((projection) =>
    projection.slice(input.fields.length, -1).flatMap(({ kind }, key) => (kind === "InputRef" ? [key] : [])),
  );
}

export function groupingSets(sets: readonly GroupingSet[], keys: readonly Sql[]): Sql {
  const areDistinct = new Set(sets.map((set) => set.join())).size === sets.length;
  const arePrefixes = sets.every((set) => set.every((key, position) => key === position));
  if (areDistinct && arePrefixes && sets.length === keys.length + 1) return call("ROLLUP", keys);
  if (areDistinct && sets.length === 2 ** keys.length) return call("CUBE", keys);
  return sql`GROUPING SETS (${list(sets.map((set) => sql`(${list(set.map((key) => at(keys, key)))})`))})`;
}

/** The position of a group's set in the list. */
export function setNumber(sets: readonly GroupingSet[], keys: readonly Sql[]): Sql {
  const maskOf = groupingMask([...keys.keys()]);
  const hasRepeats = new Set(sets.map(maskOf)).size < sets.length;
  const mask = call("GROUPING", keys);
  const branches = sets.slice(1).map((set, index) => {
    const tests = [
      ...(keys.length > 0 ? [sql`${mask} = ${String(maskOf(set))}`] : []),
      ...(hasRepeats ? [`GROUP_ID() = ${repetition(set, index + 1, sets)}`] : []),
    ];
    return sql`WHEN ${list(tests, " AND ")} THEN ${String(index + 1)}`;
  });
  // It is seldom printed, so its size must not keep the expressions that could read it out of this SELECT.
  return { ...having("aggregate", sql`CASE ${list(branches, " ")} ELSE 0 END`), size: 1 };
}
