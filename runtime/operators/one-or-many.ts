/** Most keys of a join's table have one row, and a list around it would be two more reads from memory. Items are no arrays. */
export type OneOrMany<Item> = Item | Item[];

export function withOneMore<Item>(held: OneOrMany<Item> | undefined, item: Item): OneOrMany<Item> {
  if (held === undefined) return item;
  if (!Array.isArray(held)) return [held, item];
  held.push(item);
  return held;
}

/** `undefined` after the last. */
export function nthOf<Item>(held: OneOrMany<Item> | undefined, index: number): Item | undefined {
  if (Array.isArray(held)) return index < held.length ? held[index] : undefined;
  return index === 0 ? held : undefined;
}
