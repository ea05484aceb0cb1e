import type { KeyType } from "./key-type.ts";

/** Up to this many entries are searched one by one, so the many small tables inside groups need no index. */
const LONGEST_SCAN = 8;
const SMALLEST_INDEX = 32;
/** The position of a key that a table does not hold. */
export const ABSENT = -1;

/**
 * A map with generated hashing and equality, which iterates in the order of insertion.
 *
 * It serves primitive keys too. V8's `Map` throws at 16.7 million entries, and leaves deleted entries in their chains,
 * so that one key that keeps leaving and returning makes a large map quadratic.
 */
export class HashTable<Key, Value> implements Iterable<[Key, Value]> {
  size = 0;
  private readonly keyType: KeyType<Key>;
  /** A deleted entry is `undefined` in both lists until they are next compacted. */
  private entryKeys: (Key | undefined)[] = [];
  private entryValues: (Value | undefined)[] = [];
  /** Open addressing with linear probing. A slot is two cells: a hash, and 1 + the entry's position, or 0 if free. */
  private slots: Int32Array | undefined = undefined;
  /** No two such keys share a hash, so a lookup among them alone need not fetch a key from memory to compare it. */
  private onlyInt32 = true;

  constructor(keyType: KeyType<Key>) {
    this.keyType = keyType;
  }

  /** The position that the next new key will have. Entries keep theirs until `compact`, and deletions leave gaps. */
  get end(): number {
    return this.entryKeys.length;
  }

  /** Whether the gaps are so many that the next `set` would compact the table. */
  get isSparse(): boolean {
    return this.entryKeys.length > 2 * this.size + 1;
  }

  get(key: Key): Value | undefined {
    const entry = this.positionOf(key);
    return entry === ABSENT ? undefined : this.entryValues[entry];
  }

  positionOf(key: Key): number {
    const { slots } = this;
    return slots === undefined ? this.scan(key) : entryIn(slots, this.probe(slots, key, this.hashOf(key)));
  }

  /** `undefined` in a gap. */
  keyAt(position: number): Key | undefined {
    return this.entryKeys[position];
  }

  valueAt(position: number): Value | undefined {
    return this.entryValues[position];
  }

  set(key: Key, value: Value): void {
    if (this.isSparse) this.compact();
    const { slots } = this;
    if (slots === undefined) return this.setByScan(key, value);
    const hash = this.hashOf(key);
    const slot = this.probe(slots, key, hash);
    const entry = entryIn(slots, slot);
    if (entry !== ABSENT) {
      this.entryValues[entry] = value;
      return;
    }
    this.append(key, value);
    slots[slot] = hash;
    slots[slot + 1] = this.entryKeys.length;
    if (this.size > slots.length / 4) this.slots = rehashed(slots, this.size);
  }

  delete(key: Key): boolean {
    const { slots } = this;
    const slot = slots === undefined ? ABSENT : this.probe(slots, key, this.hashOf(key));
    const entry = slots === undefined ? this.scan(key) : entryIn(slots, slot);
    if (entry === ABSENT) return false;
    if (slots !== undefined) vacate(slots, slot);
    this.entryKeys[entry] = undefined;
    this.entryValues[entry] = undefined;
    this.size--;
    return true;
  }

  clear(): void {
    this.size = 0;
    this.entryKeys = [];
    this.entryValues = [];
    this.slots = undefined;
  }

  /** The values as a list, which is the table's own: read it before the table next changes. */
  valueList(): readonly Value[] {
    if (this.entryValues.length > this.size) this.compact();
    return this.entryValues as readonly Value[];
  }

  *keys(): IterableIterator<Key> {
    for (const key of this.entryKeys) if (key !== undefined) yield key;
  }

  *values(): IterableIterator<Value> {
    for (const value of this.entryValues) if (value !== undefined) yield value;
  }

  *[Symbol.iterator](): IterableIterator<[Key, Value]> {
    const { entryKeys, entryValues } = this;
    for (let entry = 0; entry < entryKeys.length; entry++) {
      const key = entryKeys[entry];
      const value = entryValues[entry];
      if (key !== undefined && value !== undefined) yield [key, value];
    }
  }

  private hashOf(key: Key): number {
    return isInt32(key) ? scramble(key) : this.keyType.hash(key);
  }

  private holds(entry: number, key: Key): boolean {
    const held = this.entryKeys[entry];
    return held === key || (held !== undefined && this.keyType.equal(held, key));
  }

  private scan(key: Key): number {
    for (let entry = 0; entry < this.entryKeys.length; entry++) if (this.holds(entry, key)) return entry;
    return ABSENT;
  }

  /** The slot that holds the key, or else the free one where it belongs. */
  private probe(slots: Int32Array, key: Key, hash: number): number {
    const hashTells = this.onlyInt32 && isInt32(key);
    for (let slot = home(slots, hash); ; slot = after(slots, slot)) {
      const entry = entryIn(slots, slot);
      if (entry === ABSENT || (slots[slot] === hash && (hashTells || this.holds(entry, key)))) return slot;
    }
  }

  private setByScan(key: Key, value: Value): void {
    const entry = this.scan(key);
    if (entry === ABSENT) this.append(key, value);
    else this.entryValues[entry] = value;
    if (this.size <= LONGEST_SCAN) return;
    const slots = (this.slots = new Int32Array(2 * SMALLEST_INDEX));
    this.entryKeys.forEach((held, position) => held !== undefined && place(slots, this.hashOf(held), position));
  }

  private append(key: Key, value: Value): void {
    if (!isInt32(key)) this.onlyInt32 = false;
    if (this.entryKeys.length === 0) {
      this.entryKeys = listOfOne(this.keyType.retain(key));
      this.entryValues = listOfOne(value);
    } else {
      this.entryKeys.push(this.keyType.retain(key));
      this.entryValues.push(value);
    }
    this.size++;
  }

  /** Closes the gaps that deletions left. */
  compact(): void {
    if (this.slots !== undefined) {
      let live = 0;
      const moves = this.entryKeys.map((key) => (key === undefined ? ABSENT : live++));
      this.slots = rehashed(this.slots, this.size, moves);
    }
    this.entryKeys = this.entryKeys.filter((key) => key !== undefined);
    this.entryValues = this.entryValues.filter((value) => value !== undefined);
  }
}

/**
 * A first push would reserve room for 17, and many tables never hold a second entry. Starting from `undefined` keeps
 * one table's doubles from making V8 give every later table a list of doubles, which halved the speed of Nexmark q5.
 */
function listOfOne<Item>(item: Item): (Item | undefined)[] {
  const list: (Item | undefined)[] = [undefined];
  list[0] = item;
  return list;
}

function isInt32(key: unknown): key is number {
  return typeof key === "number" && (key | 0) === key;
}

/** One to one, since each step can be undone. */
function scramble(key: number): number {
  const first = Math.imul(key ^ (key >>> 16), 0x9e3779b1);
  const second = Math.imul(first ^ (first >>> 15), 0x85ebca6b);
  return second ^ (second >>> 16);
}

function home(slots: Int32Array, hash: number): number {
  return (hash << 1) & (slots.length - 1);
}

function after(slots: Int32Array, slot: number): number {
  return (slot + 2) & (slots.length - 1);
}

function entryIn(slots: Int32Array, slot: number): number {
  return (slots[slot + 1] ?? 0) - 1;
}

function place(slots: Int32Array, hash: number, entry: number): void {
  let slot = home(slots, hash);
  while (entryIn(slots, slot) !== ABSENT) slot = after(slots, slot);
  slots[slot] = hash;
  slots[slot + 1] = entry + 1;
}

/** An index of the same entries that is less than half full. `moves` gives each entry's new position. */
function rehashed(slots: Int32Array, size: number, moves?: readonly number[]): Int32Array {
  let capacity = SMALLEST_INDEX;
  while (capacity <= 2 * size) capacity *= 2;
  const fresh = new Int32Array(2 * capacity);
  for (let slot = 0; slot < slots.length; slot += 2) {
    const entry = entryIn(slots, slot);
    if (entry !== ABSENT) place(fresh, slots[slot] ?? 0, moves?.[entry] ?? entry);
  }
  return fresh;
}

/** Frees a slot, and moves back the later ones that a probe could no longer reach. */
function vacate(slots: Int32Array, vacated: number): void {
  const mask = slots.length - 1;
  let free = vacated;
  for (let slot = after(slots, free); entryIn(slots, slot) !== ABSENT; slot = after(slots, slot)) {
    const hash = slots[slot] ?? 0;
    if (((slot - home(slots, hash)) & mask) < ((slot - free) & mask)) continue;
    slots[free] = hash;
    slots[free + 1] = slots[slot + 1] ?? 0;
    free = slot;
  }
  slots[free + 1] = 0;
}
