import type { Comparator, KeyType } from "../state/key-type.ts";
import { SortedList } from "../state/sorted-list.ts";

const SLOTS = 4096;
/** A key with fewer rows than this would spare the Exchange less than keeping its top rows costs. */
const ROWS_TO_BE_HOT = 16;

export interface Ranking<Row, Key> {
  readonly keyType: KeyType<Key>;
  readonly compare: Comparator<Row>;
  /** The last place that counts. */
  readonly last: number;
  retain(row: Row): Row;
}

/**
 * The best rows that one thread has passed on, for keys that have many. It is a cache in which a key has just one
 * possible slot. Forgetting a key only lets more rows through, so it is no part of a checkpoint.
 */
export class HotRanks<Row, Key> {
  private readonly ranking: Ranking<Row, Key>;
  /** For each slot, the hash that it last saw, and how often in a row. */
  private readonly hashes = new Int32Array(SLOTS);
  private readonly counts = new Uint8Array(SLOTS);
  private readonly tops = Array.from<{ readonly key: Key; readonly rows: SortedList<Row> } | undefined>({
    length: SLOTS,
  });

  constructor(ranking: Ranking<Row, Key>) {
    this.ranking = ranking;
  }

  /** False if enough rows of the key have been admitted that are at least as good. */
  admits(key: Key, row: Row): boolean {
    const { keyType, compare, last } = this.ranking;
    const hash = keyType.hash(key);
    const slot = hash & (SLOTS - 1);
    const count = this.hashes[slot] === hash ? (this.counts[slot] ?? 0) : 0;
    if (count < ROWS_TO_BE_HOT) {
      this.hashes[slot] = hash;
      this.counts[slot] = count + 1;
      if (count === 0) this.tops[slot] = undefined;
      return true;
    }
    const top = (this.tops[slot] ??= { key: keyType.retain(key), rows: new SortedList(compare) });
    if (!keyType.equal(top.key, key)) return true;
    const worst = top.rows.get(last - 1);
    if (worst !== undefined && compare(row, worst) >= 0) return false;
    top.rows.add(this.ranking.retain(row));
    top.rows.removeAt(last);
    return true;
  }
}
