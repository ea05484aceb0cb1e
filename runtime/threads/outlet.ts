import { INSERT, type RowKind } from "../job/changes.ts";
import type { Controls } from "../job/controls.ts";
import { ownerOf } from "../job/share.ts";
import type { Shipping } from "../job/shipping.ts";
import type { Outflow } from "../job/stage.ts";
import type { Consumer } from "../job/stream.ts";
import type { Task } from "../job/task.ts";
import { at } from "../types/at.ts";
import type { Outbox } from "./channel.ts";

/**
 * All the channels that leave one stage. They are posted together, before the stage waits for room in any: a receiver
 * may be unable to read one until it has heard how far another has got.
 */
export class Outlet implements Outflow {
  readonly #controls: Controls;
  readonly #senders: { readonly task: Task; readonly outboxes: readonly Outbox[] }[] = [];
  #refunded: (() => void) | undefined;
  #abandoned = false;

  constructor(controls: Controls) {
    this.#controls = controls;
  }

  /** Makes `task` send its rows. There is an outbox for each copy that they may go to. */
  sender(task: Task, outboxes: readonly Outbox[], shipping: Shipping | undefined): Consumer {
    const controls = this.#controls;
    this.#senders.push({ task, outboxes });
    task.on({ idempotent: true, drain: () => this.#drain() });
    const send = (outbox: Outbox, row: unknown, kind: RowKind): void => {
      outbox.tick(controls, task);
      if (outbox.add(row, kind)) task.requestDrain();
    };
    if (shipping?.strategy === "hash")
      return (row, kind = INSERT) => send(at(outboxes, ownerOf(shipping.hash(row), outboxes.length)), row, kind);
    return (row, kind = INSERT) => {
      for (const outbox of outboxes) send(outbox, row, kind);
    };
  }

  /** Some receiver has made room. */
  refunded(): void {
    this.#refunded?.();
  }

  barrier(): void {
    this.#post();
    for (const outbox of this.#outboxes) outbox.barrier();
    this.#post();
  }

  /** The job has failed, so nobody will make room. */
  abandon(): void {
    this.#abandoned = true;
    this.refunded();
  }

  get #outboxes(): Outbox[] {
    return this.#senders.flatMap(({ outboxes }) => outboxes);
  }

  #post(): void {
    for (const { task, outboxes } of this.#senders) {
      for (const outbox of outboxes) {
        outbox.tick(this.#controls, task);
        outbox.post();
      }
    }
  }

  async #drain(): Promise<void> {
    if (this.#abandoned) return;
    this.#post();
    while (!this.#abandoned && this.#senders.some(({ outboxes }) => outboxes.some((outbox) => outbox.isOverdrawn)))
      await new Promise<void>((refunded) => (this.#refunded = refunded));
  }
}
