import { plainCodec, type Codec } from "../checkpoint/codec.ts";
import type { OperatorContext } from "../job/operator.ts";
import { formerQueue } from "./former-forms.ts";
import { ListTimeline } from "./list-timeline.ts";
import { Progress, type Timing } from "./progress.ts";

export interface TimeQueueSpec<Item> extends Timing {
  /** Tells the queue from the operator's other state. */
  readonly name: string;
  readonly codec?: Codec<Item> | undefined;
  /** The hash by which an item's rows find their copy of the operator. One that never has several copies needs none. */
  readonly spread?: ((item: Item) => number) | undefined;
  /** Takes all the items of one time, in the order in which they were added. It may add more. */
  release(items: Item[], time: number): void;
}

/**
 * Holds items until their time has passed, then releases them in time order. With rows for items it is a sorting
 * buffer, and with keys it is a set of timers. An item whose time has already passed waits for time's next step.
 */
export class TimeQueue<Item> {
  readonly progress: Progress;
  readonly #items: ListTimeline<Item>;

  constructor(
    context: OperatorContext,
    spec: TimeQueueSpec<Item>,
    former = formerQueue(context, spec.name, spec.codec),
  ) {
    const { name, codec = plainCodec(), spread } = spec;
    this.progress = new Progress(context, spec);
    this.#items = new ListTimeline(context, { name, codec, spread, former });
    this.progress.whenDue(
      () => this.#items.first,
      () => this.#releaseDue(context, spec),
    );
  }

  /** The item becomes state, so it must have been retained. */
  add(time: number, item: Item): void {
    if (time < this.#items.first) this.progress.expect(time);
    this.#items.push(time, item);
  }

  *#releaseDue(context: OperatorContext, spec: TimeQueueSpec<Item>): Iterator<void> {
    for (let time = this.#items.first; this.progress.hasPassed(time); time = this.#items.first) {
      spec.release(this.#items.takeItems(time), time);
      if (context.congested) yield;
    }
  }
}
