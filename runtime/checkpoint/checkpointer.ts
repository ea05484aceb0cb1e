import type { Execution } from "../job/execution.ts";
import type { Clock } from "../job/host.ts";
import type { JobDefinition } from "../job/pipeline.ts";
import type { Recovery } from "./recovery.ts";

/** Takes a running job's checkpoints. */
export class Checkpointer {
  /** The processing time of the next checkpoint, once there has been one. */
  dueAt = Infinity;
  /** How many this run has taken, and the last one's size and duration. */
  count = 0;
  lastBytes = 0;
  lastMillis = 0;

  readonly #definition: JobDefinition;
  readonly #recovery: Recovery;
  readonly #execution: Execution;
  readonly #clock: Clock;

  constructor(definition: JobDefinition, recovery: Recovery, execution: Execution, clock: Clock) {
    this.#clock = clock;
    this.#definition = definition;
    this.#recovery = recovery;
    this.#execution = execution;
  }

  async save(finished: boolean): Promise<void> {
    const began = this.#clock.now();
    const { store, lineage, intervalMillis } = this.#recovery;
    const { fingerprint, state } = this.#definition;
    const continues = this.count > 0 || (await this.#execution.continues());
    const whole = finished || store.wantsWhole || !continues;
    const snapshot = await this.#execution.snapshot(whole, finished);
    const operators = snapshot.operators.map(({ id, states }) => ({ id, ...state?.[id], states }));
    await store.save({ lineage, fingerprint, whole, finished, repeatable: snapshot.repeatable, operators });
    this.count++;
    this.lastBytes = operators
      .flatMap(({ states }) => states)
      .flatMap(({ parts }) => parts)
      .reduce((sum, { length }) => sum + length, 0);
    this.lastMillis = this.#clock.now() - began;
    this.dueAt = this.#clock.now() + intervalMillis;
  }
}
