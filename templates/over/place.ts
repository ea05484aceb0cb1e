import type { Code } from "../code/index.ts";
import type { Computation, Formula } from "../operators/computation.ts";

/** Where a row stands in its sorted partition. Positions count from 0, and each is a plain reference. */
export interface Place {
  /** The column being computed, which variables are named after. */
  readonly column: string;
  readonly row: Code;
  readonly index: Code;
  readonly size: Code;
  /** The first row that ties with this one, and the first after them. */
  readonly peersStart: Code;
  readonly peersEnd: Code;
  readonly denseRank: Code;
  /** The row at a position within the partition. */
  rowAt(position: Code): Code;
  evaluate(formula: Formula, row: Code): Computation;
  /** A value that is computed once for the partition. */
  once(hint: string, value: Code): Code;
}

/** How many rows on each side a result can depend on. */
export interface Reach {
  readonly before: number;
  readonly after: number;
}

/** A window function that goes by a row's place, and not by a frame. */
export interface Placed {
  readonly reach: Reach;
  value(place: Place): Computation;
}
