import type { Field } from "../../../runtime/types/data-type.ts";
import type { AggregateCall } from "../aggregate-call.ts";
import type { JoinType, OverTerms, RankTerms } from "../logical/relational.ts";
import type { BinaryRel, SingleRel } from "../rel-node.ts";
import type { RexNode } from "../rex-node.ts";
import type { Collation, Distribution } from "../traits.ts";

/** Each has the fields of the logical node that it implements. */
export type PhysicalRelationalRel = Exchange | Limit | LocalAggregate | StreamRel | BatchRel;

type StreamRel =
  | GroupAggregate
  | StreamJoin
  | TopN
  | LocalTopN
  | Deduplicate
  | UpdatingOver
  | ChangelogNormalize
  | UpsertMaterialize
  | DropUpdateBefore;

type BatchRel =
  | HashAggregate
  | SortAggregate
  | HashJoin
  | SortMergeJoin
  | NestedLoopJoin
  | FullSort
  | SortLimit
  | LocalSortLimit
  | SortedOver
  | SortedRank;

/** Enforces a distribution. It becomes an edge between stages, not an operator. */
export interface Exchange extends SingleRel {
  readonly kind: "Exchange";
  readonly distribution: Distribution;
}

/** OFFSET and LIMIT of insert-only rows, in the order in which they come. */
export interface Limit extends SingleRel {
  readonly kind: "Limit";
  readonly offset: number;
  readonly fetch: number | undefined;
}

export interface AggregateTerms {
  readonly groupKeys: readonly number[];
  readonly calls: readonly AggregateCall[];
}

export interface JoinTerms {
  readonly joinType: JoinType;
  readonly keys: readonly JoinKey[];
  /** The rest of the condition, over both sides' fields. */
  readonly residual: RexNode;
}

/** A field of each side, counted within that side. They have one type, apart from nullability. */
export interface JoinKey {
  readonly left: number;
  readonly right: number;
  /** IS NOT DISTINCT FROM, not `=`. */
  readonly nullsMatch: boolean;
}

/** An operator that holds its changes back emits only the net change of each key. */
export interface MiniBatch {
  readonly size: number;
  readonly latencyMillis: number;
}

/**
 * Folds the rows of hot keys before an Exchange, and passes the others on. It adds a last field, which is NULL in a row
 * that stands for itself. Otherwise it has a group's accumulators, and the rest of the row serves only as their key.
 */
export interface LocalAggregate extends SingleRel {
  readonly kind: "LocalAggregate";
  readonly keys: readonly number[];
  readonly calls: readonly AggregateCall[];
  /** What the calls will give in the end, to name them by. */
  readonly results: readonly Field[];
  readonly miniBatch: MiniBatch | undefined;
}

export interface GlobalTerms extends AggregateTerms {
  /** Set if its rows come from a local phase. Its state is the same either way. */
  readonly merges?: true;
}

/** Emits each group's new result as it changes. */
export interface GroupAggregate extends SingleRel, GlobalTerms {
  readonly kind: "GroupAggregate";
  /** The keys by which its input is spread over threads: all of them, or some. */
  readonly spreadKeys: readonly number[];
  readonly miniBatch: MiniBatch | undefined;
}

/** Holds both sides. A side with an upsert key holds a row for each value of that key, and may be sent upserts. */
export interface StreamJoin extends BinaryRel, JoinTerms {
  readonly kind: "StreamJoin";
  readonly leftUpsertKey: readonly number[] | undefined;
  readonly rightUpsertKey: readonly number[] | undefined;
}

/** Holds only the top rows if its input is insert-only, and otherwise all of them. It is never sent upserts. */
export interface TopN extends SingleRel, RankTerms {
  readonly kind: "TopN";
  readonly miniBatch: MiniBatch | undefined;
}

/** Drops insert-only rows that their own thread has already beaten, before the Exchange of a `TopN`. It adds no rank. */
export interface LocalTopN extends SingleRel, RankTerms {
  readonly kind: "LocalTopN";
}

/** Keeps the first or last row to arrive for each key of an insert-only input. */
export interface Deduplicate extends SingleRel {
  readonly kind: "Deduplicate";
  readonly keys: readonly number[];
  readonly keep: "first" | "last";
  /** The fields that are not processing time. A row that differs only in when it came is no update. */
  readonly compared: readonly number[];
  readonly miniBatch: MiniBatch | undefined;
}

/** OVER in an order that is not time's: a change revises the rows whose frames it touches. It is never sent upserts. */
export interface UpdatingOver extends SingleRel, OverTerms {
  readonly kind: "UpdatingOver";
}

/** Turns upserts, or changes that may be repeated, into a clean changelog, by holding the last row of each key. */
export interface ChangelogNormalize extends SingleRel {
  readonly kind: "ChangelogNormalize";
  readonly keys: readonly number[];
}

/** Turns retractions into upserts by `keys` where those are not a key of the input: the latest live row stands. */
export interface UpsertMaterialize extends SingleRel {
  readonly kind: "UpsertMaterialize";
  readonly keys: readonly number[];
}

export interface DropUpdateBefore extends SingleRel {
  readonly kind: "DropUpdateBefore";
}

/** Emits every group when its input ends. With no keys there is always one group. */
export interface HashAggregate extends SingleRel, GlobalTerms {
  readonly kind: "HashAggregate";
}

/** Its input is sorted by the keys, so it holds one group at a time. */
export interface SortAggregate extends SingleRel, AggregateTerms {
  readonly kind: "SortAggregate";
}

/** Holds the build side in a table, and streams the other side past it. */
export interface HashJoin extends BinaryRel, JoinTerms {
  readonly kind: "HashJoin";
  readonly build: "left" | "right";
}

/** Both inputs are sorted by the keys, ascending, NULLs first. The output of an inner join keeps that order. */
export interface SortMergeJoin extends BinaryRel, JoinTerms {
  readonly kind: "SortMergeJoin";
}

/** A join with no keys: it tries each row of the build side for each row of the other. */
export interface NestedLoopJoin extends BinaryRel, JoinTerms {
  readonly kind: "NestedLoopJoin";
  readonly build: "left" | "right";
}

/** Enforces a collation. It is stable. */
export interface FullSort extends SingleRel {
  readonly kind: "FullSort";
  readonly collation: Collation;
}

/** ORDER BY with LIMIT, in a heap of `offset + fetch` rows. */
export interface SortLimit extends SingleRel {
  readonly kind: "SortLimit";
  readonly collation: Collation;
  readonly offset: number;
  readonly fetch: number;
}

/** Keeps each thread's first rows, for a `SortLimit` after the Exchange to choose from. */
export interface LocalSortLimit extends SingleRel {
  readonly kind: "LocalSortLimit";
  readonly collation: Collation;
  readonly fetch: number;
}

/** Its input is sorted by the partition keys and then the collation, and its output keeps that order. */
export interface SortedOver extends SingleRel, OverTerms {
  readonly kind: "SortedOver";
}

/** As `SortedOver`, for a `Rank`. */
export interface SortedRank extends SingleRel, RankTerms {
  readonly kind: "SortedRank";
}
