import { Checkpointer } from "../checkpoint/checkpointer.ts";
import type { Recovery } from "../checkpoint/recovery.ts";
import { runTerms, stopsCleanly, type RunTerms } from "./controls.ts";
import type { Execution, Setup } from "./execution.ts";
import type { Feed } from "./feed.ts";
import type { Host } from "./host.ts";
import { Part } from "./part.ts";
import type { JobDefinition } from "./pipeline.ts";
import { quoted } from "./printable.ts";
import type { Task } from "./task.ts";

export interface JobOptions {
  readonly recovery: Recovery | undefined;
  readonly countRows: boolean;
  /** Without this, the job runs on this thread. */
  readonly execute?: ((setup: Setup) => Execution) | undefined;
}

/** One run of a job: it opens, runs from checkpoint to checkpoint, and closes. */
export class Job {
  readonly definition: JobDefinition;
  readonly execution: Execution;
  readonly checkpointer: Checkpointer | undefined;
  status: "starting" | "running" | "stopping" | "finished" | "failed" = "starting";
  /** Until it has, a failure is a refusal to run. */
  hasBegun = false;
  readonly #host: Host;
  readonly #terms: RunTerms;
  readonly #recovery: Recovery | undefined;
  #failure: { readonly cause: unknown } | undefined;
  #stopping = false;
  /** Those who wait for the next checkpoint. */
  readonly #awaitingCheckpoint: (() => void)[] = [];

  constructor(definition: JobDefinition, host: Host, { recovery, countRows, execute }: JobOptions) {
    const terms = runTerms(definition, host, recovery?.lineage, countRows);
    const setup = { definition, terms, host, restoration: recovery?.restoration };
    this.definition = definition;
    this.execution = execute?.(setup) ?? new Part(setup);
    this.checkpointer = recovery && new Checkpointer(definition, recovery, this.execution, host.clock);
    this.#host = host;
    this.#terms = terms;
    this.#recovery = recovery;
  }

  /** Those on this thread. */
  get tasks(): readonly Task[] {
    return this.execution.tasks;
  }

  get feeds(): readonly Feed[] {
    return this.execution.feeds;
  }

  get stopsCleanly(): boolean {
    return stopsCleanly(this.#terms);
  }

  /** Whether only a new row or a later time could change its output. */
  get idle(): boolean {
    return this.execution.idle;
  }

  /** Ends the run after the current row. */
  stop(): void {
    this.#stopping = true;
    if (this.stopsCleanly) this.execution.cut();
    else this.execution.abandon();
  }

  /** Settles after a checkpoint that begins later than this call, or when the job ends. */
  async checkpointSoon(): Promise<void> {
    if (!this.#terms.checkpointed || this.status === "finished" || this.status === "failed") return;
    this.execution.cut();
    await new Promise<void>((taken) => this.#awaitingCheckpoint.push(taken));
  }

  fail(cause: unknown): void {
    this.#failure ??= { cause };
    this.execution.abandon();
  }

  async run(): Promise<void> {
    await this.#work().catch((cause: unknown) => this.fail(cause));
    this.status = "stopping";
    await this.execution.close().catch((cause: unknown) => (this.#failure ??= { cause }));
    this.status = this.#failure ? "failed" : "finished";
    for (const taken of this.#awaitingCheckpoint) taken();
    if (this.#failure) throw this.#failure.cause;
  }

  async #work(): Promise<void> {
    const { execution } = this;
    await execution.assembled();
    this.hasBegun = true;
    await execution.call("open");
    if (this.#recovery?.finished)
      return this.#host.warn(`the job ${quoted(this.definition.name)} has finished already, by its checkpoint`);
    await execution.openSources();
    this.status = "running";
    // The first checkpoint comes before any row, to fix where the sources start.
    if (this.#terms.checkpointed) execution.cut();
    for (;;) {
      const finished = await this.#runToCheckpoint();
      if (this.#failure || (this.#stopping && !finished && !this.stopsCleanly)) return;
      await this.#commit(finished);
      if (this.#failure) return;
      if (finished || this.#stopping) return execution.call("finish");
      execution.resume();
      if (this.#awaitingCheckpoint.length > 0) execution.cut();
    }
  }

  async #runToCheckpoint(): Promise<boolean> {
    const dueAt = this.checkpointer?.dueAt ?? Infinity;
    const cancel = dueAt === Infinity ? undefined : this.#host.clock.schedule(dueAt, () => this.execution.cut());
    return this.execution.run().finally(cancel);
  }

  /** Two-phase commit: the sinks prepare, the checkpoint is the decision, and then the sinks commit. */
  async #commit(finished: boolean): Promise<void> {
    const waiting = this.#awaitingCheckpoint.length;
    await this.execution.call("prepare");
    await this.checkpointer?.save(finished);
    await this.execution.call("commit");
    for (const taken of this.#awaitingCheckpoint.splice(0, waiting)) taken();
  }
}
