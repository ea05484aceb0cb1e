import { convertedCodec, listCodec, type Codec } from "../checkpoint/codec.ts";
import type { Comparator } from "../state/key-type.ts";
import { SortedList } from "../state/sorted-list.ts";
import { at } from "../types/at.ts";

/** A key's items in order. An only item stands alone: most keys have one, and a list costs more than the item. */
export type OneOrMany<Item> = Item | SortedList<Item>;

export function sortedListOf<Item>(compare: Comparator<Item>, items: readonly Item[]): SortedList<Item> {
  const list = new SortedList(compare);
  for (const item of items) list.add(item);
  return list;
}

export function oneOrManyCodec<Item>(compare: Comparator<Item>, item: Codec<Item>): Codec<OneOrMany<Item>> {
  return convertedCodec<OneOrMany<Item>, Item[]>(
    listCodec(item),
    (held) => (held instanceof SortedList ? [...held] : [held]),
    (items) => (items.length === 1 ? at(items, 0) : sortedListOf(compare, items)),
  );
}
