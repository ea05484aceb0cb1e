import { Alarm } from "../job/alarm.ts";
import { assemble, type PlacedStep } from "../job/assemble.ts";
import { newControls, type Controls } from "../job/controls.ts";
import type { Setup } from "../job/execution.ts";
import type { Layout } from "../job/part.ts";
import type { Share } from "../job/share.ts";
import { Sources } from "../job/sources.ts";
import { sinkTempo, Stage, Turns, type Tempo } from "../job/stage.ts";
import { stepsOf, type Consumer, type OperatorStep, type Step } from "../job/stream.ts";
import type { Task } from "../job/task.ts";
import { at } from "../types/at.ts";
import type { Inbox } from "./channel.ts";
import { Inlet } from "./inlet.ts";
import type { Mesh } from "./mesh.ts";
import { Outlet } from "./outlet.ts";
import { spreadSteps, stageHeads } from "./spread.ts";

/** Other stages wait to hear how far this one has got, even when it has no rows for them. */
const RELAY_TEMPO: Tempo = { turn: 5, busyDrain: 5, patience: 1 };

/** A stage, while its steps are being collected. */
interface Draft {
  readonly controls: Controls;
  readonly alarm: Alarm;
  readonly outlet: Outlet;
  readonly inboxes: Inbox[];
  readonly steps: PlacedStep[];
  /** These come last, so that the other steps have drained into them before they wait for room. */
  readonly senders: PlacedStep[];
}

/** Cuts a job into stages, and starts those of one thread. `shareOf` is asked for each spread step, by its position. */
export function layOutStages(
  setup: Setup,
  mesh: Mesh,
  shareOf: (step: number) => Share,
  fail: (cause: unknown) => void,
): Layout {
  const { definition } = setup;
  const [first, ...others] = new Drafting(setup, mesh, shareOf).drafts;
  if (first === undefined) throw new Error("a job has no stage for its sources");
  const start = ({ steps, senders, controls, alarm }: Draft): ReturnType<typeof assemble> =>
    assemble([...steps, ...senders], definition, controls, { ready: () => alarm.ring(), fail });
  const tempoOf = ({ senders, controls }: Draft): Tempo =>
    senders.length > 0 ? RELAY_TEMPO : { ...sinkTempo(controls), turn: RELAY_TEMPO.turn };

  const turns = new Turns();
  const { tasks, feeds } = start(first);
  const sources = new Sources(feeds, first.controls, definition.endless?.idleTimeoutMillis);
  const later = others.map((draft) => {
    const { inboxes, controls, alarm, outlet } = draft;
    return new Stage(start(draft).tasks, new Inlet(inboxes, controls), controls, alarm, tempoOf(draft), outlet, turns);
  });
  return {
    sources,
    stages: [new Stage(tasks, sources, first.controls, first.alarm, tempoOf(first), first.outlet, turns), ...later],
  };
}

class Drafting {
  readonly #setup: Setup;
  readonly #mesh: Mesh;
  readonly #spread: ReadonlySet<Step>;
  readonly #heads: ReadonlyMap<Step, Step | undefined>;
  /** By their first steps. */
  readonly #drafts = new Map<Step | undefined, Draft>();
  /** The steps that have a copy on this thread. */
  readonly #placed = new Map<Step, PlacedStep>();
  #edges = 0;

  constructor(setup: Setup, mesh: Mesh, shareOf: (step: number) => Share) {
    const steps = stepsOf(setup.definition);
    this.#setup = setup;
    this.#mesh = mesh;
    this.#spread = spreadSteps(steps);
    this.#heads = stageHeads(steps, this.#spread);
    this.#draftOf(undefined);
    for (const [position, step] of steps.entries()) {
      const inputs = this.#inputsOf(step);
      if (!this.#threadsOf(step).includes(mesh.index)) continue;
      const placed = { ...step, inputs, ...(this.#spread.has(step) && { share: shareOf(position) }) };
      this.#placed.set(step, placed);
      this.#draftOf(step).steps.push(placed);
    }
  }

  get drafts(): Draft[] {
    return [...this.#drafts.values()];
  }

  /** Only a union can have an input with no copy on this thread, and it takes all its inputs alike. */
  #inputsOf(step: Step): PlacedStep[] {
    if ("table" in step || this.#heads.get(step) !== step)
      return step.inputs.flatMap((input) => this.#placed.get(input) ?? []);
    return step.inputs.flatMap((_, index) => this.#connect(step, index));
  }

  /** Makes this thread's ends of an edge's channels. Returns the step that receives from them, if there is one. */
  #connect(step: OperatorStep, index: number): PlacedStep[] {
    const mesh = this.#mesh;
    const edge = this.#edges++;
    const [input, shipping] = [at(step.inputs, index), step.shipping[index]];
    const isJoined = (thread: number): boolean => shipping !== undefined || thread === mesh.index;

    const producer = this.#placed.get(input);
    if (producer) {
      const { senders, outlet } = this.#draftOf(input);
      const outboxes = this.#threadsOf(step)
        .filter(isJoined)
        .map((to) => mesh.outbox(edge, to, shipping?.packing, () => outlet.refunded()));
      senders.push({
        id: undefined,
        inputs: [producer],
        start: (_: Consumer, task: Task) => [outlet.sender(task, outboxes, shipping)],
      });
    }

    const producers = this.#threadsOf(input).filter(isJoined);
    if (producers.length === 0 || !this.#threadsOf(step).includes(mesh.index)) return [];
    const { steps, inboxes, alarm } = this.#draftOf(step);
    const channels = producers.map((from) => mesh.inbox(edge, from, shipping?.packing, () => alarm.ring()));
    const receiver: PlacedStep = {
      id: undefined,
      inputs: [],
      channels,
      start(next: Consumer) {
        for (const channel of channels) channel.next = next;
        return [];
      },
    };
    inboxes.push(...channels);
    steps.push(receiver);
    return [receiver];
  }

  #threadsOf(step: Step): number[] {
    return Array.from({ length: this.#spread.has(step) ? this.#mesh.count : 1 }, (_, thread) => thread);
  }

  #draftOf(step: Step | undefined): Draft {
    const head = step && this.#heads.get(step);
    const known = this.#drafts.get(head);
    if (known) return known;
    const { terms, host, restoration } = this.#setup;
    const controls = newControls(terms, host, restoration);
    const draft = {
      controls,
      alarm: new Alarm(host.clock),
      outlet: new Outlet(controls),
      inboxes: [],
      steps: [],
      senders: [],
    };
    this.#drafts.set(head, draft);
    return draft;
  }
}
