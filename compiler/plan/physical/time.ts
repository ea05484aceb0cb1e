import type { Clock } from "../../../runtime/time/progress.ts";
import type { AlignedWindow, SessionWindow, Window } from "../../../runtime/time/window.ts";
import type { Field } from "../../../runtime/types/data-type.ts";
import type { AggregateCall } from "../aggregate-call.ts";
import type { TableScan } from "../logical/common.ts";
import type { OverTerms, RankTerms } from "../logical/relational.ts";
import type { RowTime } from "../logical/time.ts";
import type { BinaryRel, SingleRel } from "../rel-node.ts";
import type { RexNode } from "../rex-node.ts";
import type { Collation } from "../traits.ts";
import type { GlobalTerms, JoinKey, JoinTerms } from "./relational.ts";

/** Each that implements a logical node has its fields. */
export type PhysicalTimeRel =
  | WindowAssigner
  | SessionAssigner
  | GroupWindowAggregate
  | PerWindowAggregate
  | LocalWindowAggregate
  | PeakFilter
  | WindowRank
  | WindowJoin
  | IntervalJoin
  | VersionedJoin
  | LookupJoin
  | TimeOver
  | TimeDeduplicate
  | TimeSort;

/** Adds each of its windows to a row as it passes. It holds nothing, and so no row is late for it. */
export interface WindowAssigner extends SingleRel {
  readonly kind: "WindowAssigner";
  readonly window: AlignedWindow;
  readonly time: RowTime;
}

/** Holds rows until their session has ended. */
export interface SessionAssigner extends SingleRel {
  readonly kind: "SessionAssigner";
  readonly window: SessionWindow;
  readonly time: RowTime;
  readonly partitionKeys: readonly number[];
}

/** Finds each row's windows itself, and so adds the row only once however many they are. */
export interface GroupWindowAggregate extends SingleRel, GlobalTerms {
  readonly kind: "GroupWindowAggregate";
  readonly window: Window;
  readonly time: RowTime;
}

/** The two fields of an input that tell each row's window. */
export interface WindowBounds {
  readonly start: number;
  readonly end: number;
  readonly window: Window;
  readonly clock: Clock;
  /** Whether the bounds are wall-clock times in the session's zone, while the watermark is an instant. */
  readonly local: boolean;
}

/** What the nodes that group rows within each of their input's windows have in common. */
interface PerWindowTerms {
  readonly bounds: WindowBounds;
  /** The keys by which the input is spread over the copies: those that are not the window's. */
  readonly spreadKeys: readonly number[];
}

/** An aggregate whose keys include its input's window. Each group is emitted once, when that closes. */
export interface PerWindowAggregate extends SingleRel, GlobalTerms, PerWindowTerms {
  readonly kind: "PerWindowAggregate";
}

/** How a step before a window aggregate tells a row's group. */
export interface Slicing {
  /** The window that cuts time into slices. If there is none, rows carry their windows, and `time` holds their ends. */
  readonly slices: AlignedWindow | undefined;
  readonly time: RowTime;
  /** Whether windows follow the wall clock of the session's zone. */
  readonly local: boolean;
  readonly keys: readonly number[];
}

/**
 * Folds each slice's rows before an Exchange. It adds a last field, which is NULL in a row that stands for itself.
 * Otherwise it has the accumulators of many groups, and the rest of the row serves only to tell their slice and copy.
 */
export interface LocalWindowAggregate extends SingleRel, Slicing {
  readonly kind: "LocalWindowAggregate";
  readonly spreadKeys: readonly number[];
  readonly calls: readonly AggregateCall[];
  /** What the calls will give in the end, to name them by. */
  readonly results: readonly Field[];
}

/** Before a join with each window's peak: drops the rows whose value an earlier row of their group has beaten. */
export interface PeakFilter extends SingleRel, Slicing {
  readonly kind: "PeakFilter";
  readonly peak: "MAX" | "MIN";
  readonly value: number;
  /** For an interval join, the bounds on a row's time less the end of a window that it meets. */
  readonly meets: { readonly lower: number; readonly upper: number } | undefined;
}

/** Window Top-N and deduplication: a ranking whose partition keys include its input's window. */
export interface WindowRank extends SingleRel, RankTerms, PerWindowTerms {
  readonly kind: "WindowRank";
  /** Whether the later of two tied rows is kept, as it is when a deduplication keeps the last. */
  readonly latestWins: boolean;
}

/** Joins the rows whose windows have the same end, when those close. `keys` are what else must be equal. */
export interface WindowJoin extends BinaryRel, JoinTerms {
  readonly kind: "WindowJoin";
  readonly leftBounds: WindowBounds;
  readonly rightBounds: WindowBounds;
}

/** `lower <= left's time - right's time <= upper`, in milliseconds. Each field is counted within its own side. */
export interface Interval {
  readonly leftTime: number;
  readonly rightTime: number;
  readonly lower: number;
  readonly upper: number;
}

/** Joins insert-only rows whose times lie within an interval, and lets each go when no partner can come any more. */
export interface IntervalJoin extends BinaryRel, JoinTerms {
  readonly kind: "IntervalJoin";
  readonly interval: Interval;
  readonly clock: Clock;
  /**
   * Set on a regular join, for which no row is late: the inputs whose time is the end of a window that has just closed.
   * Nothing earlier can come from those, so the other side's rows can still go.
   */
  readonly punctual?: readonly (0 | 1)[] | undefined;
}

/** A temporal join in event time. The right fields of `keys` are the key of the versions. */
export interface VersionedJoin extends BinaryRel, JoinTerms {
  readonly kind: "VersionedJoin";
  readonly leftTime: number;
  readonly rightTime: number;
}

/** A temporal join in processing time: it asks a table for each row's matches. The table is no input of the plan. */
export interface LookupJoin extends SingleRel {
  readonly kind: "LookupJoin";
  readonly joinType: "inner" | "left";
  readonly scan: TableScan;
  /** Their right fields are the scan's. */
  readonly keys: readonly JoinKey[];
  /** Both read the input's fields and then the scan's. The expressions give the fields that follow the input's. */
  readonly residual: RexNode;
  readonly expressions: readonly RexNode[];
}

/** OVER in the order of time. The calls share one frame, which ends at the current row. */
export interface TimeOver extends SingleRel, OverTerms {
  readonly kind: "TimeOver";
  readonly time: RowTime;
}

/** Keeps each key's first or last row by event time. The first waits for the watermark, and so is never retracted. */
export interface TimeDeduplicate extends SingleRel {
  readonly kind: "TimeDeduplicate";
  readonly keys: readonly number[];
  readonly time: number;
  readonly keep: "first" | "last";
  /** Whether mini-batch is on, so that nobody counts on which changes lead to the result. */
  readonly foldable: boolean;
}

/** ORDER BY on a stream. The collation starts with the time. */
export interface TimeSort extends SingleRel {
  readonly kind: "TimeSort";
  readonly collation: Collation;
  readonly time: RowTime;
}
