import type { Controls } from "./controls.ts";
import { END_OF_TIME } from "./operator.ts";
import type { Task } from "./task.ts";

/** A stage's tasks, each after those that feed it: how watermarks and drains pass through them. */
export class Dataflow {
  readonly tasks: readonly Task[];
  /** When the last drain ended, by `performance.now()`. */
  drainedAt = 0;
  readonly #controls: Controls;
  /** The position of the task that stopped halfway through emitting. */
  #paused: number | undefined;

  constructor(tasks: readonly Task[], controls: Controls) {
    this.tasks = tasks;
    this.#controls = controls;
  }

  get finished(): boolean {
    return this.tasks.every((task) => task.outputWatermark === END_OF_TIME);
  }

  /** The earliest processing time that a task has asked to be woken at. */
  get wakeTime(): number {
    return this.tasks.reduce((time, task) => Math.min(time, task.wakeTime), Infinity);
  }

  /** Passes watermarks on, from the task that last paused if one did. False if a task pauses. */
  advance(): boolean {
    const { tasks } = this;
    for (let position = this.#paused ?? 0; position < tasks.length; position++) {
      if (tasks[position]?.advance()) continue;
      this.#paused = position;
      return false;
    }
    this.#paused = undefined;
    return true;
  }

  /** Lets every task emit what is due, draining as often as that takes. */
  async settle(): Promise<void> {
    for (;;) {
      if (this.#paused === undefined && this.advance() && !this.#controls.congested) return;
      // An earlier task must not drain its rows into a paused one, so its turn comes afterwards.
      while (this.#paused !== undefined) {
        await this.#drain(this.tasks.slice(this.#paused), false);
        this.advance();
      }
      await this.#drain(this.tasks, false);
    }
  }

  /**
   * Drains until nothing is buffered, and with `flush` until no row is held outside state either. It takes rounds: a
   * lookup's drain releases a watermark, which may fire a window, whose rows need a drain of their own.
   */
  async empty({ flush }: { readonly flush: boolean }): Promise<void> {
    const watermarks = (): string => this.tasks.map((task) => task.outputWatermark).join();
    for (let before = ""; before !== watermarks();) {
      before = watermarks();
      await this.#drain(this.tasks, flush);
      await this.settle();
    }
  }

  /** Marks the tasks from which no sink can get another row, as below a LIMIT that has been reached. */
  markUnwanted(): void {
    for (const task of this.tasks.toReversed()) {
      if (task.consumers.length > 0 && !task.consumers.some((consumer) => consumer.wantsInput)) task.wantsInput = false;
    }
  }

  async #drain(tasks: readonly Task[], flush: boolean): Promise<void> {
    for (const hooks of tasks.flatMap((task) => task.hooks)) {
      if (flush) hooks.flush?.();
      if (hooks.drain) await hooks.drain();
    }
    this.#controls.congested = false;
    this.drainedAt = performance.now();
  }
}
