import type { Controls } from "../job/controls.ts";
import type { Dataflow } from "../job/dataflow.ts";
import type { Intake } from "../job/stage.ts";
import type { Inbox } from "./channel.ts";

/**
 * All the channels that lead to one stage. It reads the one whose pace is lowest. In a job that ends, it waits for that
 * one, so that rows meet watermarks just as they would on one thread. An endless job reads around a silent channel.
 */
export class Inlet implements Intake {
  readonly #inboxes: readonly Inbox[];
  readonly #controls: Controls;

  constructor(inboxes: readonly Inbox[], controls: Controls) {
    this.#inboxes = inboxes;
    this.#controls = controls;
  }

  get ended(): boolean {
    return this.#inboxes.every((inbox) => inbox.ended);
  }

  get atBarrier(): boolean {
    return this.#inboxes.every((inbox) => inbox.atBarrier || inbox.ended) && !this.ended;
  }

  resume(): void {
    for (const inbox of this.#inboxes) inbox.atBarrier = false;
  }

  async review(): Promise<number> {
    return Infinity;
  }

  read(dataflow: Dataflow, turnEnd: number): boolean {
    const controls = this.#controls;
    for (let progressed = false; ; progressed = true) {
      const inbox = this.#choose();
      if (inbox === undefined) return progressed;
      if (inbox.read(controls, turnEnd) && !dataflow.advance()) return true;
      if (controls.interrupted) return true;
    }
  }

  #choose(): Inbox | undefined {
    const controls = this.#controls;
    let chosen: Inbox | undefined;
    let lowest = Infinity;
    for (const inbox of this.#inboxes) {
      const { pace } = inbox;
      if (pace < lowest) lowest = pace;
      if ((chosen === undefined || pace < chosen.pace) && inbox.isReadable) chosen = inbox;
    }
    if (lowest < Infinity) controls.pace = lowest;
    return chosen !== undefined && controls.bounded && chosen.pace > lowest ? undefined : chosen;
  }
}
