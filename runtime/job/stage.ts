import type { Alarm } from "./alarm.ts";
import type { Controls } from "./controls.ts";
import { Dataflow } from "./dataflow.ts";
import type { Task } from "./task.ts";

/** Where a stage's rows come from: tables, or other stages. */
export interface Intake {
  readonly ended: boolean;
  /** Whether it has given all that belongs to a checkpoint. It gives no more until `resume`. */
  readonly atBarrier: boolean;
  resume(): void;
  /** Takes account of what has happened since it was last read. Returns the processing time at which that must next be done. */
  review(now: number): Promise<number>;
  /** Reads until something must be awaited, or `performance.now()` has passed `turnEnd`. False if there was nothing to read. */
  read(dataflow: Dataflow, turnEnd: number): boolean;
}

/** Where a stage's rows go, if some go to other stages. */
export interface Outflow {
  /** Tells them that they have had all that belongs to a checkpoint. */
  barrier(): void;
  /** Stops waiting for them to make room. */
  abandon(): void;
}

/** How promptly a stage attends to others, in milliseconds. */
export interface Tempo {
  /** The longest that it keeps the event loop from signals, timers and other stages, give or take a few rows. */
  readonly turn: number;
  /** The longest that its output stays buffered while it is busy. */
  readonly busyDrain: number;
  /** How long it waits for input before it drains. */
  readonly patience: number;
}

const BOUNDED: Tempo = { turn: 50, busyDrain: Infinity, patience: 100 };
const ENDLESS: Tempo = { turn: 50, busyDrain: 100, patience: 0 };

/** For a stage that nothing waits for but its sinks. A job that ends lets their buffers fill, unless it is kept waiting. */
export function sinkTempo({ bounded }: Controls): Tempo {
  return bounded ? BOUNDED : ENDLESS;
}

/**
 * Once one of a thread's stages makes way for the event loop, they all do. One that went on would pile up rows for
 * those that wait, and the rows would go cold and outlive a collection.
 */
export class Turns {
  #eventLoops: Promise<unknown> | undefined;

  get isMakingWay(): boolean {
    return this.#eventLoops !== undefined;
  }

  makeWay(): Promise<unknown> {
    const nextTask = (): Promise<unknown> => new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
    return (this.#eventLoops ??= nextTask().then(() => (this.#eventLoops = undefined)));
  }
}

/**
 * Tasks that call each other directly, and the loop that feeds them. Rows go through them synchronously. Only refilling
 * and draining wait, and then no row is in flight. On one thread, a job is one stage.
 */
export class Stage {
  readonly dataflow: Dataflow;
  /** Whether it has dealt with all that it has been given. */
  asleep = false;
  readonly #intake: Intake;
  readonly #controls: Controls;
  readonly #alarm: Alarm;
  readonly #tempo: Tempo;
  readonly #outflow: Outflow | undefined;
  readonly #turns: Turns;
  #abandoned = false;
  #yieldedAt = 0;

  /** `alarm` is rung when the intake may have something new. */
  constructor(
    tasks: readonly Task[],
    intake: Intake,
    controls: Controls,
    alarm: Alarm,
    tempo: Tempo,
    outflow?: Outflow,
    turns: Turns = new Turns(),
  ) {
    this.#turns = turns;
    this.#outflow = outflow;
    this.dataflow = new Dataflow(tasks, controls);
    this.#intake = intake;
    this.#controls = controls;
    this.#alarm = alarm;
    this.#tempo = tempo;
  }

  /** Ends `run` after the current row, with whatever is buffered left where it is. */
  abandon(): void {
    this.#abandoned = this.#controls.interrupted = true;
    this.#outflow?.abandon();
    this.wake();
  }

  wake(): void {
    this.#alarm.ring();
  }

  resume(): void {
    this.#intake.resume();
  }

  /** Runs until the input ends or is at a barrier. By then no row is held anywhere but in state. */
  async run(): Promise<void> {
    const { dataflow } = this;
    const controls = this.#controls;
    while (!this.#abandoned) {
      controls.interrupted = false;
      dataflow.markUnwanted();
      const now = controls.host.clock.now();
      for (const task of dataflow.tasks) task.wake(now);
      const reviewAt = await this.#intake.review(now);
      await dataflow.settle();
      if (this.#abandoned) return;
      if (dataflow.finished || this.#intake.atBarrier) {
        await dataflow.empty({ flush: true });
        return this.#outflow?.barrier();
      }
      if (this.#intake.ended) await dataflow.empty({ flush: false });
      else if (!controls.interrupted && !this.#intake.read(dataflow, this.#yieldedAt + this.#tempo.turn))
        await this.#wait(reviewAt);
      await this.#takeTurns();
    }
  }

  /** Nothing can be read, so output goes out. */
  async #wait(reviewAt: number): Promise<void> {
    const { patience } = this.#tempo;
    const wakeTime = (): number => Math.min(reviewAt, this.dataflow.wakeTime);
    if (patience > 0 && (await this.#alarm.sleep(wakeTime(), patience))) return;
    await this.dataflow.empty({ flush: false });
    if (this.#controls.interrupted) return;
    this.asleep = true;
    await this.#alarm.sleep(wakeTime(), Infinity);
    this.asleep = false;
  }

  async #takeTurns(): Promise<void> {
    if (!this.#turns.isMakingWay && performance.now() - this.#yieldedAt < this.#tempo.turn) return;
    if (performance.now() - this.dataflow.drainedAt >= this.#tempo.busyDrain) this.#controls.congested = true;
    await this.#turns.makeWay();
    this.#yieldedAt = performance.now();
  }
}
