import { joinSnapshots, type Snapshot } from "../checkpoint/snapshot.ts";
import type { Execution, Setup } from "../job/execution.ts";
import type { OperatorReport, SourceReport } from "../job/report.ts";
import { StallWatch } from "../job/stall-watch.ts";
import { stepsOf } from "../job/stream.ts";
import { Gatherings } from "./gatherings.ts";
import { factsOf, serveHost } from "./host-link.ts";
import { Link, type Port } from "./link.ts";
import type { Assignment, CoordinatorCalls, WorkerCalls } from "./worker.ts";

const POLL_MILLIS = 200;

/** Starts a thread that calls `serveJob`. `died` is for one that ends unasked. Returns what ends it. */
export type StartThread = (assignment: Assignment, died: (cause: unknown) => void) => () => Promise<void>;

/** A job on other threads. This one moves no rows: it passes the job's orders on, and lends its host. */
export class Coordinator implements Execution {
  readonly tasks = [];
  readonly feeds = [];
  readonly idle = false;
  readonly #setup: Setup;
  readonly #threads: readonly { readonly link: Link<WorkerCalls>; readonly end: () => Promise<void> }[];
  readonly #gatherings: Gatherings;
  readonly #started: Promise<unknown>;
  #failure: { readonly cause: unknown } | undefined;
  #running = false;
  /** Settles once every thread has been told where to cut. */
  #cutting: Promise<unknown> | undefined;
  #wantsCut = false;
  #poll: ReturnType<typeof setInterval> | undefined;
  #sources: readonly SourceReport[] = [];
  #operators: readonly OperatorReport[] = [];

  /** `job` is the job's position in its pipeline. */
  constructor(setup: Setup, job: number, count: number, startThread: StartThread) {
    const { definition, terms, host, restoration } = setup;
    this.#setup = setup;
    this.#gatherings = new Gatherings(count);
    const calls: CoordinatorCalls = { ...serveHost(host), gather: (...guest) => this.#gatherings.join(...guest) };
    this.#threads = connectAll(count).map((peers) => {
      const [ours, coordinator] = connection();
      const link = new Link<WorkerCalls>(ours, calls);
      const died = (cause: unknown): void => {
        link.close(cause);
        this.#fail(cause);
      };
      return { link, end: startThread({ job, coordinator, peers }, died) };
    });
    const tickets = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * stepsOf(definition).length));
    this.#started = this.#all("start", { terms, host: factsOf(host), inheritance: restoration?.inheritance, tickets });
    restoration?.inheritance.sections.clear();
  }

  assembled(): Promise<unknown> {
    return this.#started;
  }

  async call(hook: "open" | "prepare" | "commit" | "finish"): Promise<void> {
    await this.#all("call", hook);
  }

  async openSources(): Promise<void> {
    await this.#all("openSources");
    const { definition, host } = this.#setup;
    const watched = this.#threads.length > 1 ? definition.endless?.eventTimeTables : undefined;
    const stallWatch = watched && new StallWatch(host, watched);
    const poll = (): Promise<unknown> =>
      this.#refresh(false).then(() => stallWatch?.review(host.clock.now(), this.#sources));
    this.#poll = setInterval(() => void poll(), POLL_MILLIS);
  }

  async run(): Promise<boolean> {
    if (this.#wantsCut) await this.#cutNow();
    this.#running = true;
    const finished = await this.#all("run");
    this.#running = false;
    await this.#cutting;
    return finished.every(Boolean);
  }

  cut(): void {
    this.#wantsCut = true;
    if (this.#running) void this.#cutNow();
  }

  /**
   * In a job that ends, all threads are cut at the pace of the furthest. Otherwise its rows would have to be taken before
   * the watermarks that they follow on one thread, and some that are late there would not be.
   */
  #cutNow(): Promise<unknown> {
    const cut = (paces: readonly number[]): void =>
      this.#tellAll("cut", this.#setup.terms.bounded ? Math.max(...paces) : -Infinity);
    return (this.#cutting ??= this.#all("hold").then(cut, () => {}));
  }

  resume(): void {
    this.#wantsCut = false;
    this.#cutting = undefined;
    this.#tellAll("resume");
  }

  abandon(): void {
    this.#tellAll("abandon");
  }

  async continues(): Promise<boolean> {
    // Only the first thread has a copy of every step.
    return (await this.#all("continues"))[0] ?? false;
  }

  async snapshot(whole: boolean, finished: boolean): Promise<Snapshot> {
    return joinSnapshots(await this.#all("snapshot", whole, finished));
  }

  async close(): Promise<void> {
    clearInterval(this.#poll);
    await this.#refresh(this.#setup.terms.countRows);
    try {
      await this.#all("close");
    } finally {
      for (const { link } of this.#threads) link.close(new Error("the job has ended"));
      await Promise.all(this.#threads.map(({ end }) => end()));
    }
  }

  sources(): readonly SourceReport[] {
    return this.#sources;
  }

  async operators(): Promise<readonly OperatorReport[]> {
    await this.#refresh(true);
    return this.#operators;
  }

  /** Threads that have yet to start, or have ended, leave the figures as they are. */
  async #refresh(withOperators: boolean): Promise<void> {
    const reports = await Promise.all(this.#threads.map(({ link }) => link.call("report", withOperators))).catch(
      () => {},
    );
    if (!reports) return;
    this.#sources = reports.flatMap(({ sources }) => sources);
    if (withOperators) this.#operators = reports.flatMap(({ operators }) => operators);
  }

  /** Waits for every thread, even if one fails, so that none is still at work when it is closed. Throws the job's first failure. */
  async #all<Name extends keyof WorkerCalls>(
    method: Name,
    ...parameters: Parameters<WorkerCalls[Name]>
  ): Promise<Awaited<ReturnType<WorkerCalls[Name]>>[]> {
    const calls = this.#threads.map(({ link }) => link.call(method, ...parameters));
    await Promise.all(calls.map((call) => call.catch((cause: unknown) => this.#fail(cause))));
    if (this.#failure) throw this.#failure.cause;
    return Promise.all(calls);
  }

  #tellAll<Name extends keyof WorkerCalls>(method: Name, ...parameters: Parameters<WorkerCalls[Name]>): void {
    for (const { link } of this.#threads) link.tell(method, ...parameters);
  }

  #fail(cause: unknown): void {
    this.#failure ??= { cause };
    this.#gatherings.cancel(cause);
    this.abandon();
  }
}

function connection(): [Port, Port] {
  const { port1, port2 } = new MessageChannel();
  return [port1, port2];
}

/** For each thread, a port to each of the others. */
function connectAll(count: number): (Port | undefined)[][] {
  const ports = Array.from({ length: count }, () => Array.from<Port | undefined>({ length: count }));
  for (const [thread, own] of ports.entries())
    for (const [other, theirs] of ports.slice(0, thread).entries()) [own[other], theirs[thread]] = connection();
  return ports;
}
