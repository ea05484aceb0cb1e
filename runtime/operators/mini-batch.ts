import { END_OF_TIME, type OperatorContext } from "../job/operator.ts";

export interface MiniBatchLimits {
  /** The most rows of input that are folded together. */
  readonly size: number;
  readonly latencyMillis: number;
}

/**
 * The items, such as groups, that have changed since an operator last emitted. A bounded job goes by the count of rows
 * alone, so that its changes do not depend on its speed.
 */
export class MiniBatch<Item> {
  private readonly context: OperatorContext;
  private readonly limits: MiniBatchLimits;
  private readonly publish: (item: Item) => void;
  private readonly held: Item[] = [];
  private published = 0;
  private rows = 0;
  private deadline = Infinity;

  constructor(context: OperatorContext, limits: MiniBatchLimits, publish: (item: Item) => void) {
    this.context = context;
    this.limits = limits;
    this.publish = publish;
    context.on({ advance: () => (this.isDue() ? this.flush(true) : undefined), flush: () => this.publishAll() });
  }

  /** Takes an item at its first change in this batch. */
  hold(item: Item): void {
    if (this.held.push(item) > 1 || this.context.bounded) return;
    this.deadline = this.context.host.clock.now() + this.limits.latencyMillis;
    this.context.wakeAt(this.deadline);
  }

  /** After each row that changed an item. */
  count(): void {
    if (++this.rows >= this.limits.size) this.publishAll();
  }

  /** Counts rows that came as one. The batch still ends only in `count`. */
  include(rows: number): void {
    this.rows += rows;
  }

  publishAll(): void {
    this.flush(false);
  }

  private isDue(): boolean {
    const { context, deadline } = this;
    if (context.watermark === END_OF_TIME || this.published > 0) return true;
    if (deadline === Infinity) return false;
    if (context.host.clock.now() >= deadline) return true;
    // The request may have been dropped in favour of that of an earlier batch, which filled up first.
    context.wakeAt(deadline);
    return false;
  }

  private flush(mayPause: boolean): "paused" | undefined {
    for (let item = this.held[this.published]; item !== undefined; item = this.held[++this.published]) {
      if (mayPause && this.context.congested) return "paused";
      this.publish(item);
    }
    this.held.length = this.published = this.rows = 0;
    this.deadline = Infinity;
    return undefined;
  }
}
