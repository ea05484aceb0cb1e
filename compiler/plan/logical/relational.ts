import type { AggregateCall, OverCall } from "../aggregate-call.ts";
import type { BinaryRel, SingleRel } from "../rel-node.ts";
import type { RexNode } from "../rex-node.ts";
import type { Collation } from "../traits.ts";

export type RelationalRel = Filter | Project | Join | Correlate | Aggregate | SetOperation | Sort | Over | Rank;

export interface Filter extends SingleRel {
  readonly kind: "Filter";
  readonly condition: RexNode;
}

export interface Project extends SingleRel {
  readonly kind: "Project";
  readonly expressions: readonly RexNode[];
}

/** A semi or anti join has the left's fields. The others have both sides', nullable where they may be padded. */
export type JoinType = "inner" | "left" | "right" | "full" | "semi" | "anti";

export interface Join extends BinaryRel {
  readonly kind: "Join";
  readonly joinType: JoinType;
  readonly condition: RexNode;
  /** The side that a BROADCAST hint names. */
  readonly broadcast?: "left" | "right" | undefined;
}

/** Joins each left row with the rows that `right` gives for it. `right` reads that row through `CorrelatedRef`s. */
export interface Correlate extends BinaryRel {
  readonly kind: "Correlate";
  readonly joinType: "inner" | "left" | "semi" | "anti";
  readonly correlation: number;
}

/** The fields are the keys, then the calls. DISTINCT is an aggregate with no calls. */
export interface Aggregate extends SingleRel {
  readonly kind: "Aggregate";
  readonly groupKeys: readonly number[];
  readonly calls: readonly AggregateCall[];
}

export interface SetOperation extends BinaryRel {
  readonly kind: "SetOperation";
  readonly operator: "INTERSECT" | "EXCEPT";
  readonly all: boolean;
}

/** ORDER BY, OFFSET and LIMIT, or any of them. */
export interface Sort extends SingleRel {
  readonly kind: "Sort";
  readonly collation: Collation;
  readonly offset: number;
  readonly fetch: number | undefined;
}

export interface OverTerms {
  readonly partitionKeys: readonly number[];
  readonly collation: Collation;
  readonly calls: readonly OverCall[];
}

/** Window functions that share a partitioning and an order. The fields are the input's, then the calls. */
export interface Over extends SingleRel, OverTerms {
  readonly kind: "Over";
}

export interface RankTerms {
  readonly rankFunction: "ROW_NUMBER" | "RANK" | "DENSE_RANK";
  readonly partitionKeys: readonly number[];
  readonly collation: Collation;
  /** The ranks that are kept, from 1, both included. `last` may be `Infinity`. */
  readonly first: number;
  readonly last: number;
  /** Whether the rank follows the input's fields. */
  readonly outputsRank: boolean;
}

/** Keeps the top rows of each partition: a ranking function, and a filter on it. */
export interface Rank extends SingleRel, RankTerms {
  readonly kind: "Rank";
}
