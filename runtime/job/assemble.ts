import type { Controls } from "./controls.ts";
import { Feed, type FeedListener } from "./feed.ts";
import type { JobDefinition } from "./pipeline.ts";
import { wholeShare, type Share } from "./share.ts";
import type { Consumer, OperatorStep, SourceStep } from "./stream.ts";
import { Task, type Upstream } from "./task.ts";

/** A step as one thread runs it. Those that lead to and from other stages are made for that thread alone. */
export type PlacedStep = { readonly inputs: readonly PlacedStep[]; readonly share?: Share } & (
  | Pick<SourceStep, "id" | "table" | "start">
  | {
      readonly id: OperatorStep["id"];
      /** The channels that feed it. */
      readonly channels?: readonly Upstream[];
      start(next: Consumer, task: Task): readonly Consumer[];
    }
);

export interface Assembly {
  /** Each task comes after those that feed it. */
  readonly tasks: readonly Task[];
  readonly feeds: readonly Feed[];
}

/** Starts each step of a stage, from the sinks back, so that every operator closes over the very function that follows it. */
export function assemble(
  steps: readonly PlacedStep[],
  { state }: JobDefinition,
  controls: Controls,
  listener: FeedListener,
): Assembly {
  const started = new Map<PlacedStep, { readonly task: Task; readonly consumers: Consumer[] }>();
  for (const step of steps) {
    const { id, share = wholeShare() } = step;
    const inputs =
      ("channels" in step && step.channels) || step.inputs.flatMap((input) => started.get(input)?.task ?? []);
    started.set(step, { task: new Task(controls, id, inputs, share, state?.[id ?? ""]?.ttlMillis), consumers: [] });
  }

  const feeds: Feed[] = [];
  for (const [step, { task, consumers }] of [...started].reverse()) {
    if (controls.countRows) consumers.push(() => task.rowsOut++);
    const next = fanOut(consumers.reverse());
    if ("table" in step) {
      feeds.push(new Feed(step.table, task, step.start(next, task), listener));
      continue;
    }
    const takers = step.start(next, task).map((taker, index) => ({ taker, input: step.inputs[index] }));
    for (const { taker, input } of takers.reverse())
      if (input) started.get(input)?.consumers.push(controls.countRows ? counting(task, taker) : taker);
  }
  return { tasks: [...started.values()].map(({ task }) => task), feeds: feeds.reverse() };
}

function counting(task: Task, consumer: Consumer): Consumer {
  return (row, kind) => {
    task.rowsIn++;
    consumer(row, kind);
  };
}

function fanOut(consumers: readonly Consumer[]): Consumer {
  const [first, second] = consumers;
  if (first !== undefined && second === undefined) return first;
  return (row, kind) => {
    for (const consumer of consumers) consumer(row, kind);
  };
}
