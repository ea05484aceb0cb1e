import type { Codec } from "../checkpoint/codec.ts";
import type { OperatorContext } from "../job/operator.ts";
import { HashTable } from "../state/hash-table.ts";
import { SortedList } from "../state/sorted-list.ts";
import { TIME_KEY } from "./time-key.ts";
import { logSchema, LogWriter, replayLog, type LogSpec } from "./timeline-log.ts";

/** The items that a timeline holds for one time. None leaves until they all do. */
export abstract class Contents<Item> {
  readonly time: number;
  /** The timeline's own marks: whether the next checkpoint must look here, and whether an earlier one has any item. */
  touched = false;
  stored = false;

  constructor(time: number) {
    this.time = time;
  }

  abstract get size(): number;
  /** Takes the items that a checkpoint has, oldest first, while it is still empty. */
  abstract restore(items: Item[]): void;
  /** Visits every item, or those that are new or may have changed since the last call. */
  abstract save(whole: boolean, visit: (item: Item) => void): void;
}

export interface TimelineSpec<Item, Held> extends LogSpec<Item> {
  readonly create: (time: number) => Held;
}

/** State that is held by time, can be read from the earliest on, and goes a whole time at once. */
export class Timeline<Item, Held extends Contents<Item>> {
  /** The earliest time held, or `Infinity`. */
  first = Infinity;
  readonly #context: OperatorContext;
  readonly #codec: Codec<Item>;
  readonly #create: (time: number) => Held;
  readonly #held = new HashTable<number, Held>(TIME_KEY);
  readonly #times = new SortedList<number>((left, right) => left - right);
  /** What was last asked for, which is most often what is asked for next. */
  #recent: Held | undefined;
  /** For the next checkpoint: the contents that were used, and the stored times that were taken. */
  #touched: Held[] = [];
  #taken: number[] = [];
  /** How many of those contents have been taken since, and so are kept alive for nothing. */
  #stale = 0;

  constructor(context: OperatorContext, spec: TimelineSpec<Item, Held>) {
    this.#context = context;
    this.#codec = spec.codec;
    this.#create = spec.create;
    for (const [time, items] of replayLog(context, spec)) {
      const contents = this.#add(time);
      contents.restore(items);
      contents.stored = true;
    }
    const size = (): number => this.size;
    context.register(spec.name, {
      get size() {
        return size();
      },
      stored: { schema: logSchema(spec), save: (whole) => this.#save(whole) },
    });
  }

  /** The number of items. */
  get size(): number {
    let size = 0;
    for (const contents of this.#held.values()) size += contents.size;
    return size;
  }

  /** The caller may change the contents, until the next checkpoint. */
  get(time: number): Held | undefined {
    if (this.#recent?.time === time) return this.#recent;
    const contents = this.#held.get(time);
    return contents && this.#touch(contents);
  }

  /** As `get`, but a new time is given empty contents. */
  open(time: number): Held {
    return this.get(time) ?? this.#touch(this.#add(time));
  }

  /** Removes a time's contents, and returns them. */
  take(time: number): Held | undefined {
    const contents = this.#held.get(time);
    if (contents === undefined) return undefined;
    this.#held.delete(time);
    this.#times.removeAt(time === this.first ? 0 : this.#times.lowerBound(time));
    this.first = this.#times.get(0) ?? Infinity;
    if (this.#recent === contents) this.#recent = undefined;
    if (contents.stored) this.#taken.push(time);
    if (contents.touched) this.#forget(contents);
    return contents;
  }

  /** The times held that come before `end`, in order. */
  timesBefore(end: number): number[] {
    const times: number[] = [];
    for (const time of this.#times) {
      if (time >= end) break;
      times.push(time);
    }
    return times;
  }

  #add(time: number): Held {
    const contents = this.#create(time);
    this.#held.set(time, contents);
    this.#times.add(time);
    if (time < this.first) this.first = time;
    return contents;
  }

  #touch(contents: Held): Held {
    if (!contents.touched && this.#context.checkpointed) {
      contents.touched = true;
      this.#touched.push(contents);
    }
    return (this.#recent = contents);
  }

  #forget(contents: Held): void {
    contents.touched = false;
    if (++this.#stale <= this.#touched.length / 2) return;
    this.#touched = this.#touched.filter(({ touched }) => touched);
    this.#stale = 0;
  }

  #save(whole: boolean): Uint8Array[] {
    const log = new LogWriter(this.#codec);
    for (const time of whole ? [] : this.#taken) log.take(time, this.#context.share);
    for (const contents of whole ? this.#held.values() : this.#touched) {
      if (!whole && !contents.touched) continue;
      contents.save(whole, (item) => log.add(contents.time, item));
      contents.touched = false;
      contents.stored = true;
    }
    [this.#touched, this.#taken, this.#stale, this.#recent] = [[], [], 0, undefined];
    return log.finish();
  }
}

export function byTime(left: { readonly time: number }, right: { readonly time: number }): number {
  return left.time - right.time;
}
