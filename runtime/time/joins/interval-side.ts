import { recordCodec, type Codec } from "../../checkpoint/codec.ts";
import type { OperatorContext } from "../../job/operator.ts";
import { keyedState, type KeyedState } from "../../state/keyed-state.ts";
import { SortedList } from "../../state/sorted-list.ts";
import type { Keyed } from "../keyed.ts";
import type { DropLate } from "../late-rows.ts";
import { oneOrManyCodec, sortedListOf, type OneOrMany } from "../one-or-many.ts";
import type { Progress, Timing } from "../progress.ts";
import { TimeQueue } from "../time-queue.ts";
import { byTime } from "../timeline.ts";

export interface IntervalSideSpec<Row, Key> extends Timing, Keyed<Key> {
  readonly name: string;
  readonly codec: Codec<Row>;
  /** How far past a row's own time the times of its partners go. It is infinite if the row is held for ever. */
  readonly reach: number;
  /** Set on the outer side of a join. */
  readonly alone: ((row: Row) => void) | undefined;
  readonly dropLate?: DropLate;
}

/** Emits a pair of rows if they match, and says whether they did. */
export type Joiner<Other, Row> = (other: Other, row: Row) => boolean;

/** The rows that an interval join holds of one input. */
export interface HeldSide<Row, Key> {
  readonly progress: Progress;
  /** Offers `other` to each of the key's rows from one time to another. True if any of them joined it. */
  probe<Other>(key: Key, from: number, to: number, other: Other, join: Joiner<Other, Row>): boolean;
  /** Takes a retained row, which may have `matched` as it came. */
  hold(key: Key, time: number, row: Row, matched: boolean): void;
}

interface Entry<Row> {
  readonly time: number;
  readonly row: Row;
  matched: boolean;
}

/** One input's rows in an interval join, by key and then by time. */
export class IntervalSide<Row extends object, Key> implements HeldSide<Row, Key> {
  readonly progress: Progress;
  readonly #spec: IntervalSideSpec<Row, Key>;
  readonly #rows: KeyedState<Key, OneOrMany<Entry<Row>>>;
  readonly #expiry: TimeQueue<Key>;

  constructor(context: OperatorContext, spec: IntervalSideSpec<Row, Key>) {
    this.#spec = spec;
    const entry = recordCodec<Entry<Row>>(["time", "row", "matched"], { row: spec.codec });
    const value = oneOrManyCodec<Entry<Row>>(byTime, entry);
    this.#rows = keyedState(context, spec.name, spec.keyType, { key: spec.keyCodec, value });
    this.#expiry = new TimeQueue(context, {
      ...spec,
      name: `${spec.name} expiry`,
      codec: spec.keyCodec,
      spread: (key) => spec.keyType.hash(key),
      release: (keys) => keys.forEach((key) => this.#dropOldest(key)),
    });
    this.progress = this.#expiry.progress;
  }

  probe<Other>(key: Key, from: number, to: number, other: Other, join: Joiner<Other, Row>): boolean {
    const held = this.#rows.get(key);
    if (held === undefined) return false;
    if (!(held instanceof SortedList)) {
      return held.time >= from && held.time <= to && join(other, held.row) && (held.matched = true);
    }
    let matched = false;
    const first = held.get(0);
    for (let position = first ? held.lowerBound({ ...first, time: from }) : 0; ; position++) {
      const entry = held.get(position);
      if (entry === undefined || entry.time > to) return matched;
      if (join(other, entry.row)) matched = entry.matched = true;
    }
  }

  hold(key: Key, time: number, row: Row, matched: boolean): void {
    const entry = { time, row, matched };
    const lastPartner = time + this.#spec.reach;
    if (lastPartner < this.progress.reached) return this.#passOver(entry);
    const held = this.#rows.get(key);
    if (held instanceof SortedList) held.add(entry);
    else this.#rows.set(key, held === undefined ? entry : sortedListOf<Entry<Row>>(byTime, [held, entry]));
    if (lastPartner !== Infinity) this.#expiry.add(lastPartner + 1, key);
  }

  #passOver({ time, row, matched }: Entry<Row>): void {
    if (matched) return;
    if (this.#spec.alone !== undefined) this.#spec.alone(row);
    else if (time <= this.progress.reached) this.#spec.dropLate?.(row, time);
  }

  /** Each row has a timer, and they fire in the rows' order. */
  #dropOldest(key: Key): void {
    const held = this.#rows.get(key);
    const entry = held instanceof SortedList ? held.removeAt(0) : held;
    if (!(held instanceof SortedList) || held.length === 0) this.#rows.delete(key);
    if (entry?.matched === false) this.#spec.alone?.(entry.row);
  }
}
