// Whether it pays to thin rows out before an Exchange.
import type { Settings } from "../../catalog/settings.ts";
import { columnEstimates } from "../../plan/metadata/columns.ts";
import { distinctRows, estimatedRows } from "../../plan/metadata/rows.ts";
import type { AggregateTerms } from "../../plan/physical/relational.ts";
import type { RelNode } from "../../plan/rel-node.ts";

/** Fewer rows than this are shipped in a millisecond. */
const FEWEST_ROWS = 10_000;
/** With more distinct keys than this share of the rows, too few rows can belong to hot ones. */
const MOST_DISTINCT = 0.75;

export function wantsTwoPhases({ groupKeys }: AggregateTerms, input: RelNode, settings: Settings): boolean {
  if (settings.aggregatePhases !== "auto") return settings.aggregatePhases === "two_phase";
  const counted = groupKeys.every((key) => columnEstimates(input)[key]?.counted);
  const isNearlyUnique = counted && distinctRows(input, groupKeys) > MOST_DISTINCT * estimatedRows(input);
  return isWorthThinning(input, settings) && !isNearlyUnique;
}

export function isWorthThinning(input: RelNode, { parallelism }: Settings): boolean {
  return parallelism !== 1 && estimatedRows(input) >= FEWEST_ROWS;
}
