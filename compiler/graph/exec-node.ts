import type { Exchange } from "../plan/physical/relational.ts";
import type { PhysicalRel } from "../plan/rel-node.ts";
import type { Distribution } from "../plan/traits.ts";
import type { Lineage } from "./lineage.ts";

/** A job as it will run: a node for each operator, and an edge for each Exchange or direct call. */
export interface ExecGraph {
  /** Each node comes after its inputs. */
  readonly nodes: readonly ExecNode[];
  readonly sinks: readonly ExecNode[];
  /** How many edges leave each node. */
  readonly fanOut: ReadonlyMap<ExecNode, number>;
}

export interface ExecNode {
  readonly rel: Exclude<PhysicalRel, Exchange>;
  readonly inputs: readonly ExecEdge[];
  /** Names the operator's state. Aliases, layout, and the stateless steps around the operator do not change it. */
  readonly id: string;
  readonly lineage: Lineage;
  /** What its rows are about, in the user's words: the nearest view, alias or table. */
  readonly subject: string;
}

export interface ExecEdge {
  readonly from: ExecNode;
  /** `any` is a direct call. */
  readonly distribution: Distribution;
}

/** The nodes, and all that feed them. */
export function upstreamOf(nodes: readonly ExecNode[]): ExecNode[] {
  const found = new Set(nodes);
  for (const node of found) for (const { from } of node.inputs) found.add(from);
  return [...found];
}

export type ShipStrategy = "FORWARD" | "HASH" | "GLOBAL" | "BROADCAST";

const SHIP_STRATEGIES: Readonly<Record<Distribution["kind"], ShipStrategy>> = {
  any: "FORWARD",
  hash: "HASH",
  single: "GLOBAL",
  broadcast: "BROADCAST",
};

export function shipStrategy({ distribution }: ExecEdge): ShipStrategy {
  return SHIP_STRATEGIES[distribution.kind];
}
