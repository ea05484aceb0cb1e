import type { Packing } from "../job/shipping.ts";
import type { Batch } from "./batch.ts";
import { Inbox, Outbox } from "./channel.ts";
import type { Port } from "./link.ts";

/** The batches that all of an edge's channels from one thread may have unread: enough for a minor collection. More would outlive one. */
const EDGE_CREDIT = 48;
const LEAST_CREDIT = 8;
/** A receiver gives credit back this many times for a channel's worth. */
const REFUNDS = 4;

type Message = { readonly edge: number } & ({ readonly batch: Batch } | { readonly refund: number });

/** One thread's connections to all the threads of its job, itself included. Edges are numbered alike on each. */
export class Mesh {
  readonly index: number;
  readonly count: number;
  readonly #ports: readonly (Port | undefined)[];
  readonly #credit: number;
  /** By the other thread, and then by edge. */
  readonly #ends: readonly Map<number, { take?(batch: Batch): void; refund?(batches: number): void }>[];

  /** There is a port for each thread but this one. Whatever comes before `listen` waits in them. */
  constructor(ports: readonly (Port | undefined)[]) {
    this.index = ports.indexOf(undefined);
    this.count = ports.length;
    this.#ports = ports;
    this.#credit = Math.max(LEAST_CREDIT, Math.ceil(EDGE_CREDIT / this.count));
    this.#ends = ports.map(() => new Map());
  }

  listen(): void {
    for (const [thread, port] of this.#ports.entries())
      port?.on("message", (message: Message) => this.#receive(thread, message));
  }

  close(): void {
    for (const port of this.#ports) port?.close();
  }

  outbox(edge: number, to: number, packing: Packing<unknown> | undefined, refunded: () => void): Outbox {
    const outbox = new Outbox(this.#packing(to, packing), this.#credit, (batch) => this.#send(to, { edge, batch }));
    const refund = (batches: number): void => {
      outbox.refund(batches);
      refunded();
    };
    this.#ends[to]?.set(edge, { ...this.#ends[to].get(edge), refund });
    return outbox;
  }

  inbox(edge: number, from: number, packing: Packing<unknown> | undefined, received: () => void): Inbox {
    const refund = Math.ceil(this.#credit / REFUNDS);
    let read = 0;
    const inbox = new Inbox(this.#packing(from, packing), () => {
      if (++read % refund === 0) this.#send(from, { edge, refund });
    });
    const take = (batch: Batch): void => {
      inbox.receive(batch);
      received();
    };
    this.#ends[from]?.set(edge, { ...this.#ends[from].get(edge), take });
    return inbox;
  }

  #packing(thread: number, packing: Packing<unknown> | undefined): Packing<unknown> | undefined {
    return thread === this.index ? undefined : packing;
  }

  /** Buffers are copied, not transferred: once any has been detached, V8 checks for that at every use of a typed array. */
  #send(to: number, message: Message): void {
    const port = this.#ports[to];
    if (port) port.postMessage(message);
    else this.#receive(to, message);
  }

  #receive(from: number, message: Message): void {
    const end = this.#ends[from]?.get(message.edge);
    if ("batch" in message) end?.take?.(message.batch);
    else end?.refund?.(message.refund);
  }
}
