import { Checkpointer } from "../checkpoint/checkpointer.ts";
import { Alarm } from "./alarm.ts";
import { assemble } from "./assemble.ts";
import { Dataflow } from "./dataflow.ts";
import { bySize, type Feed } from "./feed.ts";
import type { Host } from "./host.ts";
import type { JobDefinition } from "./pipeline.ts";
import { quoted } from "./printable.ts";
import { readRows } from "./read-rows.ts";
import { StallWatch } from "./stall-watch.ts";
import type { Controls, Task } from "./task.ts";

/** The longest that output stays buffered while an endless job is busy, or while a slow source keeps any job waiting. */
const DRAIN_MILLIS = 100;
/** The longest that a job keeps the event loop from signals, timers and other jobs, give or take a few rows. */
const TURN_MILLIS = 50;

/**
 * One run of a job. Rows go from a source through every operator synchronously. Only refilling and draining wait, and
 * then no row is in flight, which is when a checkpoint can be taken.
 */
export class Job {
  readonly definition: JobDefinition;
  readonly tasks: readonly Task[];
  readonly feeds: Feed[];
  readonly checkpointer: Checkpointer | undefined;
  status: "starting" | "running" | "stopping" | "finished" | "failed" = "starting";
  readonly #dataflow: Dataflow;
  readonly #controls: Controls;
  readonly #alarm: Alarm;
  readonly #stallWatch: StallWatch;
  #failure: { readonly cause: unknown } | undefined;
  #stopping = false;
  #asleep = false;
  #yieldedAt = 0;
  /** Those who wait for the next checkpoint. */
  readonly #awaitingCheckpoint: (() => void)[] = [];

  constructor(
    definition: JobDefinition,
    host: Host,
    { recovery, countRows }: Pick<Controls, "recovery" | "countRows">,
  ) {
    const checkpointed = recovery !== undefined && !definition.batch;
    const bounded = definition.endless === undefined;
    this.#controls = {
      host,
      bounded,
      checkpointed,
      fixedTime: definition.batch ? host.clock.now() : undefined,
      recovery,
      countRows,
      reading: { watermark: 0 },
      congested: false,
      interrupted: false,
    };
    this.#alarm = new Alarm(host.clock);
    const { tasks, feeds } = assemble(definition, this.#controls, {
      ready: () => this.#alarm.ring(),
      fail: (cause) => this.fail(cause),
    });
    this.definition = definition;
    this.tasks = tasks;
    this.feeds = [...feeds];
    this.checkpointer = recovery && new Checkpointer(definition, recovery, tasks, host.clock);
    this.#dataflow = new Dataflow(tasks, this.#controls);
    this.#stallWatch = new StallWatch(host, feeds, definition.endless?.eventTimeTables ?? []);
  }

  /** Whether `stop` keeps what has been done. Otherwise the output would be a part that looks like the whole. */
  get stopsCleanly(): boolean {
    return this.#controls.checkpointed || !this.#controls.bounded;
  }

  /** Whether it has dealt with all that it has been given, and only a new row or a later time could change its output. */
  get idle(): boolean {
    return this.#asleep && !this.feeds.some((feed) => feed.blocked);
  }

  /** Ends the run after the current row. */
  stop(): void {
    this.#stopping = this.#controls.interrupted = true;
    this.#alarm.ring();
  }

  /** Settles after a checkpoint that begins later than this call, or when the job ends. */
  async checkpointSoon(): Promise<void> {
    if (!this.#controls.checkpointed || this.status === "finished" || this.status === "failed") return;
    this.#alarm.ring();
    await new Promise<void>((taken) => this.#awaitingCheckpoint.push(taken));
  }

  /** What a message calls one of the job's operators. */
  nameOf({ id = "" }: Task): string {
    return this.definition.state?.[id]?.name ?? id;
  }

  fail(cause: unknown): void {
    this.#failure ??= { cause };
    this.stop();
  }

  async run(): Promise<void> {
    await this.#work().catch((cause: unknown) => this.fail(cause));
    this.status = "stopping";
    const closers = [...this.feeds, ...this.tasks.flatMap((task) => task.hooks)].map(
      (each) => async () => each.close?.(),
    );
    for (const close of closers) await close().catch((cause: unknown) => this.fail(cause));
    this.status = this.#failure ? "failed" : "finished";
    for (const taken of this.#awaitingCheckpoint) taken();
    if (this.#failure) throw this.#failure.cause;
  }

  async #work(): Promise<void> {
    const { host, recovery } = this.#controls;
    await this.#dataflow.call("open");
    if (recovery?.finished)
      return host.warn(`the job ${quoted(this.definition.name)} has finished already, by its checkpoint`);
    for (const feed of this.feeds) await feed.open();
    if (this.definition.smallestFirst) this.feeds.sort(bySize);
    this.status = "running";
    await this.#loop();
    if (this.#failure || !(this.#dataflow.finished || this.stopsCleanly)) return;
    await this.#commit();
    await this.#dataflow.call("finish");
  }

  async #loop(): Promise<void> {
    const controls = this.#controls;
    while (this.#failure === undefined) {
      controls.interrupted = this.#stopping;
      this.#dataflow.markUnwanted();
      for (const feed of this.feeds) if (!feed.task.wantsInput) await feed.close();
      const reviewAt = this.#review();
      await this.#dataflow.settle();
      if (this.#stopping || this.#dataflow.finished) return;
      const isDue = controls.host.clock.now() >= (this.checkpointer?.dueAt ?? Infinity);
      if (isDue || this.#awaitingCheckpoint.length > 0) await this.#commit();
      if (this.feeds.every((feed) => feed.ended)) await this.#dataflow.empty({ flush: false });
      else if (!controls.interrupted && !readRows(this.feeds, this.#dataflow, controls, this.#yieldedAt + TURN_MILLIS))
        await this.#wait(reviewAt);
      await this.#takeTurns();
    }
  }

  /** Two-phase commit: the sinks prepare, the checkpoint is the decision, and then the sinks commit. */
  async #commit(): Promise<void> {
    const waiting = this.#awaitingCheckpoint.length;
    await this.#dataflow.empty({ flush: true });
    await this.#dataflow.call("prepare");
    await this.checkpointer?.save(this.#dataflow.finished);
    await this.#dataflow.call("commit");
    for (const taken of this.#awaitingCheckpoint.splice(0, waiting)) taken();
  }

  /** Brings processing time, refills and silence to bear. Returns when that must next be done. */
  #review(): number {
    const now = this.#controls.host.clock.now();
    const idleTimeout = this.definition.endless?.idleTimeoutMillis ?? Infinity;
    for (const task of this.tasks) task.wake(now);
    const reviewAt = this.feeds.reduce((time, feed) => Math.min(time, feed.review(now, idleTimeout)), Infinity);
    return Math.min(reviewAt, this.#stallWatch.review(now));
  }

  /** Nothing can be read. Output goes out first, except that a bounded job drains on its own schedule unless kept waiting. */
  async #wait(reviewAt: number): Promise<void> {
    const wakeTime = (): number => Math.min(reviewAt, this.#dataflow.wakeTime, this.checkpointer?.dueAt ?? Infinity);
    if (this.#controls.bounded && (await this.#alarm.sleep(wakeTime(), DRAIN_MILLIS))) return;
    await this.#dataflow.empty({ flush: false });
    if (this.#controls.interrupted) return;
    this.#asleep = true;
    await this.#alarm.sleep(wakeTime(), Infinity);
    this.#asleep = false;
  }

  async #takeTurns(): Promise<void> {
    if (performance.now() - this.#yieldedAt < TURN_MILLIS) return;
    const isOverdue = performance.now() - this.#dataflow.drainedAt >= DRAIN_MILLIS;
    if (isOverdue && !this.#controls.bounded) this.#controls.congested = true;
    await new Promise((resume) => (globalThis.setImmediate ?? setTimeout)(resume));
    this.#yieldedAt = performance.now();
  }
}
