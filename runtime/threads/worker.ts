import { Restoration, type Inheritance } from "../checkpoint/restoration.ts";
import type { RunTerms } from "../job/controls.ts";
import type { Execution } from "../job/execution.ts";
import { inOneStage, Part, type LayOut } from "../job/part.ts";
import type { JobDefinition } from "../job/pipeline.ts";
import type { OperatorReport, SourceReport } from "../job/report.ts";
import type { Share } from "../job/share.ts";
import { remoteHost, type HostCalls, type HostFacts } from "./host-link.ts";
import { layOutStages } from "./lay-out.ts";
import { Link, type Port } from "./link.ts";
import { Mesh } from "./mesh.ts";

/** What a thread is started with. */
export interface Assignment {
  /** The job's position in its pipeline. */
  readonly job: number;
  readonly coordinator: Port;
  /** For each thread of the job but this one. */
  readonly peers: readonly (Port | undefined)[];
}

export interface Orders {
  readonly terms: RunTerms;
  readonly host: HostFacts;
  readonly inheritance: Inheritance | undefined;
  /** A counter for each step, in memory that all the threads share. */
  readonly tickets: Int32Array;
}

export interface WorkerCalls extends Pick<
  Execution,
  "call" | "openSources" | "run" | "resume" | "abandon" | "continues" | "snapshot" | "close"
> {
  start(orders: Orders): void;
  hold(): number;
  cut(pace: number): void;
  report(withOperators: boolean): Promise<{ sources: SourceReport[]; operators: OperatorReport[] }>;
}

export interface CoordinatorCalls extends HostCalls {
  gather(topic: string, copy: number, value: unknown): Promise<readonly unknown[]>;
}

export interface ThreadHooks {
  /** Sees the part once it exists. */
  readonly observe?: (part: Part) => void;
  /** After the part has closed. The thread may be ended as soon as this settles. */
  readonly closed?: () => Promise<unknown>;
}

/** Runs one thread's part of a job, as the coordinator directs. */
export function serveJob(
  definition: JobDefinition,
  { coordinator, peers }: Assignment,
  { observe, closed }: ThreadHooks = {},
): void {
  const mesh = new Mesh(peers);
  let started: Part | undefined;
  const part = (): Part => {
    if (started === undefined) throw new Error("a thread was called before it was started");
    return started;
  };

  const calls: WorkerCalls = {
    start({ terms, host: facts, inheritance, tickets }) {
      const host = remoteHost(facts, (method, ...parameters) => link.call(method, ...(parameters as never)) as never);
      // The first thread has a copy of every step, so it alone speaks of what they have lost.
      const restoration =
        inheritance &&
        (mesh.index === 0
          ? new Restoration(definition, inheritance, host)
          : new Restoration(definition, { ...inheritance, allowLostState: true }, { warn() {} }));
      const inStages: LayOut = (setup, fail) =>
        layOutStages(setup, mesh, (step) => shareOf(step, mesh, link, tickets), fail);
      started = new Part({ definition, terms, host, restoration }, mesh.count > 1 ? inStages : inOneStage);
      mesh.listen();
      observe?.(started);
    },
    call: (hook) => part().call(hook),
    openSources: () => part().openSources(),
    run: () => part().run(),
    hold: () => part().hold(),
    cut: (pace) => part().cut(pace),
    resume: () => part().resume(),
    abandon: () => started?.abandon(),
    continues: () => part().continues(),
    snapshot: (whole, finished) => part().snapshot(whole, finished),
    report: async (withOperators) => ({
      sources: part().sources(),
      operators: withOperators ? await part().operators() : [],
    }),
    async close() {
      mesh.close();
      try {
        await started?.close();
      } finally {
        await closed?.();
      }
    },
  };
  const link = new Link<CoordinatorCalls>(coordinator, calls);
}

function shareOf(step: number, { index, count }: Mesh, link: Link<CoordinatorCalls>, tickets: Int32Array): Share {
  const gather = async <Value>(topic: string, value: Value): Promise<readonly Value[]> =>
    (await link.call("gather", `${step} ${topic}`, index, value)) as Value[];
  return {
    index,
    count,
    gather,
    agree: async <Decision>(topic: string, decide: () => Promise<Decision>) =>
      (await gather(topic, index === 0 ? await decide() : undefined))[0] as Decision,
    ticket: () => Atomics.add(tickets, step, 1),
  };
}
