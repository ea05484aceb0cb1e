// Each container is stored as the list of what it holds.
import { HashTable } from "../state/hash-table.ts";
import { IntegerMarks } from "../state/integer-marks.ts";
import type { Comparator, KeyType } from "../state/key-type.ts";
import { OrderedBag } from "../state/ordered-bag.ts";
import { SortedCounts } from "../state/sorted-counts.ts";
import { SortedList } from "../state/sorted-list.ts";
import type { Exact } from "../types/sql-value.ts";
import { convertedCodec, listCodec, pairCodec, plainCodec, type Codec } from "./codec.ts";

function containerCodec<Container extends Iterable<Item>, Item>(
  item: Codec<Item>,
  create: () => Container,
  add: (container: Container, item: Item) => void,
): Codec<Container> {
  const fill = (items: readonly Item[]): Container => {
    const container = create();
    for (const each of items) add(container, each);
    return container;
  };
  return convertedCodec(listCodec(item), (container) => [...container], fill);
}

export function tableCodec<Key, Value>(
  keyType: KeyType<Key>,
  key: Codec<Key> = plainCodec(),
  value: Codec<Value> = plainCodec(),
): Codec<HashTable<Key, Value>> {
  return containerCodec(
    pairCodec(key, value),
    () => new HashTable<Key, Value>(keyType),
    (table, entry) => table.set(...entry),
  );
}

/** The stored form is that of a table from each value to its bits. */
export function marksCodec<Value extends Exact>(): Codec<IntegerMarks<Value>> {
  return {
    schema: listCodec(pairCodec(plainCodec(), plainCodec())).schema,
    write(marks, encoder) {
      encoder.number(marks.size);
      marks.forEach((value, bits) => {
        encoder.value(value);
        encoder.number(bits);
      });
    },
    read(decoder) {
      const marks = new IntegerMarks<Value>();
      for (let left = decoder.number(); left > 0; left--) marks.mark(decoder.value() as Value, decoder.number());
      return marks;
    },
  };
}

export function sortedListCodec<Item>(
  compare: Comparator<Item>,
  item: Codec<Item> = plainCodec(),
): Codec<SortedList<Item>> {
  return containerCodec(
    item,
    () => new SortedList(compare),
    (list, each) => list.add(each),
  );
}

export function sortedCountsCodec<Value>(
  compare: Comparator<Value>,
  value: Codec<Value> = plainCodec(),
): Codec<SortedCounts<Value>> {
  return containerCodec(
    pairCodec(value, plainCodec<number>()),
    () => new SortedCounts(compare),
    (counts, entry) => counts.add(...entry),
  );
}

export function orderedBagCodec<Item>(
  keyType: KeyType<Item>,
  compare: Comparator<Item> | undefined,
  item: Codec<Item> = plainCodec(),
): Codec<OrderedBag<Item>> {
  return containerCodec(
    item,
    () => new OrderedBag(keyType, compare),
    (bag, each) => bag.add(each),
  );
}
