import { snapshotOf, type Snapshot } from "../checkpoint/snapshot.ts";
import { Alarm } from "./alarm.ts";
import { assemble } from "./assemble.ts";
import { newControls } from "./controls.ts";
import type { Execution, Setup } from "./execution.ts";
import type { Feed } from "./feed.ts";
import type { OperatorReport, SourceReport } from "./report.ts";
import { Sources } from "./sources.ts";
import { sinkTempo, Stage } from "./stage.ts";
import { StallWatch } from "./stall-watch.ts";
import { stepsOf } from "./stream.ts";
import type { Task } from "./task.ts";

/** One thread's stages, each after those that feed it. The first reads `sources`. */
export interface Layout {
  readonly sources: Sources;
  readonly stages: readonly Stage[];
}

/** Starts the steps. `fail` is for a failure that no call is there to throw. */
export type LayOut = (setup: Setup, fail: (cause: unknown) => void) => Layout;

/** The whole job as one stage, in which every edge is a direct call. */
export const inOneStage: LayOut = ({ definition, terms, host, restoration }, fail) => {
  const controls = newControls(terms, host, restoration);
  const alarm = new Alarm(host.clock);
  const { tasks, feeds } = assemble(stepsOf(definition), definition, controls, { ready: () => alarm.ring(), fail });
  const { idleTimeoutMillis, eventTimeTables } = definition.endless ?? {};
  const sources = new Sources(
    feeds,
    controls,
    idleTimeoutMillis,
    eventTimeTables && new StallWatch(host, eventTimeTables),
  );
  return { sources, stages: [new Stage(tasks, sources, controls, alarm, sinkTempo(controls))] };
};

/** What one thread runs of a job, which may be all of it. */
export class Part implements Execution {
  readonly tasks: readonly Task[];
  readonly feeds: readonly Feed[];
  readonly #setup: Setup;
  readonly #sources: Sources;
  readonly #stages: readonly Stage[];
  #failure: { readonly cause: unknown } | undefined;

  constructor(setup: Setup, layOut: LayOut = inOneStage) {
    const { sources, stages } = layOut(setup, (cause) => this.fail(cause));
    this.#setup = setup;
    this.#sources = sources;
    this.#stages = stages;
    this.tasks = stages.flatMap(({ dataflow }) => dataflow.tasks);
    this.feeds = sources.feeds;
  }

  get idle(): boolean {
    return this.#stages.every(({ asleep }) => asleep) && !this.feeds.some((feed) => feed.blocked);
  }

  /** The constructor has done it. */
  async assembled(): Promise<void> {}

  async call(hook: "open" | "prepare" | "commit" | "finish"): Promise<void> {
    for (const task of this.tasks) for (const hooks of task.hooks) await hooks[hook]?.();
  }

  async openSources(): Promise<void> {
    for (const feed of this.feeds) await feed.open();
    if (this.#setup.definition.smallestFirst) await this.#sources.putSmallestFirst();
  }

  async run(): Promise<boolean> {
    await Promise.all(this.#stages.map((stage) => stage.run().catch((cause: unknown) => this.fail(cause))));
    if (this.#failure) throw this.#failure.cause;
    return this.#stages.every(({ dataflow }) => dataflow.finished);
  }

  /** Reads no more for now, and returns the pace that the sources have reached. */
  hold(): number {
    return this.#sources.hold();
  }

  /** Beside other threads, the sources first read on to the pace that the furthest has reached. */
  cut(pace = -Infinity): void {
    this.#sources.cutAt(pace);
    for (const stage of this.#stages) stage.wake();
  }

  resume(): void {
    for (const stage of this.#stages) stage.resume();
  }

  abandon(): void {
    for (const stage of this.#stages) stage.abandon();
  }

  /** Makes `run` throw `cause`. */
  fail(cause: unknown): void {
    this.#failure ??= { cause };
    this.abandon();
  }

  async continues(): Promise<boolean> {
    return this.#setup.restoration?.settle() ?? false;
  }

  async snapshot(whole: boolean, finished: boolean): Promise<Snapshot> {
    return snapshotOf(this.tasks, whole, finished);
  }

  async close(): Promise<void> {
    for (const each of [...this.feeds, ...this.tasks.flatMap((task) => task.hooks)]) {
      try {
        await each.close?.();
      } catch (cause) {
        this.fail(cause);
      }
    }
    if (this.#failure) throw this.#failure.cause;
  }

  sources(): SourceReport[] {
    return this.feeds.map((feed) => feed.report());
  }

  async operators(): Promise<OperatorReport[]> {
    return this.tasks.flatMap(({ id, consumers, rowsIn, counters, stateSize }) =>
      id === undefined ? [] : { id, isSink: consumers.length === 0, rowsIn, ...counters, stateSize },
    );
  }
}
