import { at } from "../../../runtime/types/at.ts";
import type { DataType } from "../../../runtime/types/data-type.ts";
import { joinTerms } from "../join-terms.ts";
import type { RankTerms } from "../logical/relational.ts";
import type { JoinTerms } from "../physical/relational.ts";
import { inputsOf, type BinaryRel, type RelNode, type SingleRel } from "../rel-node.ts";
import { columnEstimates, tableRows } from "./columns.ts";
import { cached } from "./provider.ts";
import { selectivity } from "./selectivity.ts";

const ELEMENTS_PER_COLLECTION = 4;
/** How many rows are taken to share a group whose keys have not been counted. */
const ROWS_PER_GROUP = 10;
/** Keeps the costs of a long chain of cross joins finite, and so comparable. */
const MOST_ROWS = 1e100;

const FIXED_BYTES = 8;
const VARYING_BYTES = 24;
const VARYING: ReadonlySet<DataType["kind"]> = new Set(["VARCHAR", "VARBINARY", "ARRAY", "MAP", "MULTISET", "ROW"]);

/** How many rows a node gives, logical or physical. Never less than one, so that no plan above it looks free. */
export const estimatedRows: (rel: RelNode) => number = cached((rel) =>
  Math.min(MOST_ROWS, Math.max(1, countRows(rel))),
);

/** Roughly: nothing counts the length of text, or the elements of a collection. */
export function estimatedBytes(rel: RelNode): number {
  const widths = rel.fields.map(({ type }) => (VARYING.has(type.kind) ? VARYING_BYTES : FIXED_BYTES));
  return estimatedRows(rel) * widths.reduce((sum, width) => sum + width, 0);
}

/** How many different combinations of values the fields have. */
export function distinctRows(rel: RelNode, fields: readonly number[]): number {
  const columns = fields.map((field) => at(columnEstimates(rel), field));
  const combinations = columns.reduce((product, { distinct }) => product * distinct, 1);
  const most = estimatedRows(rel) / (columns.every(({ counted }) => counted) ? 1 : ROWS_PER_GROUP);
  return Math.max(1, Math.min(combinations, most));
}

function countRows(rel: RelNode): number {
  switch (rel.kind) {
    case "TableScan":
      return Math.min(tableRows(rel), rel.limit ?? Infinity);
    case "Values":
      return rel.rows.length;
    case "Filter":
    case "Calc":
      return estimatedRows(rel.input) * selectivity(rel.condition, columnEstimates(rel.input));
    case "Union":
      return rel.inputs.reduce((sum, input) => sum + estimatedRows(input), 0);
    case "Expand":
      return estimatedRows(rel.input) * rel.projections.length;
    case "Unnest":
      return estimatedRows(rel.input) * ELEMENTS_PER_COLLECTION;
    case "Join":
      return joinRows(rel, joinTerms(rel));
    case "StreamJoin":
    case "HashJoin":
    case "SortMergeJoin":
    case "NestedLoopJoin":
      return joinRows(rel, rel);
    case "Sort":
    case "Limit":
    case "SortLimit":
      return Math.min(estimatedRows(rel.input) - rel.offset, rel.fetch ?? Infinity);
    case "Rank":
    case "TopN":
    case "SortedRank":
      return rankedRows(rel);
    case "LocalSortLimit":
      return Math.min(estimatedRows(rel.input), rel.fetch);
    case "Deduplicate":
      return distinctRows(rel.input, rel.keys);
    default:
      if ("groupKeys" in rel) return distinctRows(rel.input, rel.groupKeys);
      return inputsOf(rel).reduce((most, input) => Math.max(most, estimatedRows(input)), 0);
  }
}

function rankedRows({ input, partitionKeys, first, last }: SingleRel & RankTerms): number {
  return Math.min(estimatedRows(input), distinctRows(input, partitionKeys) * (last - first + 1));
}

function joinRows({ left, right }: BinaryRel, terms: JoinTerms): number {
  const leftRows = estimatedRows(left);
  const rightRows = estimatedRows(right);
  const residual = selectivity(terms.residual, [...columnEstimates(left), ...columnEstimates(right)]);
  const matches = (leftRows * rightRows * residual) / keyValues(left, right, terms);
  switch (terms.joinType) {
    case "inner":
      return matches;
    case "left":
      return Math.max(matches, leftRows);
    case "right":
      return Math.max(matches, rightRows);
    case "full":
      return Math.max(matches, leftRows, rightRows);
    case "semi":
      return Math.min(matches, leftRows);
    case "anti":
      return Math.max(leftRows - matches, leftRows / 2);
  }
}

/** How many values the join key draws from. The parts of a composite key are seldom independent, so its size is capped. */
function keyValues(left: RelNode, right: RelNode, { keys }: JoinTerms): number {
  const sizes = keys.map((key) =>
    Math.max(at(columnEstimates(left), key.left).distinct, at(columnEstimates(right), key.right).distinct),
  );
  const cap = sizes.reduce((most, size) => Math.max(most, size), Math.max(estimatedRows(left), estimatedRows(right)));
  return Math.min(
    cap,
    sizes.reduce((product, size) => product * size, 1),
  );
}
