import { INSERT_ONLY, isUpdating } from "../plan/changelog-mode.ts";
import type { Sink, TableScan } from "../plan/logical/common.ts";
import type { Distribution } from "../plan/traits.ts";
import { dependsOnArrival } from "./arrival-order.ts";
import { upstreamOf, type ExecEdge, type ExecGraph, type ExecNode } from "./exec-node.ts";
import { remembersResults } from "./state.ts";

/** Which nodes have a copy on every thread, and how rows get to them. Each of the others runs on the first thread alone. */
export interface Placement {
  readonly spread: ReadonlySet<ExecNode>;
  /** The edges that are not direct calls. */
  readonly shipping: ReadonlyMap<ExecEdge, Distribution>;
}

/** `isDivisible` says whether a connector may have a copy on each thread. */
export function placeOnThreads({ nodes }: ExecGraph, isDivisible: (rel: TableScan | Sink) => boolean): Placement {
  const hasOneCopy = (node: ExecNode): boolean =>
    node.rel.kind === "Sink" || node.rel.kind === "TableScan" ? !isDivisible(node.rel) : isNeverSpread(node);
  // One thread is one order. A single sink of a query with no Exchange keeps its input's too, which costs it little.
  const keepsOrder = (node: ExecNode): boolean =>
    dependsOnArrival(node) || (node.inputs.length > 0 && hasOneCopy(node) && !followsExchange(node));
  const serial = new Set(upstreamOf(nodes.filter(keepsOrder)));

  const spread = new Set<ExecNode>();
  const shipping = new Map<ExecEdge, Distribution>();
  for (const node of nodes.filter((each) => !serial.has(each))) {
    const isSpread = !hasOneCopy(node) && canSpread(node, spread);
    if (isSpread) spread.add(node);
    for (const edge of node.inputs) {
      if (isSpread && edge.distribution.kind !== "any") shipping.set(edge, edge.distribution);
      else if (!isSpread && spread.has(edge.from)) shipping.set(edge, { kind: "single" });
    }
  }
  return { spread, shipping };
}

/** What remembers its results for a retraction does so by whole rows, which no Exchange goes by. */
function isNeverSpread({ rel }: ExecNode): boolean {
  if (rel.kind === "Calc") return remembersResults(rel);
  if (rel.kind === "LookupJoin") return isUpdating(rel.input.changes ?? INSERT_ONLY);
  return rel.kind === "Values" || rel.kind === "Collect";
}

function followsExchange(node: ExecNode): boolean {
  return upstreamOf([node]).some(({ inputs }) => inputs.some(({ distribution }) => distribution.kind !== "any"));
}

/** Where the optimizer left an Exchange out, it counted on the input's being spread, so a single input makes a single node. */
function canSpread({ rel, inputs }: ExecNode, spread: ReadonlySet<ExecNode>): boolean {
  if (rel.kind === "Union") return inputs.some(({ from }) => spread.has(from));
  return inputs.every(({ from, distribution: { kind } }) => (kind === "any" ? spread.has(from) : kind !== "single"));
}
