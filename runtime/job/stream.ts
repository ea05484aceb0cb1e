import type { Changes, Downstream, RowKind } from "./changes.ts";
import { INSERT } from "./changes.ts";
import type { Operator, OperatorContext } from "./operator.ts";
import type { JobDefinition } from "./pipeline.ts";
import type { Packing, Shipping } from "./shipping.ts";
import type { SinkFactory, Source, SourceFactory } from "./source.ts";

/** A function that takes rows. `Stream` has checked their types by the time that a step is recorded. */
export type Consumer = (row: unknown, kind?: RowKind) => void;

/** One step of a job, as wired. Nothing runs until the job makes its tasks. */
export type Step = SourceStep | OperatorStep;

export interface SourceStep {
  readonly id: string;
  readonly table: string;
  readonly inputs: readonly [];
  /** Whether a copy of it may run on each thread. */
  readonly divided: boolean;
  start(next: Consumer, context: OperatorContext): Source;
}

export interface OperatorStep {
  /** Names the step's state. It does not depend on the step's place in the job. */
  readonly id: string | undefined;
  /** The table that it writes, if it is a sink. */
  readonly sink?: string;
  readonly inputs: readonly Step[];
  /** For each input. Without one, rows stay on the thread where they are. */
  readonly shipping: readonly (Shipping | undefined)[];
  /** Returns what takes the rows of each input. */
  start(next: Consumer, context: OperatorContext): readonly Consumer[];
}

/** Where a generated job lays out its steps, each after its inputs. */
export class Wiring {
  readonly steps: Step[] = [];

  /** Where event time does not decide, tables are read in the order of these calls. `name` is for one that `table` does not identify. */
  read<Output>(table: string, source: SourceFactory<Output>, name = table): Stream<Output> {
    return this.#read(table, source, name, false);
  }

  /** As `read`, but on several threads each reads a share of the table. */
  readInShares<Output>(table: string, source: SourceFactory<Output>, name = table): Stream<Output> {
    return this.#read(table, source, name, true);
  }

  union<Takes>(streams: readonly Stream<Takes>[]): Stream<Takes> {
    return added(this.steps, { id: undefined, ...edgesFrom(streams), start: (next) => streams.map(() => next) });
  }

  #read<Output>(table: string, source: SourceFactory<Output>, name: string, divided: boolean): Stream<Output> {
    return added(this.steps, {
      id: unusedId(this.steps, `source ${name}`),
      table,
      inputs: [],
      divided,
      start: (next, context) => source(next as Output, context),
    });
  }
}

type RowOf<Takes> = Takes extends (row: infer Row, kind: RowKind) => void ? Row : never;

/** The output of a step, typed by the function that can take it. Used twice, it feeds both consumers. */
export class Stream<Takes> {
  readonly step: Step;
  readonly shipping: Shipping | undefined;
  readonly #steps: Step[];

  constructor(steps: Step[], step: Step, shipping?: Shipping) {
    this.#steps = steps;
    this.step = step;
    this.shipping = shipping;
  }

  pipe<Output>(operator: Operator<Takes, Output>, id?: string): Stream<Output> {
    return this.#then(id, [], (next, context) => [operator(next as Output, context)]);
  }

  /** Feeds this stream and `right` to an operator of two inputs. */
  combine<Right, Output>(
    right: Stream<Right>,
    operator: Operator<[Takes, Right], Output>,
    id?: string,
  ): Stream<Output> {
    return this.#then(id, [right], (next, context) => operator(next as Output, context));
  }

  /** On several threads, the next step has a copy on each, and rows with equal hashes go to the same one. */
  partition(packing: Packing<RowOf<Takes>>, hash: (row: RowOf<Takes>) => number): Stream<Takes> {
    return this.#shipped({ strategy: "hash", packing, hash });
  }

  /** On several threads, the next step has one copy, which gets all the rows. */
  gather(packing: Packing<RowOf<Takes>>): Stream<Takes> {
    return this.#shipped({ strategy: "singleton", packing });
  }

  /** On several threads, every copy of the next step gets all the rows. */
  broadcast(packing: Packing<RowOf<Takes>>): Stream<Takes> {
    return this.#shipped({ strategy: "broadcast", packing });
  }

  /** A query's results have no table. */
  into(factory: SinkFactory<Takes>, table = "results"): void {
    const start = (_: Consumer, context: OperatorContext): Consumer[] => [factory(context) as Consumer];
    this.#steps.push({ id: unusedId(this.#steps, SINK + table), sink: table, ...edgesFrom([this]), start });
  }

  #shipped(shipping: Shipping<RowOf<Takes>>): Stream<Takes> {
    return new Stream(this.#steps, this.step, shipping);
  }

  #then<Output>(
    id: string | undefined,
    others: readonly Edge[],
    start: (next: Consumer, context: OperatorContext) => readonly unknown[],
  ): Stream<Output> {
    return added(this.#steps, { id, ...edgesFrom([this, ...others]), start: start as OperatorStep["start"] });
  }
}

type Edge = Pick<Stream<unknown>, "step" | "shipping">;

function edgesFrom(streams: readonly Edge[]): Pick<OperatorStep, "inputs" | "shipping"> {
  return { inputs: streams.map(({ step }) => step), shipping: streams.map(({ shipping }) => shipping) };
}

function added<Output>(steps: Step[], step: Step): Stream<Output> {
  steps.push(step);
  return new Stream(steps, step);
}

const SINK = "sink ";

export function isSinkId(id: string): boolean {
  return id.startsWith(SINK);
}

function unusedId(steps: readonly Step[], wanted: string): string {
  const taken = new Set(steps.map(({ id }) => id));
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${wanted} (${count})`;
  return id;
}

export function stepsOf(definition: JobDefinition): readonly Step[] {
  const wiring = new Wiring();
  definition.wire(wiring);
  return wiring.steps;
}

/** Lets an insert-only stream join updating ones in a union. */
export function asChanges<Row>(next: Changes<Row>): Downstream<Row> {
  return (row) => next(row, INSERT);
}
