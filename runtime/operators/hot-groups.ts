// The local phase of an aggregate, which runs before the Exchange, and the way in which its results travel.
import type { Codec } from "../checkpoint/codec.ts";
import { Decoder } from "../checkpoint/decoder.ts";
import { Encoder } from "../checkpoint/encoder.ts";
import type { OperatorContext } from "../job/operator.ts";
import type { KeyType } from "../state/key-type.ts";
import { MiniBatch, type MiniBatchLimits } from "./mini-batch.ts";

/** To make, ship and merge a group costs about as much as to ship this many rows. */
const ROWS_TO_BE_HOT = 16;
const MOST_SLOTS = 2 ** 16;
const MOST_GROUPS = 2 ** 15 - 1;
/** Keys that all differ give each slot half of `ROWS_TO_BE_HOT` in this many rows, and so seldom look hot. */
const LONGEST_ROUND = 2 ** 19;
/** Bounds what one shipped row holds, where a group keeps its values. */
const MOST_ROWS_FOLDED = 2 ** 16;

export interface Folding<Row, Key, Group> {
  readonly keyType: KeyType<Key>;
  readonly codec: Codec<Group>;
  /** Without these, groups are held for as long as they stay hot. */
  readonly limits?: MiniBatchLimits;
  create(): Group;
  retain(row: Row): Row;
  /** Sends a group, with one of its rows to bear the key. */
  send(row: Row, folded: Uint8Array): void;
}

interface Entry<Row, Key, Group> {
  readonly slot: number;
  readonly key: Key;
  readonly row: Row;
  group: Group;
  rows: number;
}

/**
 * Groups for the keys that have many rows. It is a cache in which a key has just one possible slot, so a row of any other
 * key costs a hash and a count. It is empty at each checkpoint and at the end.
 */
export class HotGroups<Row, Key, Group> {
  private readonly folding: Folding<Row, Key, Group>;
  private readonly batch: MiniBatch<Entry<Row, Key, Group>>;
  private readonly encoder = new Encoder();
  /** Each counts the rows that have hashed to it, or has the complement of an entry's position. */
  private readonly slots: Int16Array;
  private readonly entries: Entry<Row, Key, Group>[] = [];
  private readonly roundLength: number;
  private rows = 0;
  private passed = 0;
  private held = 0;

  constructor(context: OperatorContext, folding: Folding<Row, Key, Group>) {
    const { limits = { size: Infinity, latencyMillis: Infinity } } = folding;
    this.folding = folding;
    this.batch = new MiniBatch(context, limits, (entry) => this.release(entry));
    this.roundLength = Math.min(limits.size, LONGEST_ROUND);
    this.slots = new Int16Array(Math.min(2 ** Math.ceil(Math.log2(this.roundLength)), MOST_SLOTS));
  }

  /** The group to add the row to, or `undefined` if the row is to be sent as it is. */
  groupOf(key: Key, row: Row): Group | undefined {
    if (++this.rows > this.roundLength) this.endRound();
    const { keyType } = this.folding;
    const slot = keyType.hash(key) & (this.slots.length - 1);
    const count = this.slots[slot] ?? 0;
    const entry = count < 0 ? this.entries[~count] : this.admit(slot, count, key, row);
    if (entry === undefined || !keyType.equal(entry.key, key)) {
      this.passed++;
      return undefined;
    }
    if (entry.rows === MOST_ROWS_FOLDED) {
      this.send(entry);
      entry.group = this.folding.create();
    }
    entry.rows++;
    return entry.group;
  }

  private admit(slot: number, count: number, key: Key, row: Row): Entry<Row, Key, Group> | undefined {
    if (count < ROWS_TO_BE_HOT) this.slots[slot] = count + 1;
    if (count < ROWS_TO_BE_HOT || this.entries.length === MOST_GROUPS) return undefined;
    const { folding } = this;
    const entry = {
      slot,
      key: folding.keyType.retain(key),
      row: folding.retain(row),
      group: folding.create(),
      rows: 0,
    };
    this.slots[slot] = ~this.entries.length;
    this.entries.push(entry);
    this.held++;
    this.batch.hold(entry);
    return entry;
  }

  /** If most rows got past, the keys that are held have gone cold, or none is hot. */
  private endRound(): void {
    if (this.folding.limits !== undefined || this.passed > this.roundLength / 2) {
      this.batch.publishAll();
      this.slots.fill(0);
    }
    this.rows = 1;
    this.passed = 0;
  }

  private release(entry: Entry<Row, Key, Group>): void {
    this.slots[entry.slot] = 0;
    if (--this.held === 0) this.entries.length = 0;
    this.send(entry);
  }

  private send(entry: Entry<Row, Key, Group>): void {
    this.encoder.number(entry.rows);
    this.folding.codec.write(entry.group, this.encoder);
    entry.rows = 0;
    this.folding.send(entry.row, this.encoder.take());
  }
}

/** A group that `HotGroups` sent, and the number of rows in it. */
export function unfold<Group>(folded: Uint8Array, codec: Codec<Group>): { rows: number; group: Group } {
  const decoder = new Decoder(folded);
  return { rows: decoder.number(), group: codec.read(decoder) };
}
