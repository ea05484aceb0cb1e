import { sharedState } from "../checkpoint/operator-state.ts";
import { Heap } from "../state/heap.ts";
import { END_OF_TIME } from "./operator.ts";
import type { SourceReport } from "./report.ts";
import type { Cursor, Source } from "./source.ts";
import type { Task } from "./task.ts";

/** One file or partition of a table. */
export interface Split {
  readonly cursor: Cursor;
  /** Breaks ties between watermarks, so that the same input is always read in the same order. */
  readonly order: number;
  watermark: number;
  /** The processing time at which its buffer last ran out. */
  silentSince: number;
}

interface StoredWatermarks {
  splits: Map<string, number>;
  highest: number;
  ended: boolean;
}

export interface FeedListener {
  /** There may be something new to read. */
  ready(): void;
  fail(failure: unknown): void;
}

/** A running source: its splits, in the order of their watermarks, and the watermark that they add up to. */
export class Feed {
  readonly table: string;
  readonly task: Task;
  /** The splits that are being refilled. */
  readonly #waiting = new Set<Split>();
  ended = false;
  /** How many it has read in this run. */
  records = 0;

  readonly #source: Source;
  readonly #listener: FeedListener;
  readonly #ready = new Heap<Split>((a, b) =>
    a.watermark === b.watermark ? a.order - b.order : a.watermark - b.watermark,
  );
  /** Refills take effect only in `review`, so that nothing depends on the moment at which one settled. */
  readonly #refilled: { readonly split: Split; readonly more: boolean }[] = [];
  readonly #splits = new Set<Split>();
  /** The watermarks that the splits had at the checkpoint, by name. */
  readonly #restored: ReadonlyMap<string, number>;
  #added = 0;
  /** The lowest watermark of the waiting splits that are not idle. */
  #held = END_OF_TIME;
  /** The highest watermark that any split has had, which stands when none is active. */
  #highest = -Infinity;
  #lastActive = 0;
  #closing: Promise<void> | undefined;

  constructor(table: string, task: Task, source: Source, listener: FeedListener) {
    this.table = table;
    this.task = task;
    this.#source = source;
    this.#listener = listener;
    const stored = sharedState<StoredWatermarks>(task, "watermarks", (copies) => ({
      splits: new Map(copies.flatMap(({ splits }) => [...splits])),
      highest: Math.max(...copies.map(({ highest }) => highest)),
      ended: copies.length > 0 && copies.every(({ ended }) => ended),
    }));
    this.#restored = stored.splits;
    this.#highest = stored.highest;
    this.ended = stored.ended;
    const prepare = (): void => {
      stored.splits = new Map(Array.from(this.#splits, ({ cursor, watermark }) => [cursor.name, watermark]));
      stored.highest = this.#highest;
      stored.ended = this.ended;
    };
    if (task.checkpointed) task.on({ prepare });
  }

  async open(): Promise<void> {
    if (this.ended) return;
    this.#lastActive = this.task.host.clock.now();
    const add = (cursor: Cursor): void => {
      const watermark = this.#restored.get(cursor.name) ?? -Infinity;
      const split = { cursor, order: this.#added++, watermark, silentSince: this.#lastActive };
      this.#splits.add(split);
      this.#ready.push(split);
      this.#listener.ready();
    };
    await this.#source.open(add, (failure) => this.#listener.fail(failure));
  }

  /** The split to read next. A bounded source is never read around a refill, so timing cannot change its order. */
  get lowest(): Split | undefined {
    return this.ended || this.blocked ? undefined : this.#ready.peek();
  }

  async size(): Promise<number> {
    return (await this.#source.size?.()) ?? 0;
  }

  report(): SourceReport {
    const { table, records, ended, task } = this;
    const silent = Array.from(this.#waiting, ({ cursor, watermark, silentSince }) => ({
      name: cursor.name,
      watermark,
      since: silentSince,
    }));
    const { id = "", idle, watermark } = task;
    return { id, table, records, ended, idle, watermark, progress: this.#source.progress?.(), silent };
  }

  get blocked(): boolean {
    return this.#source.bounded && !this.ended && this.#waiting.size > 0;
  }

  /** The watermark by which the job chooses among its feeds. `END_OF_TIME` if there is nothing to read or wait for. */
  get rank(): number {
    return this.blocked ? this.#held : (this.lowest?.watermark ?? END_OF_TIME);
  }

  /** After `split`, the lowest, has had its watermark raised. */
  raised(split: Split): void {
    this.#highest = Math.max(this.#highest, split.watermark);
    this.#ready.replaceTop(split);
    this.#publish();
  }

  /** After `split`, the lowest, has run out of buffered records. */
  refill(split: Split): void {
    this.#ready.pop();
    this.#waiting.add(split);
    this.#highest = Math.max(this.#highest, split.watermark);
    this.#held = Math.min(this.#held, split.watermark);
    split.silentSince = this.#lastActive = this.task.host.clock.now();
    const refilled = (more: boolean): void => {
      this.#refilled.push({ split, more });
      this.#listener.ready();
    };
    split.cursor.refill().then(refilled, (failure: unknown) => this.ended || this.#listener.fail(failure));
  }

  /** Takes account of refills and of silence. Returns the processing time at which that must next be done. */
  review(now: number, idleTimeout: number): number {
    for (const { split, more } of this.#refilled.splice(0)) {
      this.#waiting.delete(split);
      if (more) this.#ready.push(split);
      else this.#splits.delete(split);
    }
    const timeout = this.#source.bounded ? Infinity : idleTimeout;
    let next = this.#lastActive + timeout;
    this.#held = END_OF_TIME;
    for (const { watermark, silentSince } of this.#waiting) {
      if (now >= silentSince + timeout) continue;
      this.#held = Math.min(this.#held, watermark);
      next = Math.min(next, silentSince + timeout);
    }
    this.ended ||=
      (this.#source.bounded || this.#source.endsWithCursors === true) && this.#ready.size + this.#waiting.size === 0;
    // There may be more copies than partitions.
    const isSpare = this.task.share.count > 1 && this.#splits.size === 0;
    this.task.idle = !this.ended && this.#ready.size === 0 && (isSpare || now >= next);
    this.#publish();
    return this.ended || now >= next ? Infinity : next;
  }

  #publish(): void {
    const lowest = Math.min(this.#held, this.#ready.peek()?.watermark ?? END_OF_TIME, this.#highest);
    this.task.watermark = this.ended ? END_OF_TIME : Math.max(this.task.watermark, lowest);
  }

  close(): Promise<void> {
    this.ended = true;
    return (this.#closing ??= Promise.resolve().then(() => this.#source.close()));
  }
}
