import type { Codec } from "../../checkpoint/codec.ts";
import { sortedListCodec } from "../../checkpoint/container-codecs.ts";
import type { OperatorContext } from "../../job/operator.ts";
import type { Comparator } from "../../state/key-type.ts";
import { SortedList } from "../../state/sorted-list.ts";
import type { Keyed } from "../keyed.ts";
import type { Timing } from "../progress.ts";
import { windowGroups } from "./window-groups.ts";

export interface WindowRanksSpec<Key, Row> extends Timing, Keyed<Key> {
  readonly rankFunction: "ROW_NUMBER" | "RANK" | "DENSE_RANK";
  /** The ranks that are emitted, from 1, both included. */
  readonly first: number;
  readonly last: number;
  /** Whether a row displaces one that it ties with, as the latest row of a deduplication does. */
  readonly latestWins?: boolean;
  /** The hash by which a key's rows find their copy of the operator, if that is not the key's own. */
  readonly spread?: (key: Key) => number;
  readonly rowCodec: Codec<Row>;
  readonly compare: Comparator<Row>;
  retain(row: Row): Row;
  emit(row: Row, rank: number): void;
}

/** The top rows of each key in each window. The returned function takes a row, and is false if it came too late. */
export function windowRanks<Key, Row>(
  context: OperatorContext,
  spec: WindowRanksSpec<Key, Row>,
): (end: number, key: Key, row: Row) => boolean {
  const { rankFunction, last, compare } = spec;
  const groupOf = windowGroups<Key, SortedList<Row>>(context, {
    ...spec,
    codec: sortedListCodec(compare, spec.rowCodec),
    create: () => new SortedList(compare),
    emit: (_, rows) => emitRanked(rows, spec),
  });
  // A row that ties with the last one kept shares its RANK. No number of rows bounds a DENSE_RANK.
  const tiesEnter = spec.latestWins === true || rankFunction === "RANK";
  const most = rankFunction === "DENSE_RANK" ? Infinity : last;
  return (end, key, row) => {
    const rows = groupOf(end, key);
    if (rows === undefined) return false;
    const worst = rows.get(most - 1);
    const order = worst === undefined ? -1 : compare(row, worst);
    if (order > 0 || (order === 0 && !tiesEnter)) return true;
    if (worst !== undefined && rankFunction === "ROW_NUMBER") rows.removeAt(most - 1);
    rows.add(spec.retain(row));
    return true;
  };
}

function emitRanked<Key, Row>(rows: SortedList<Row>, spec: WindowRanksSpec<Key, Row>): void {
  let previous: Row | undefined;
  let position = 0;
  let rank = 0;
  for (const row of rows) {
    position++;
    const ties = spec.rankFunction !== "ROW_NUMBER" && previous !== undefined && spec.compare(previous, row) === 0;
    if (!ties) rank = spec.rankFunction === "DENSE_RANK" ? rank + 1 : position;
    if (rank > spec.last) return;
    if (rank >= spec.first) spec.emit(row, rank);
    previous = row;
  }
}
