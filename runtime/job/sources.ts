import { glance, type Controls } from "./controls.ts";
import type { Dataflow } from "./dataflow.ts";
import type { Feed, Split } from "./feed.ts";
import { END_OF_TIME } from "./operator.ts";
import type { Intake } from "./stage.ts";
import type { StallWatch } from "./stall-watch.ts";

/** Tables below this size tie, as do those of unknown size, and so are read in the order in which they are wired. */
const SMALL_TABLE_BYTES = 1 << 20;
/** The pace of the first table that has no watermark yet, which is below any time. */
const BEFORE_TIME = Number.MIN_SAFE_INTEGER;

/** The tables that one thread reads. It always takes a record from the file or partition whose watermark is lowest. */
export class Sources implements Intake {
  /** Where watermarks do not decide, they are read in this order. */
  feeds: readonly Feed[];
  readonly #controls: Controls;
  readonly #idleTimeout: number;
  readonly #stallWatch: StallWatch | undefined;
  /** Nothing is read from this pace on. */
  #limit = Infinity;
  /** Whether reaching the limit is a barrier. */
  #cut = false;

  constructor(feeds: readonly Feed[], controls: Controls, idleTimeout = Infinity, stallWatch?: StallWatch) {
    this.#stallWatch = stallWatch;
    this.feeds = feeds;
    this.#controls = controls;
    this.#idleTimeout = idleTimeout;
  }

  get ended(): boolean {
    return this.feeds.every((feed) => feed.ended);
  }

  get atBarrier(): boolean {
    return this.#cut && (this.#limit === -Infinity || this.#controls.pace >= this.#limit);
  }

  /** Sizes are those of whole tables, so every thread comes to the same order. */
  async putSmallestFirst(): Promise<void> {
    const sized = await Promise.all(
      this.feeds.map(async (feed) => ({ feed, size: Math.max(await feed.size(), SMALL_TABLE_BYTES) })),
    );
    this.feeds = sized.sort((left, right) => left.size - right.size || 0).map(({ feed }) => feed);
  }

  /** Reads no more for now, and returns the pace that it has reached. */
  hold(): number {
    this.#limit = -Infinity;
    this.#controls.interrupted = true;
    return this.#controls.pace;
  }

  /** Reads on until that pace, and then is at a barrier. */
  cutAt(pace: number): void {
    this.#limit = pace;
    this.#cut = this.#controls.interrupted = true;
  }

  resume(): void {
    this.#limit = Infinity;
    this.#cut = false;
  }

  async review(now: number): Promise<number> {
    for (const feed of this.feeds) if (!feed.task.wantsInput) await feed.close();
    const reviewAt = this.feeds.reduce((time, feed) => Math.min(time, feed.review(now, this.#idleTimeout)), Infinity);
    const stallAt = this.#stallWatch?.review(
      now,
      this.feeds.map((feed) => feed.report()),
    );
    return Math.min(reviewAt, stallAt ?? Infinity);
  }

  read(dataflow: Dataflow, turnEnd: number): boolean {
    const controls = this.#controls;
    for (let progressed = false; ; progressed = true) {
      const feed = this.#choose();
      const split = feed?.lowest;
      if (feed === undefined || split === undefined) return progressed || this.atBarrier;
      const before = split.watermark;
      if (!readSplit(feed, split, controls, turnEnd)) {
        feed.refill(split);
        return true;
      }
      if (split.watermark !== before) {
        const { watermark } = feed.task;
        feed.raised(split);
        if (feed.task.watermark !== watermark && !dataflow.advance()) return true;
      }
      if (controls.interrupted) return true;
    }
  }

  #choose(): Feed | undefined {
    let chosen: Feed | undefined;
    let lowest = END_OF_TIME;
    for (const feed of this.feeds) {
      const { rank } = feed;
      if (rank >= lowest) continue;
      chosen = feed;
      lowest = rank;
    }
    const pace = Math.min(chosen && lowest === -Infinity ? this.#untimedPace(chosen) : lowest, this.#limit);
    if (pace > this.#controls.pace && pace < Infinity) this.#controls.pace = pace;
    this.#controls.starved = chosen === undefined && !this.#controls.bounded;
    return lowest < this.#limit ? chosen : undefined;
  }

  /**
   * A join then has all of one table before any of the next, as on one thread, and so holds less. A checkpoint would
   * have to wait for the end of a table, so a job that takes them does without.
   */
  #untimedPace(feed: Feed): number {
    const { bounded, checkpointed } = this.#controls;
    return bounded && !checkpointed ? BEFORE_TIME + this.feeds.indexOf(feed) : -Infinity;
  }
}

/** The per-row loop. It stops when the split's watermark rises, or with false when its buffer runs out. */
function readSplit(feed: Feed, split: Split, controls: Controls, turnEnd: number): boolean {
  const { cursor, watermark } = split;
  controls.reading = split;
  while (cursor.next()) {
    feed.records++;
    glance(controls, turnEnd);
    if (split.watermark !== watermark || controls.interrupted) return true;
  }
  return false;
}
