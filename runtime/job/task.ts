import type { StoredSection } from "../checkpoint/checkpoint.ts";
import { sharedState } from "../checkpoint/operator-state.ts";
import { BOOKKEEPING } from "../checkpoint/restoration.ts";
import type { Controls } from "./controls.ts";
import type { Host } from "./host.ts";
import { END_OF_TIME, type OperatorContext, type OperatorHooks, type OperatorState } from "./operator.ts";
import type { StateDescription } from "./pipeline.ts";
import type { Share } from "./share.ts";

/** What a task takes its watermark from: another task, or a channel from one. */
export interface Upstream {
  readonly outputWatermark: number;
  readonly idle: boolean;
}

interface Progress {
  readonly watermark: number;
  readonly seen: readonly number[];
  readonly wakeTime: number;
}

/** One running step of a job. It tracks the step's watermarks, and holds its hooks and state. */
export class Task implements OperatorContext {
  readonly host: Host;
  readonly share: Share;
  readonly bounded: boolean;
  readonly checkpointed: boolean;
  readonly id: string | undefined;
  readonly hooks: OperatorHooks[] = [];
  readonly states = new Map<string, OperatorState>();
  readonly consumers: Task[] = [];

  readonly counters = { late: 0, bad: 0 };
  /** Both are counted only on request. */
  rowsIn = 0;
  rowsOut = 0;
  watermark = -Infinity;
  outputWatermark = -Infinity;
  /** Whether all that feeds it has been silent for longer than the idle timeout. */
  idle = false;
  wakeTime = Infinity;
  wantsInput = true;

  readonly #ttlMillis: StateDescription["ttlMillis"];
  readonly #controls: Controls;
  readonly #inputs: readonly Upstream[];
  /** The inputs' watermarks as this task has seen them. They lag while an earlier task is paused. */
  readonly #seen: number[];
  #due = false;

  constructor(
    controls: Controls,
    id: string | undefined,
    inputs: readonly Upstream[],
    share: Share,
    ttlMillis: StateDescription["ttlMillis"],
  ) {
    this.share = share;
    this.host = controls.host;
    this.bounded = controls.bounded;
    this.checkpointed = controls.checkpointed;
    this.#ttlMillis = ttlMillis;
    this.id = id;
    this.#controls = controls;
    this.#inputs = inputs;
    this.#seen = inputs.map(() => -Infinity);
    for (const input of inputs) if (input instanceof Task) input.consumers.push(this);
    if (this.checkpointed) this.#keepProgress();
  }

  #keepProgress(): void {
    const current = (): Progress => ({ watermark: this.watermark, seen: this.#seen, wakeTime: this.wakeTime });
    const progress = sharedState<Progress>(this, "progress", (stored) =>
      stored.reduce(earlier, stored[0] ?? current()),
    );
    this.watermark = progress.watermark;
    this.wakeTime = progress.wakeTime;
    this.#seen.splice(0, Infinity, ...progress.seen);
    this.on({ prepare: () => void Object.assign(progress, current()) });
  }

  get stateSize(): number {
    return [...this.states].reduce((sum, [name, { size }]) => sum + (BOOKKEEPING.has(name) ? 0 : size), 0);
  }

  get keepsPrepared(): boolean {
    return this.#controls.keepsPrepared;
  }

  /** The part after the last dash depends on the operator alone, which Kafka's transaction names rely on. */
  get instanceId(): string {
    return `${this.#controls.lineage}-${checksumOf(this.id ?? "")}`;
  }

  get congested(): boolean {
    return this.#controls.congested;
  }

  ttlOf(name: string): number | undefined {
    return typeof this.#ttlMillis === "object" ? this.#ttlMillis[name] : this.#ttlMillis;
  }

  now(): number {
    return this.#controls.fixedTime ?? this.host.clock.now();
  }

  inputWatermark(input: number): number {
    return this.#seen[input] ?? this.watermark;
  }

  raiseWatermark(time: number): void {
    const { reading } = this.#controls;
    if (time > reading.watermark) reading.watermark = time;
  }

  on(hooks: OperatorHooks): void {
    this.hooks.push(hooks);
  }

  requestDrain(): void {
    this.#controls.congested = true;
    this.#controls.interrupted = true;
  }

  wakeAt(time: number): void {
    if (time < this.wakeTime) this.wakeTime = time;
  }

  stopInput(): void {
    this.wantsInput = false;
    this.#controls.interrupted = true;
  }

  register(name: string, state: OperatorState): void {
    this.states.set(name, state);
  }

  restored(name: string, schema: string): readonly Uint8Array[] {
    return this.#take(name, schema).flatMap(({ parts }) => parts);
  }

  lastRestored(name: string, schema: string): readonly Uint8Array[] {
    return this.#take(name, schema).at(-1)?.parts ?? [];
  }

  #take(name: string, schema: string): StoredSection[] {
    return this.id === undefined ? [] : (this.#controls.restoration?.take(this.id, name, schema) ?? []);
  }

  loseState(reason: string): void {
    this.#controls.restoration?.lose(this.id ?? "", reason);
  }

  /** Makes the next `advance` call the hooks, if processing time has reached the time asked for. */
  wake(now: number): void {
    if (now < this.wakeTime) return;
    this.wakeTime = Infinity;
    this.#due = true;
  }

  /** Catches up with the inputs' watermarks, and then passes its own on. False if it paused before that. */
  advance(): boolean {
    if (this.#inputs.length > 0) this.#readInputs();
    if (this.#due) {
      for (const hooks of this.hooks) if (hooks.advance?.() === "paused") return false;
      this.#due = false;
    }
    let output = this.watermark;
    for (const hooks of this.hooks) if (hooks.outputWatermark) output = Math.min(output, hooks.outputWatermark());
    if (output > this.outputWatermark) this.outputWatermark = output;
    return true;
  }

  /** The watermark is the lowest of the inputs that are neither idle nor ended; failing those, the highest idle one. */
  #readInputs(): void {
    let lowestActive = END_OF_TIME;
    let highestIdle = -Infinity;
    let anyIdle = false;
    let index = 0;
    for (const { outputWatermark, idle } of this.#inputs) {
      if (outputWatermark > (this.#seen[index] ?? END_OF_TIME)) {
        this.#seen[index] = outputWatermark;
        this.#due = true;
      }
      index++;
      if (!idle) lowestActive = Math.min(lowestActive, outputWatermark);
      else highestIdle = Math.max(highestIdle, outputWatermark);
      anyIdle ||= idle;
    }
    this.idle = anyIdle && lowestActive === END_OF_TIME;
    const watermark = this.idle ? highestIdle : lowestActive;
    if (watermark <= this.watermark) return;
    this.watermark = watermark;
    this.#due = true;
  }
}

/** Copies of a step in the first stage each have their own watermark, and any of them may now get any row. */
function earlier(left: Progress, right: Progress): Progress {
  return {
    watermark: Math.min(left.watermark, right.watermark),
    seen: left.seen.map((watermark, input) => Math.min(watermark, right.seen[input] ?? watermark)),
    wakeTime: Math.min(left.wakeTime, right.wakeTime),
  };
}

/** FNV-1a. It only has to tell a job's few operators apart. */
function checksumOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
