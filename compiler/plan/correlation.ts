import { inputsOf, type RelNode } from "./rel-node.ts";
import type { RexCorrelatedRef, RexNode } from "./rex-node.ts";
import { transform } from "./rex.ts";

const freeCorrelations = new WeakMap<RelNode, ReadonlySet<number>>();

/** Whether the plan reads the outer row of an enclosing `Correlate` with this id. */
export function readsCorrelation(rel: RelNode, correlation: number): boolean {
  return correlationsOf(rel).has(correlation);
}

/** Whether the plan reads any outer row. */
export function isCorrelated(rel: RelNode): boolean {
  return correlationsOf(rel).size > 0;
}

/** The nodes of the plan that read that outer row, themselves or through their inputs. */
export function correlatedNodes(rel: RelNode, correlation: number): RelNode[] {
  const readers = new Set(readsCorrelation(rel, correlation) ? [rel] : []);
  for (const reader of readers)
    for (const input of inputsOf(reader)) if (readsCorrelation(input, correlation)) readers.add(input);
  return [...readers];
}

/** The fields of that outer row which the plan reads. */
export function correlatedFields(rel: RelNode, correlation: number): number[] {
  const refs = correlatedNodes(rel, correlation).flatMap(expressionsOf).flatMap(correlatedRefs);
  return [...new Set(refs.filter((ref) => ref.correlation === correlation).map(({ index }) => index))];
}

/** Rewrites an expression over the left side of a `Correlate`, for use within its right side. */
export function correlated(rex: RexNode, correlation: number): RexNode {
  return transform(rex, (part) => (part.kind === "InputRef" ? { ...part, kind: "CorrelatedRef", correlation } : part));
}

export function correlatedRefs(rex: RexNode): RexCorrelatedRef[] {
  if (rex.kind === "Call") return rex.operands.flatMap(correlatedRefs);
  return rex.kind === "CorrelatedRef" ? [rex] : [];
}

function correlationsOf(rel: RelNode): ReadonlySet<number> {
  const known = freeCorrelations.get(rel);
  if (known !== undefined) return known;
  const found = new Set(inputsOf(rel).flatMap((input) => [...correlationsOf(input)]));
  if (rel.kind === "Correlate" && !readsCorrelation(rel.left, rel.correlation)) found.delete(rel.correlation);
  for (const { correlation } of expressionsOf(rel).flatMap(correlatedRefs)) found.add(correlation);
  freeCorrelations.set(rel, found);
  return found;
}

/** The expressions in which analysis allows an outer row to be read. */
function expressionsOf(rel: RelNode): readonly RexNode[] {
  switch (rel.kind) {
    case "Filter":
    case "Join":
    case "TemporalJoin":
      return [rel.condition];
    case "Project":
      return rel.expressions;
    case "Values":
      return rel.rows.flat();
    case "Unnest":
      return [rel.collection, rel.condition];
    default:
      return [];
  }
}
