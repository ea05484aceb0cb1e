/** What a hash table must know of its keys. It is generated for each key's SQL type. */
export interface KeyType<Key> {
  /** A 32-bit integer that equal keys share. A table goes by its low bits. */
  hash(key: Key): number;
  /** Whether two keys are the same, as GROUP BY sees it: NULL equals NULL. An integer equals only itself. */
  equal(left: Key, right: Key): boolean;
  /** An equal key that is safe to keep. A table calls it once, as the key enters. */
  retain(key: Key): Key;
}

/** Negative if `left` comes first, and 0 for a tie. */
export type Comparator<Item> = (left: Item, right: Item) => number;
