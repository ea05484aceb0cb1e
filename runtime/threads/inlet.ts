import type { Controls } from "../job/controls.ts";
import type { Dataflow } from "../job/dataflow.ts";
import type { Intake } from "../job/stage.ts";
import type { Inbox } from "./channel.ts";

/**
 * All the channels that lead to one stage. It reads the one whose pace is lowest, and waits for that one if its sender
 * is at work. So rows meet watermarks as they would on one thread, and no thread's rows run ahead into state.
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
      const { pace, isReadable } = inbox;
      if (pace < lowest && (isReadable || inbox.isAwaited)) lowest = pace;
      if (isReadable && (chosen === undefined || pace < chosen.pace)) chosen = inbox;
    }
    if (lowest > controls.pace && lowest < Infinity) controls.pace = lowest;
    controls.starved = lowest === Infinity && !controls.bounded;
    return chosen?.pace === lowest ? chosen : undefined;
  }
}
