// A channel leads from one copy of a step to one copy of its consumer. Each entry in its batches starts with a number:
// a `RowKind` before a row, or one of the marks below. A channel within one thread has no packing, and holds the rows themselves.
import type { RowKind } from "../job/changes.ts";
import { END_OF_TIME } from "../job/operator.ts";
import type { Packing } from "../job/shipping.ts";
import type { Consumer } from "../job/stream.ts";
import { glance, type Controls } from "../job/controls.ts";
import type { Task, Upstream } from "../job/task.ts";
import { BatchReader, BatchWriter, EMPTY_BATCH, type Batch } from "./batch.ts";

/** The sender's pace and watermark follow. They hold for the rows after them, as do the flags that are added to it. */
const TICK = 4;
const IDLE = 1;
const STARVED = 2;
/** All that belongs to a checkpoint has been sent. */
const BARRIER = 8;

/** The sending end. It never refuses a row: the stage looks at `isOverdrawn` between rows. */
export class Outbox {
  private readonly batch = new BatchWriter();
  private readonly packing: Packing<unknown> | undefined;
  private readonly deliver: (batch: Batch) => void;
  /** How many more batches may be sent before the receiver has read some. */
  private credit: number;
  private pace = -Infinity;
  private watermark = -Infinity;
  private mark = TICK;

  constructor(packing: Packing<unknown> | undefined, credit: number, deliver: (batch: Batch) => void) {
    this.packing = packing;
    this.credit = credit;
    this.deliver = deliver;
  }

  get isOverdrawn(): boolean {
    return this.credit <= 0;
  }

  refund(batches: number): void {
    this.credit += batches;
  }

  /** Time is written only when a row or a post needs it, so a channel with few rows has few ticks. */
  tick({ pace, starved }: Controls, { watermark, idle }: Task): void {
    const mark = TICK + (idle ? IDLE : 0) + (starved ? STARVED : 0);
    if (pace === this.pace && watermark === this.watermark && mark === this.mark) return;
    if (this.watermark === END_OF_TIME) return;
    this.batch.raw((this.mark = mark));
    this.batch.raw((this.pace = pace));
    this.batch.raw((this.watermark = watermark));
  }

  /** True if the batch should now be posted. */
  add(row: unknown, kind: RowKind): boolean {
    const { batch, packing } = this;
    batch.raw(kind);
    if (packing) packing.pack(row, batch);
    else batch.object(row);
    return batch.isFull;
  }

  barrier(): void {
    if (this.watermark !== END_OF_TIME) this.batch.raw(BARRIER);
  }

  post(): void {
    if (this.batch.isEmpty) return;
    this.credit--;
    this.deliver(this.batch.take());
  }
}

/** The receiving end. */
export class Inbox implements Upstream {
  /** No row is still to come from an earlier point in the sources. */
  pace = -Infinity;
  outputWatermark = -Infinity;
  idle = false;
  atBarrier = false;
  private starved = false;
  /** Takes the rows. */
  next: Consumer = () => {};
  private readonly reader = new BatchReader();
  private readonly queue: Batch[] = [];
  private readonly packing: Packing<unknown> | undefined;
  private readonly onRead: () => void;

  /** `onRead` is called as each batch leaves the queue. */
  constructor(packing: Packing<unknown> | undefined, onRead: () => void) {
    this.packing = packing;
    this.onRead = onRead;
  }

  get ended(): boolean {
    return this.outputWatermark === END_OF_TIME;
  }

  get isReadable(): boolean {
    return !this.atBarrier && (!this.reader.done || this.queue.length > 0);
  }

  /** Whether its sender is at work, so that more is about to come. */
  get isAwaited(): boolean {
    return !this.starved && !this.atBarrier && !this.ended;
  }

  receive(batch: Batch): void {
    this.queue.push(batch);
  }

  /** Passes rows on until a mark, an interruption or the end of a batch. True if the watermark or idleness changed. */
  read(controls: Controls, turnEnd: number): boolean {
    const { reader, packing, next } = this;
    if (reader.done) {
      reader.start(this.queue.shift() ?? EMPTY_BATCH);
      this.onRead();
    }
    do {
      const head = reader.raw() | 0;
      if (head >= TICK) return this.readMark(head);
      next(packing ? packing.unpack(reader) : reader.object(), head as RowKind);
      glance(controls, turnEnd);
    } while (!reader.done && !controls.interrupted);
    return false;
  }

  private readMark(mark: number): boolean {
    if (mark === BARRIER) {
      this.atBarrier = true;
      return false;
    }
    const { reader, outputWatermark, idle } = this;
    this.pace = reader.raw();
    this.outputWatermark = reader.raw();
    this.idle = (mark & IDLE) !== 0 && !this.ended;
    this.starved = (mark & STARVED) !== 0;
    return this.outputWatermark !== outputWatermark || this.idle !== idle;
  }
}
