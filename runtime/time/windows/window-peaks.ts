import type { OperatorContext } from "../../job/operator.ts";
import { HashTable } from "../../state/hash-table.ts";
import type { KeyType } from "../../state/key-type.ts";
import type { Exact } from "../../types/sql-value.ts";
import { OpenSlices, type Slicing } from "./open-slices.ts";

export interface WindowPeaksSpec<Key> extends Slicing {
  readonly keyType: KeyType<Key>;
  readonly peak: "MAX" | "MIN";
  /** Set if a row meets each window for which `lower <= its time - the window's end <= upper`, and not just its own. */
  readonly meets?: { readonly lower: number; readonly upper: number };
}

interface Slice<Key> {
  /** The rows between these times, both left out, meet no windows but those that hold them. */
  readonly after: number;
  readonly before: number;
  readonly peaks: HashTable<Key, Exact>;
}

/**
 * For rows that are to be joined with their windows' greatest or least values. The returned function says whether an
 * earlier row has beaten this one, which then can match nothing. Forgetting rows only makes it say so less often.
 */
export function windowPeaks<Key>(
  context: OperatorContext,
  spec: WindowPeaksSpec<Key>,
): (time: number, key: Key, value: Exact) => boolean {
  // A thread that has been idle may be behind the others, and cannot tell whether the aggregate will count a row.
  if (context.share.count > 1 && !context.bounded) return () => false;
  const { keyType, meets } = spec;
  const isMax = spec.peak === "MAX";
  const slices = new OpenSlices<Slice<Key>>(context, spec, (start, grid) => ({
    after: meets === undefined ? -Infinity : grid.firstEnd(start) - grid.step + meets.upper,
    before: meets === undefined ? Infinity : grid.lastEnd(start) + grid.step + meets.lower,
    peaks: new HashTable(keyType),
  }));
  return (time, key, value) => {
    const slice = slices.at(time);
    if (slice === undefined) return false;
    const peak = slice.peaks.get(key);
    if (peak !== undefined && (isMax ? value < peak : value > peak)) return time > slice.after && time < slice.before;
    if (peak !== value) slice.peaks.set(key, value);
    return false;
  };
}
